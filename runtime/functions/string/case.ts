import { consumeBudget } from "../../support/budget.js";
import { isWordUnit, normalizeString, replaceEach } from "../../support/strings.js";
import { editAscii } from "../core/bytes.js";

import { isSpace } from "./trim.js";

// Go's case mapping is one code point to one, independent of context, and uses the tables of Unicode 15.0.

/** Letters that gained a case mapping after Unicode 15.0. */
const CASED_AFTER_UNICODE_15 =
  /[\u019b\u0264\u1c89\u1c8a\ua7cb-\ua7cf\ua7d2-\ua7d5\ua7da-\ua7dc\u{10d50}-\u{10d85}\u{16ea0}-\u{16ed3}]/u;

/** The only other letter whose JavaScript mapping differs from Go's without changing the string's length. */
const FINAL_SIGMA = "\u03a3";

function toUpperCaseLetter(letter: string): string {
  const mapped = letter.toUpperCase();
  if (mapped.length === letter.length) return CASED_AFTER_UNICODE_15.test(letter) ? letter : mapped;
  // Greek letters with an iota subscript have a single-code-point uppercase form; JavaScript returns two code points.
  const code = letter.charCodeAt(0);
  if (code >= 0x1f80 && code < 0x1fb0) return String.fromCharCode(code | 8);
  return code === 0x1fb3 || code === 0x1fc3 || code === 0x1ff3 ? String.fromCharCode(code + 9) : letter;
}

function toLowerCaseLetter(letter: string): string {
  return letter === "\u0130" ? "i" : CASED_AFTER_UNICODE_15.test(letter) ? letter : letter.toLowerCase();
}

function toTitleCaseLetter(letter: string): string {
  const code = letter.charCodeAt(0);
  // Digraphs have a separate titlecase form, and Georgian letters have none.
  if (code >= 0x1c4 && code <= 0x1cc) return String.fromCharCode(code - ((code - 0x1c4) % 3) + 1);
  if (code >= 0x1f1 && code <= 0x1f3) return "\u01f2";
  return code >= 0x10d0 && code <= 0x10ff ? letter : toUpperCaseLetter(letter);
}

function mapLetters(string: string, map: (letter: string) => string): string {
  return replaceEach(string, /[\0-\x7f]+|./gsu, map);
}

/** Corrects `mapped`, the result of `string.toUpperCase()`, to Go's mapping, and normalizes it. */
export function correctUpperCase(string: string, mapped: string): string {
  consumeBudget(string.length >> 2);
  const matchesGo = mapped.length === string.length && !CASED_AFTER_UNICODE_15.test(string);
  return normalizeString(matchesGo ? mapped : mapLetters(string, toUpperCaseLetter));
}

/** Corrects `mapped`, the result of `string.toLowerCase()`, to Go's mapping, and normalizes it. */
export function correctLowerCase(string: string, mapped: string): string {
  consumeBudget(string.length >> 2);
  const matchesGo =
    mapped.length === string.length && !CASED_AFTER_UNICODE_15.test(string) && !string.includes(FINAL_SIGMA);
  return normalizeString(matchesGo ? mapped : mapLetters(string, toLowerCaseLetter));
}

/** A separator is whitespace, or any ASCII character other than a letter, a digit or an underscore. */
function isWordSeparator(unit: number): boolean {
  return unit >= 0x80 ? isSpace(unit) : !isWordUnit(unit);
}

function capitalizeAsciiWords(bytes: Uint8Array): void {
  for (let offset = 0, previousByte = 0; offset < bytes.length; offset++) {
    const byte = bytes[offset];
    if (byte >= 0x61 && byte <= 0x7a && !isWordUnit(previousByte)) bytes[offset] = byte - 0x20;
    previousByte = byte;
  }
}

export function toTitleCase(string: string): string {
  const ascii = editAscii(string, capitalizeAsciiWords);
  if (ascii !== undefined) return ascii;
  consumeBudget(string.length);
  let result = "";
  let copiedLength = 0;
  let startsWord = true;
  let unitBits = 0;
  for (let offset = 0; offset < string.length; offset++) {
    const unit = string.charCodeAt(offset);
    unitBits |= unit;
    if (startsWord && unit >= 0x61) {
      const letter =
        unit <= 0x7a
          ? String.fromCharCode(unit - 0x20)
          : toTitleCaseLetter(String.fromCodePoint(string.codePointAt(offset)!));
      result += string.slice(copiedLength, offset) + letter;
      copiedLength = offset + letter.length;
    }
    startsWord = isWordSeparator(unit);
  }
  result += string.slice(copiedLength);
  return unitBits < 0x80 ? result : normalizeString(result);
}
