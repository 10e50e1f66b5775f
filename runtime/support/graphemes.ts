import { consumeBudget, consumeStringBudget } from "./budget.js";
import { isSingleUnitString } from "./strings.js";

// Terraform counts "characters" as go-textseg 15 does: by the grapheme clusters of Unicode 15.0, with a few quirks.
// Intl.Segmenter follows whatever Unicode the engine has, joins Indic conjuncts, and can be quadratic.

const OTHER = 1;
const CONTROL = 2;
const PREPEND = 3;
const MARK = 4;
const JOINER = 5;
const PICTOGRAPHIC = 6;
const REGIONAL_INDICATOR = 7;
/** Hangul: leading consonant, vowel, trailing consonant, and their precomposed syllables. */
const L = 8;
const V = 9;
const T = 10;
const LV = 11;
const LVT = 12;

const CONTROLS =
  /[\p{Cc}\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff0-\ufffb\ufffd\u{13430}-\u{1343f}\u{1bca0}-\u{1bca3}\u{1d173}-\u{1d17a}\u{e0000}-\u{e001f}\u{e0080}-\u{e00ff}\u{e01f0}-\u{e0fff}]/u;
const PREPENDS =
  /[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\u{110bd}\u{110cd}\u{111c2}\u{111c3}\u{1193f}\u{11941}\u{11a3a}\u{11a84}-\u{11a89}\u{11d46}\u{11f02}]/u;
const MARKS = /[\p{M}\p{Gr_Ext}\p{EMod}\u0e33\u0eb3]/u;
/** Marks that do not extend a cluster, and marks added after Unicode 15.0. */
const NON_EXTENDING_MARKS =
  // eslint-disable-next-line no-misleading-character-class -- each mark is meant alone
  /[\u102b-\u102c\u1038\u1062-\u106d\u1083\u1087-\u108c\u108f\u109a-\u109c\u1a61\u1a63-\u1a64\uaa7b\uaa7d\u{11720}-\u{11721}\u0897\u1acf-\u1aff\u{10d69}-\u{10d6d}\u{10efa}-\u{10efc}\u{113b8}-\u{113e2}\u{11b60}-\u{11b67}\u{11f5a}\u{1611e}-\u{1612f}\u{1e5ee}-\u{1e6f5}]/u;
/** The explicit ranges restore code points that later Unicode versions removed from Extended_Pictographic. */
const PICTOGRAPHICS =
  /[\p{ExtPict}\u2388\u2605\u2607-\u2612\u2614-\u2685\u2690-\u2705\u2708-\u2712\u2765-\u2767\u{1f000}-\u{1f0ff}\u{1f10d}-\u{1f10f}\u{1f12f}\u{1f16c}-\u{1f16f}\u{1f1ad}\u{1f260}-\u{1f3fa}\u{1f400}-\u{1f53d}\u{1f546}-\u{1f64f}\u{1f680}-\u{1f6ff}\u{1f774}-\u{1f77f}\u{1f7d5}-\u{1f7ff}\u{1f8ae}-\u{1f8ff}\u{1fa00}-\u{1faff}]/u;

function classifyCodePoint(codePoint: number): number {
  if (codePoint === 0x200d) return JOINER;
  if (codePoint >= 0xac00 && codePoint <= 0xd7a3) return (codePoint - 0xac00) % 28 ? LVT : LV;
  if (codePoint >= 0x1100 && codePoint <= 0x11ff) return codePoint < 0x1160 ? L : codePoint < 0x11a8 ? V : T;
  if (codePoint >= 0xa960 && codePoint <= 0xa97c) return L;
  if (codePoint >= 0xd7b0 && codePoint <= 0xd7c6) return V;
  if (codePoint >= 0xd7cb && codePoint <= 0xd7fb) return T;
  if (codePoint >= 0x1f1e6 && codePoint <= 0x1f1ff) return REGIONAL_INDICATOR;
  const character = String.fromCodePoint(codePoint);
  if (CONTROLS.test(character)) return CONTROL;
  if (PREPENDS.test(character)) return PREPEND;
  if (MARKS.test(character) && !NON_EXTENDING_MARKS.test(character)) return MARK;
  return PICTOGRAPHICS.test(character) ? PICTOGRAPHIC : OTHER;
}

