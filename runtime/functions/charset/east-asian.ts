// Multi-byte encodings. Their tables are too large to bundle, so they are derived from `TextDecoder` on first use.
// Platforms differ from Go on some codes, so only the listed byte ranges are decoded, and some codes are overridden.
import { CodeTable } from "./table.js";

type ByteRange = readonly [first: number, last: number];

const ROW: ByteRange = [0xa1, 0xfe];
const UNDEFINED_OR_PRIVATE = /[\ufffd\ue000-\uf8ff]/;

/** Returns every byte sequence whose nth byte is in `ranges[n]`, in ascending order. */
function enumerateCodes(...ranges: ByteRange[]): number[][] {
  return ranges.reduce<number[][]>(
    (prefixes, [first, last]) =>
      prefixes.flatMap((prefix) =>
        Array.from({ length: last - first + 1 }, (_, offset) => [...prefix, first + offset]),
      ),
    [[]],
  );
}

function addDecoded(table: CodeTable, label: string, codes: number[][], excluded = UNDEFINED_OR_PRIVATE): void {
  const decoder = new TextDecoder(label);
  for (const bytes of codes) {
    const character = decoder.decode(Uint8Array.from(bytes));
    // Skip a sequence whose first byte decodes as a separate character.
    const isOneCode =
      bytes.length === 1 || (!table.characters.has(String.fromCharCode(bytes[0])) && character > "\x9f");
    if (isOneCode && !excluded.test(character)) table.add(String.fromCharCode(...bytes), character);
  }
}

export function createShiftJisTable(): CodeTable {
  const table = new CodeTable();
  table.characters.set("\x80", "\x80");
  addDecoded(table, "shift_jis", [...enumerateCodes([0xa1, 0xdf]), ...enumerateCodes([0x81, 0xfc], [0x40, 0xfc])]);
  return table;
}

export function createEucJpTable(): CodeTable {
  const table = new CodeTable();
  const katakana = enumerateCodes([0x8e, 0x8e], [0xa1, 0xdf]);
  addDecoded(table, "euc-jp", [
    ...katakana,
    ...enumerateCodes(ROW, ROW),
    ...enumerateCodes([0x8f, 0x8f], [0xa1, 0xed], ROW),
  ]);
  return table;
}

export function createEucKrTable(): CodeTable {
  const table = new CodeTable();
  addDecoded(table, "euc-kr", enumerateCodes(ROW, ROW));
  table.add("\xa2\xe6", "€");
  table.add("\xa2\xe7", "®");
  // Microsoft's extension, which Node lacks, puts the remaining Hangul syllables in order into the unused codes.
  let syllable = 0xac00;
  for (const [lead, trail] of enumerateCodes([0x81, 0xc6], [0x41, 0xfe])) {
    if ((lead >= 0xa1 && trail >= 0xa1) || !/[A-Za-z\x81-\xfe]/.test(String.fromCharCode(trail))) continue;
    while (table.codes.has(String.fromCharCode(syllable))) syllable++;
    if (syllable <= 0xd7a3) table.add(String.fromCharCode(lead, trail), String.fromCharCode(syllable));
  }
  return table;
}

/** Characters that Go encodes with a Big5 extension code. Each entry is the hexadecimal code, then the character. */
const BIG5_EXTENSIONS =
  "c6de〃 f9fe￭ fa5f倩 fa66偽 fabd包 fac5卄 fad5卿 fbb8婷 fbf3幵 fc4f彘 fcb9撐 fce2晴 fcf1杞 fdb7沜 fdb8渝 fdbb港 fdf1煮 fe6f瑜 feaa瓩 fedd砉 a3e0␡";

