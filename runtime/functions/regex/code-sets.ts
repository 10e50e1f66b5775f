import { getOwnProperty } from "../../support/records.js";

type Range = readonly [low: number, high: number];

/** A set of code points, as sorted, disjoint, non-adjacent ranges. */
export type CodeSet = readonly Range[];

const MAX_CODE_POINT = 0x10ffff;

/** RE2's named classes, all ASCII. Each pair of characters is an inclusive range. */
const CLASSES: Readonly<Record<string, string>> = {
  d: "09",
  s: "\t\n\f\r  ",
  w: "09AZ__az",
  alnum: "09AZaz",
  alpha: "AZaz",
  ascii: "\0\x7f",
  blank: "\t\t  ",
  cntrl: "\0\x1f\x7f\x7f",
  digit: "09",
  graph: "!~",
  lower: "az",
  print: " ~",
  punct: "!/:@[`{~",
  space: "\t\r  ",
  upper: "AZ",
  word: "09AZ__az",
  xdigit: "09AFaf",
};

export function getNamedClass(name: string): CodeSet | undefined {
  return getOwnProperty(CLASSES, name)
    ?.match(/../gs)!
    .map((ends) => [ends.charCodeAt(0), ends.charCodeAt(1)]);
}

let categories: Map<string, CodeSet> | undefined;

/** The code points of a general category such as `Lu`, by the engine's own tables. */
export function getCategoryCodes(name: string): CodeSet {
  let codes = (categories ??= new Map()).get(name);
  if (codes) return codes;
  const runs: Range[] = [];
  const run = new RegExp(`\\p{${name}}+`, "gu");
  // Of the higher planes, only the start of plane 14 holds anything but private and unassigned code points.
  for (let block = 0; block <= 0xe0000; block = block === 0x3fc00 ? 0xe0000 : block + 0x400) {
    const points: number[] = [];
    for (let code = block; code < block + 0x400; code++) points.push(code);
    for (const [text] of String.fromCodePoint(...points).matchAll(run)) {
      const first = text.codePointAt(0)!;
      runs.push([first, first + text.length / (first > 0xffff ? 2 : 1) - 1]);
    }
  }
  categories.set(name, (codes = unionCodeSets([runs])));
  return codes;
}

export function hasCode(codes: CodeSet, code: number): boolean {
  let start = 0;
  for (let end = codes.length; start < end;) {
    const middle = (start + end) >> 1;
    if (codes[middle][1] < code) start = middle + 1;
    else end = middle;
  }
  return start < codes.length && codes[start][0] <= code;
}

export function unionCodeSets(sets: readonly CodeSet[]): CodeSet {
  const merged: [number, number][] = [];
  for (const [low, high] of sets.flat().sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && low <= last[1] + 1) last[1] = Math.max(last[1], high);
    else merged.push([low, high]);
  }
  return merged;
}

export function complementCodeSet(codes: CodeSet): CodeSet {
  const gaps: Range[] = [];
  let next = 0;
  for (const [low, high] of codes) {
    if (low > next) gaps.push([next, low - 1]);
    next = high + 1;
  }
  if (next <= MAX_CODE_POINT) gaps.push([next, MAX_CODE_POINT]);
  return gaps;
}

/** Returns `codes` closed under case folding, or `undefined` if it contains a non-ASCII code point. */
export function foldCase(codes: CodeSet): CodeSet | undefined {
  if (codes.some(([, high]) => high > 0x7f)) return undefined;
  const others: number[] = [];
  for (let capital = 0x41; capital <= 0x5a; capital++) {
    if (!hasCode(codes, capital) && !hasCode(codes, capital + 0x20)) continue;
    others.push(capital, capital + 0x20);
    // U+212A KELVIN SIGN folds to K, and U+017F LONG S folds to S.
    if (capital === 0x4b || capital === 0x53) others.push(capital === 0x4b ? 0x212a : 0x17f);
  }
  return unionCodeSets([codes, others.map((code) => [code, code])]);
}

function formatCodePoint(code: number): string {
  const character = String.fromCodePoint(code);
  if (code > 0x7e || code < 0x20) return `\\u{${code.toString(16)}}`;
  return "^$\\.*+?()[]{}|/".includes(character) ? `\\${character}` : character;
}

/** Formats `codes` as the contents of a character class. */
export function formatRanges(codes: CodeSet): string {
  const formatBound = (code: number): string => (code === 0x2d ? "\\-" : formatCodePoint(code));
  return codes
    .map(([low, high]) => (low === high ? formatBound(low) : `${formatBound(low)}-${formatBound(high)}`))
    .join("");
}

/** Formats `codes` as an atom of a `RegExp` with the `u` flag. */
export function formatCodeSet(codes: CodeSet): string {
  if (codes.length === 1 && codes[0][0] === codes[0][1]) return formatCodePoint(codes[0][0]);
  return hasCode(codes, MAX_CODE_POINT) ? `[^${formatRanges(complementCodeSet(codes))}]` : `[${formatRanges(codes)}]`;
}