let breakClassCache: Uint8Array | undefined;

/** Returns the break class at `offset`. The end of `text` is `CONTROL`, which extends no cluster. */
function getBreakClass(text: string, offset: number): number {
  if (offset >= text.length) return CONTROL;
  const codePoint = text.codePointAt(offset)!;
  return ((breakClassCache ??= new Uint8Array(0x110000))[codePoint] ||= classifyCodePoint(codePoint));
}

/** The offset of the next code point. */
export function getNextCodePointOffset(text: string, offset: number): number {
  return offset + ((text.charCodeAt(offset) & 0xfc00) === 0xd800 ? 2 : 1);
}

function skipClass(text: string, offset: number, expected: number): number {
  while (getBreakClass(text, offset) === expected) offset = getNextCodePointOffset(text, offset);
  return offset;
}

function findSyllableEnd(text: string, start: number): number {
  let offset = skipClass(text, start, L);
  const next = getBreakClass(text, offset);
  if (offset > start && (next === LV ? getBreakClass(text, offset + 1) !== V : next !== V && next !== LVT)) {
    return next === LV ? offset + 1 : offset;
  }
  if (next === LV || next === LVT) offset++;
  return skipClass(text, next === LVT ? offset : skipClass(text, offset, V), T);
}

function findClusterEnd(text: string, start: number): number {
  const unit = text.charCodeAt(start);
  if (unit === 13 && text[start + 1] === "\n") return start + 2;
  if (unit < 0x300 && (start + 1 === text.length || text.charCodeAt(start + 1) < 0x300)) return start + 1;

  let offset = skipClass(text, start, PREPEND);
  const base = getBreakClass(text, offset);
  if (base === CONTROL) return offset > start ? offset : getNextCodePointOffset(text, offset);
  offset = base >= L ? findSyllableEnd(text, offset) : getNextCodePointOffset(text, offset);
  if (base === REGIONAL_INDICATOR && getBreakClass(text, offset) === REGIONAL_INDICATOR) offset += 2;
  for (let last = base; ; offset = getNextCodePointOffset(text, offset)) {
    const next = getBreakClass(text, offset);
    if (next !== MARK && next !== JOINER && !(next === PICTOGRAPHIC && last === JOINER && base >= PICTOGRAPHIC))
      return offset;
    last = next;
  }
}

/** A fast, conservative check that each code unit of `text` is one cluster. */
export function hasSingleUnitGraphemes(text: string): boolean {
  consumeStringBudget(text.length);
  if (isSingleUnitString(text)) return true;
  consumeBudget(text.length >> 3);
  return false;
}

export function countGraphemes(text: string): number {
  if (hasSingleUnitGraphemes(text)) return text.length;
  let count = 0;
  for (let offset = 0; offset < text.length; offset = findClusterEnd(text, offset)) count++;
  return count;
}

/** Returns the offset `count` clusters after `start`, at most `text.length`, without scanning the remainder. */
export function skipGraphemes(text: string, start: number, count: number): number {
  let offset = start;
  // Each code unit below U+0300 is one cluster, except the last in the run, which the next code point may extend.
  const end = Math.min(start + count + 1, text.length);
  for (let unit; offset < end && (unit = text.charCodeAt(offset)) < 0x300 && unit !== 13;) offset++;
  if (offset > start) count -= --offset - start;
  for (; count > 0 && offset < text.length; count--) offset = findClusterEnd(text, offset);
  consumeBudget((offset - start) >> 3);
  return offset;
}

export function splitGraphemes(text: string): string[] {
  consumeBudget(text.length);
  const clusters: string[] = [];
  for (let offset = 0; offset < text.length;)
    clusters.push(text.slice(offset, (offset = findClusterEnd(text, offset))));
  return clusters;
}

/**
 * Returns the prefix that no appended string can change: all but the last cluster, unless that is an ASCII delimiter.
 */
export function getStablePrefix(text: string): string {
  consumeBudget(text.length >> 3);
  let last = 0;
  for (let offset = 0; offset < text.length; offset = findClusterEnd(text, offset)) last = offset;
  return /^[\t -/:;?-@[-_{-~]$/.test(text.slice(last)) ? text : text.slice(0, last);
}
