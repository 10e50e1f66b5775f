// Unicode normalization, ordering and quoting of strings, compatible with Go.
import { consumeBudget, consumeStringBudget } from "./budget.js";

// Regular expressions on hot paths are constants, since each evaluation of a literal allocates an object.
const COMBINING_RANGE_OR_ABOVE = /[^\0-\u02ff]/;

/** Text below U+0300 is already in NFC, is well formed, and sorts the same by code unit as by code point. */
export function isBelowCombiningRange(text: string): boolean {
  return !COMBINING_RANGE_OR_ABOVE.test(text);
}

const MAYBE_MULTI_UNIT = /[^\0-\f\x0e-\u02ff]/;

/** Whether each code unit is one grapheme cluster. Below U+0300, only CR LF forms a cluster of two. */
export function isSingleUnitString(text: string): boolean {
  return !MAYBE_MULTI_UNIT.test(text);
}

/** Matches any code unit outside U+0000–U+02FF and the most common NFC-stable ranges of other scripts. */
const MAYBE_UNNORMALIZED =
  /[^\0-\u02ff\u0391-\u0482\u2010-\u20bf\u2190-\u2199\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3]/;

/** A fast, conservative check that `text` is well formed and in NFC. */
export function isProvablyNormalized(text: string): boolean {
  return !MAYBE_UNNORMALIZED.test(text);
}

/** In ASCII, only K, ; and ` are the normal form of another code point. */
const MAYBE_NORMALIZATION_TARGET = /[^\0-:<-JL-_a-\x7f]/;

/** Whether `text` is certainly the NFC form of no other string, so that input can be compared without normalizing. */
export function isNormalizationUnique(text: string): boolean {
  return !MAYBE_NORMALIZATION_TARGET.test(text);
}

/** Whether `mark` has a nonzero canonical combining class, so that normalization reorders it. */
function isNonStarter(mark: string): boolean {
  return `\u0345${mark}\u0334`.normalize("NFD")[0] !== "\u0345";
}

/** Inserts U+034F after 30 consecutive non-starters, as Go does. This also bounds V8's quadratic reordering of them. */
function toStreamSafe(run: string): string {
  consumeBudget(run.length * 8);
  let count = 0;
  return run.replace(/./gsu, (character) => {
    const decomposition = [...character.normalize("NFD")];
    const nonStarterCount = decomposition.filter(isNonStarter).length;
    const exceedsLimit = nonStarterCount === decomposition.length && count + nonStarterCount > 30;
    count = nonStarterCount + (nonStarterCount < decomposition.length || exceedsLimit ? 0 : count);
    return exceedsLimit ? `\u034f${character}` : character;
  });
}

/** Converts `text` to NFC, the form of every HCL string. */
export function normalizeString(text: string): string {
  if (isProvablyNormalized(text)) return text;
  return (/[^\0-\u02ff]{28}/.test(text) ? text.replace(/\P{M}?\p{M}{28,}/gu, toStreamSafe) : text).normalize();
}

/** Whether appending `text` to an NFC string can produce a string that is not in NFC. */
export function mayCompose(text: string): boolean {
  return text !== "" && text.charCodeAt(0) >= 0x300;
}

/** Applies the limits to `text` and returns it. The enclosing loop's cost covers a short string. */
export function checkStringLength(text: string): string {
  if (text.length > 256) consumeStringBudget(text.length);
  return text;
}

/**
 * Returns the sort key of the code unit at `index`, or -1 past the end. Surrogates rank last, giving code point order.
 */
export function getCodeUnitRank(text: string, index: number): number {
  if (index >= text.length) return -1;
  const unit = text.charCodeAt(index);
  return unit >> 11 === 0x1b ? unit + 0x10000 : unit;
}

/** Compares by code point two strings that are equal before `index`. */
export function compareStrings(a: string, b: string, index = 0): number {
  for (; ; index++) {
    const unit = getCodeUnitRank(a, index);
    const other = getCodeUnitRank(b, index);
    if (unit !== other || unit < 0) return unit - other;
  }
}

/**
 * `text.replace(pattern, replace)` for a global `pattern` with no empty match. It consumes budget per match, whereas
 * the built-in method first collects all matches.
 */
export function replaceEach(text: string, pattern: RegExp, replace: (match: string) => string): string {
  let result = "";
  let end = 0;
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); end = match.index + match[0].length) {
    consumeBudget(4);
    result += text.slice(end, match.index) + replace(match[0]);
  }
  return result + text.slice(end);
}

const SHORT_ESCAPES = "abtnvfr";

/** Quotes `text` like Go's `%q`, which determines set order and console output. */
export function quoteAsGo(text: string): string {
  if (/^[ !#-[\]-~]*$/.test(text)) return `"${text}"`;
  const escaped = replaceEach(text, /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const codePoint = character.codePointAt(0)!;
    if (character === '"' || character === "\\") return `\\${character}`;
    if (codePoint >= 7 && codePoint <= 13) return `\\${SHORT_ESCAPES[codePoint - 7]}`;
    const [letter, digits] = codePoint < 0x80 ? ["x", 2] : codePoint < 0x10000 ? ["u", 4] : ["U", 8];
    return `\\${letter}${codePoint.toString(16).padStart(digits, "0")}`;
  });
  return `"${escaped}"`;
}

/** Whether `unit` is an ASCII letter, a digit or an underscore. */
export function isWordUnit(unit: number): boolean {
  const folded = unit | 0x20;
  return (folded >= 0x61 && folded <= 0x7a) || (unit >= 0x30 && unit <= 0x39) || unit === 0x5f;
}

/** Whether `text` is a valid HCL identifier. */
export function isIdentifier(text: string): boolean {
  return /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(text);
}

export function parseBool(text: string): boolean | undefined {
  return text === "true" || text === "1" ? true : text === "false" || text === "0" ? false : undefined;
}