/** Node's decoder lacks the Hong Kong and ETEN extensions, so their characters are rejected under Node. */
export function createBig5Table(): CodeTable {
  const table = new CodeTable();
  // Go encodes a character with the last of its codes.
  addDecoded(table, "big5", enumerateCodes([0x87, 0xfe], [0x40, 0xfe]).reverse());
  // Node maps this character to the code that Go uses for U+FFED.
  table.codes.delete("▓");
  // The four codes that decode to two code points, which Chromium decodes incorrectly.
  table.add("\x88\x62", "Ê\u0304");
  table.add("\x88\x64", "Ê\u030c");
  table.add("\x88\xa3", "ê\u0304");
  table.add("\x88\xa5", "ê\u030c");
  for (let control = 0; control < 32; control++) {
    table.add(String.fromCharCode(0xa3, 0xc0 + control), String.fromCharCode(0x2400 + control));
  }
  for (const entry of BIG5_EXTENSIONS.split(" ")) {
    const code = parseInt(entry.slice(0, 4), 16);
    table.codes.delete(entry[4]);
    table.add(String.fromCharCode(code >> 8, code & 0xff), entry[4]);
  }
  return table;
}

/** Go implements GB 18030-2000, in which these characters have no two-byte code. */
const NOT_IN_GBK = /[\ufffd\ue000-\uf8ff\ufe10-\ufe19\u9fb4-\u9fbb\u1e3f]/;

function addGbk(table: CodeTable): void {
  addDecoded(table, "gb18030", enumerateCodes([0x81, 0xfe], [0x40, 0xfe]), NOT_IN_GBK);
  // Alternate codes, which are decoded but never encoded.
  table.characters.set("\xa3\xa0", "\u3000");
  table.characters.set("\x80", "€");
}

export function createGbkTable(): CodeTable {
  const table = new CodeTable();
  table.add("\x80", "€");
  addGbk(table);
  return table;
}

const FOUR_BYTE_BASIC_CODES = 39_420;
const FIRST_SUPPLEMENTARY_CODE = 189_000;

function getFourByteCode(position: number): number[] {
  const getQuotient = (divisor: number): number => Math.floor(position / divisor);
  return [
    0x81 + getQuotient(12_600),
    0x30 + (getQuotient(1260) % 10),
    0x81 + (getQuotient(10) % 126),
    0x30 + (position % 10),
  ];
}

/** GBK, plus four-byte codes that enumerate the rest of Unicode. */
export class Gb18030 extends CodeTable {
  /** The Basic Multilingual Plane character at each four-byte code index, in ascending order. */
  private readonly bmpCharacters: string;

  constructor() {
    super();
    addGbk(this);
    const bytes = Uint8Array.from(
      Array.from({ length: FOUR_BYTE_BASIC_CODES }, (_, offset) => getFourByteCode(offset)).flat(),
    );
    this.bmpCharacters = new TextDecoder("gb18030").decode(bytes).replace("\ue7c7", "\u1e3f");
  }

  override getCode(character: string): string {
    return super.getCode(character) ?? String.fromCharCode(...getFourByteCode(this.getCodeIndex(character)));
  }

  /** As in Go, an unmapped private-use character gets an index relative to the nearest preceding mapped character. */
  private getCodeIndex(character: string): number {
    const codePoint = character.codePointAt(0)!;
    if (codePoint > 0xffff) return FIRST_SUPPLEMENTARY_CODE + codePoint - 0x10000;
    let position = 0;
    for (let step = 0x8000; step > 0; step >>= 1)
      if (this.bmpCharacters.charCodeAt(position + step) <= codePoint) position += step;
    return position + codePoint - this.bmpCharacters.charCodeAt(position);
  }

  override getCharacter(code: string): string | undefined {
    if (code.length < 4) return super.getCharacter(code);
    if (!/^[\x81-\xfe][0-?][\x81-\xfe]\d$/.test(code)) return undefined;
    const [first, second, third, fourth] = Array.from(code, (byte) => byte.charCodeAt(0));
    const position = (((first - 0x81) * 10 + second - 0x30) * 126 + third - 0x81) * 10 + fourth - 0x30;
    const supplementaryIndex = position - FIRST_SUPPLEMENTARY_CODE;
    return supplementaryIndex >= 0 && supplementaryIndex < 0x100000
      ? String.fromCodePoint(0x10000 + supplementaryIndex)
      : this.bmpCharacters[position];
  }
}
