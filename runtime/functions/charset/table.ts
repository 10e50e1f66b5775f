import { consumeBudget } from "../../support/budget.js";
import { isAscii } from "../core/bytes.js";

/** Converts between strings and binary strings. Both methods return `undefined` for input that has no mapping. */
export interface Codec {
  encode(text: string): string | undefined;
  decode(binary: string): string | undefined;
}

/** A stateless, prefix-free encoding. */
export class CodeTable implements Codec {
  readonly characters = new Map<string, string>();
  readonly codes = new Map<string, string>();

  /** The first `identityByteCount` bytes map to the code point of the same value. */
  constructor(private readonly identityByteCount = 0x80) {
    for (let byte = 0; byte < identityByteCount; byte++) this.add(String.fromCharCode(byte), String.fromCharCode(byte));
  }

  /** A character with several codes is encoded with the first one added. */
  add(code: string, character: string): void {
    this.characters.set(code, character);
    this.codes.getOrInsert(character, code);
  }

  getCode(character: string): string | undefined {
    return this.codes.get(character);
  }

  getCharacter(code: string): string | undefined {
    return this.characters.get(code);
  }

  encode(text: string): string | undefined {
    if (this.identityByteCount >= 0x80 && isAscii(text)) return text;
    consumeBudget(text.length);
    let binary = "";
    for (const character of text) {
      const code = this.getCode(character);
      if (code === undefined) return undefined;
      binary += code;
    }
    return binary;
  }

  decode(binary: string): string | undefined {
    if (this.identityByteCount >= 0x80 && isAscii(binary)) return binary;
    consumeBudget(binary.length);
    let text = "";
    let start = 0;
    for (let end = 1; end <= binary.length && end - start <= 4; end++) {
      const character = this.getCharacter(binary.slice(start, end));
      if (character === undefined) continue;
      text += character;
      start = end;
    }
    return start === binary.length ? text : undefined;
  }
}

export function createSingleByteTable(characters: string): CodeTable {
  const first = 256 - characters.length;
  const table = new CodeTable(first);
  for (let byte = first; byte < 256; byte++) {
    if (characters[byte - first] !== "\ufffd") table.add(String.fromCharCode(byte), characters[byte - first]);
  }
  return table;
}
