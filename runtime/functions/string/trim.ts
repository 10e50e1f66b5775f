import { consumeBudget } from "../../support/budget.js";
import { getNextCodePointOffset } from "../../support/graphemes.js";

/** Unicode's White_Space property, which unlike JavaScript's `\s` includes U+0085 and excludes U+FEFF. */
export function isSpace(unit: number): boolean {
  if (unit < 0x2000)
    return unit <= 0x20
      ? unit === 0x20 || (unit >= 9 && unit <= 13)
      : unit === 0x85 || unit === 0xa0 || unit === 0x1680;
  return unit <= 0x200a || unit === 0x2028 || unit === 0x2029 || unit === 0x202f || unit === 0x205f || unit === 0x3000;
}

function sliceTrimmed(string: string, start: number, end: number): string {
  const removedCount = string.length - (end - start);
  if (removedCount === 0) return string;
  consumeBudget(removedCount >> 2);
  return string.slice(start, end);
}

export function trimSpace(string: string): string {
  let start = 0;
  let end = string.length;
  while (start < end && isSpace(string.charCodeAt(start))) start++;
  while (start < end && isSpace(string.charCodeAt(end - 1))) end--;
  return sliceTrimmed(string, start, end);
}

export function trimLineBreaks(string: string): string {
  let end = string.length;
  while (end > 0 && (string[end - 1] === "\n" || string[end - 1] === "\r")) end--;
  return sliceTrimmed(string, 0, end);
}

export function getCodePointSet(string: string): ReadonlySet<number> {
  consumeBudget(string.length);
  const codePoints = new Set<number>();
  for (let offset = 0; offset < string.length; offset = getNextCodePointOffset(string, offset))
    codePoints.add(string.codePointAt(offset)!);
  return codePoints;
}

export function trimCodePoints(string: string, codePoints: ReadonlySet<number>): string {
  let start = 0;
  let end = string.length;
  while (start < end && codePoints.has(string.codePointAt(start)!)) start = getNextCodePointOffset(string, start);
  while (start < end) {
    const last = end - ((string.charCodeAt(end - 1) & 0xfc00) === 0xdc00 ? 2 : 1);
    if (!codePoints.has(string.codePointAt(last)!)) break;
    end = last;
  }
  return sliceTrimmed(string, start, end);
}
