// Encodings that switch between ASCII and the codes of an EUC encoding without their high bits.
import { consumeBudget } from "../../support/budget.js";
import type { Codec, CodeTable } from "./table.js";

function flipHighBits(code: string): string {
  return Array.from(code, (byte) => String.fromCharCode(byte.charCodeAt(0) ^ 0x80)).join("");
}

const ASCII = "\x1b(B";
const KATAKANA = "\x1b(I";
const JIS_0208 = "\x1b$B";
const JIS_0212 = "\x1b$(D";

function encodeIso2022(eucJp: CodeTable, text: string): string | undefined {
  consumeBudget(text.length * 3);
  let binary = "";
  let mode = ASCII;
  for (const character of text) {
    const code = eucJp.getCode(character);
    if (code === undefined || code.length > 2) return undefined;
    const requiredMode = code.length === 1 ? ASCII : code[0] === "\x8e" ? KATAKANA : JIS_0208;
    if (requiredMode !== mode) binary += mode = requiredMode;
    binary += mode === ASCII ? code : flipHighBits(mode === KATAKANA ? code[1] : code);
  }
  return mode === ASCII ? binary : binary + ASCII;
}

/** Go does not validate `second`, so an out-of-range value overflows into the following rows. */
function convertJisToEuc(first: number, second: number): string {
  const position = ((first - 0x21) & 0xff) * 94 + ((second - 0x21) & 0xff);
  return String.fromCharCode(0xa1 + Math.floor(position / 94), 0xa1 + (position % 94));
}

function decodeIso2022(eucJp: CodeTable, binary: string): string | undefined {
  consumeBudget(binary.length * 2);
  let text = "";
  let mode = ASCII;
  for (let index = 0; index < binary.length; index++) {
    const byte = binary[index];
    let character: string | undefined;
    if (byte === "\x1b") {
      const escape = /^.(?:\([BJI]|\$[@B]|\$\(D)/.exec(binary.slice(index, index + 4))?.[0];
      if (escape === undefined) return undefined;
      mode = escape.replace("J", "B").replace("@", "B");
      index += escape.length - 1;
      continue;
    } else if (byte > "\x7f") return undefined;
    else if (mode === KATAKANA) character = eucJp.getCharacter(`\x8e${flipHighBits(byte)}`);
    else if (mode === ASCII || byte === "\n") [mode, character] = [ASCII, byte];
    else if (++index < binary.length) {
      const code = convertJisToEuc(byte.charCodeAt(0), binary.charCodeAt(index));
      character = eucJp.getCharacter(mode === JIS_0212 ? `\x8f${code}` : code);
    }
    if (character === undefined) return undefined;
    text += character;
  }
  return text;
}

/** RFC 1468, with half-width katakana. */
export function createIso2022JpCodec(eucJp: CodeTable): Codec {
  return { encode: (text) => encodeIso2022(eucJp, text), decode: (binary) => decodeIso2022(eucJp, binary) };
}

const HZ_CODE = /^[\xa1-\xfd][\xa1-\xfe]$/;

/** Like Go, this does not shift back to ASCII before a tilde or at the end. */
function encodeHz(gb: CodeTable, text: string): string | undefined {
  consumeBudget(text.length * 3);
  let binary = "";
  let isShifted = false;
  for (const character of text) {
    if (character === "~") binary += "~~";
    else if (character <= "\x7f") {
      binary += isShifted ? `~}${character}` : character;
      isShifted = false;
    } else {
      const code = gb.getCode(character) ?? "";
      if (!HZ_CODE.test(code)) return undefined;
      binary += (isShifted ? "" : "~{") + flipHighBits(code);
      isShifted = true;
    }
  }
  return binary;
}

function decodeHz(gb: CodeTable, binary: string): string | undefined {
  consumeBudget(binary.length * 2);
  let text = "";
  let isShifted = false;
  for (let index = 0; index < binary.length; index++) {
    if (binary[index] === "~") {
      const next = binary[++index];
      if (next === "~") text += "~";
      else if (next === "{" || next === "}") isShifted = next === "{";
      else if (next !== "\n") return undefined;
    } else if (isShifted) {
      const code = flipHighBits(binary.slice(index, ++index + 1));
      const character = HZ_CODE.test(code) ? gb.getCharacter(code) : undefined;
      if (character === undefined) return undefined;
      text += character;
    } else if (binary[index] <= "\x7f") text += binary[index];
    else return undefined;
  }
  return text;
}

/** RFC 1843. */
export function createHzCodec(gb: CodeTable): Codec {
  return { encode: (text) => encodeHz(gb, text), decode: (binary) => decodeHz(gb, binary) };
}
