// Fast paths for lists and sets of known strings.
import { consumeBudget } from "../../support/budget.js";
import { createSet } from "../../support/long-keys.js";
import { compareStrings } from "../../support/strings.js";

export type NullableStrings = (string | null)[];

export function isStringArray(value: unknown): value is string[] {
  if (!Array.isArray(value)) return false;
  consumeBudget(value.length >> 3);
  return value.every((item) => typeof item === "string");
}

/** Up to this length, a linear search is faster than hashing. */
const MAX_LINEAR_SEARCH_LENGTH = 8;

export function getDistinctStrings(strings: NullableStrings): NullableStrings {
  consumeBudget(strings.length);
  if (strings.length > MAX_LINEAR_SEARCH_LENGTH) return [...createSet(strings)];
  const distinct: NullableStrings = [];
  for (const string of strings) if (!distinct.includes(string)) distinct.push(string);
  return distinct;
}

// Bit flags for the regions of the Venn diagram of two sets.
export const ONLY_IN_FIRST = 1;
export const IN_BOTH = 2;
export const ONLY_IN_SECOND = 4;

/** Merges two sorted sets, retaining the elements that lie in `regions`. */
export function mergeStringSets(first: NullableStrings, second: NullableStrings, regions: number): NullableStrings {
  consumeBudget(first.length + second.length + 1);
  const result: NullableStrings = [];
  let left = 0;
  let right = 0;
  while (left < first.length && right < second.length) {
    const a = first[left];
    const b = second[right];
    const order = a === b ? 0 : a === null ? 1 : b === null ? -1 : compareStrings(a, b);
    if (regions & (order < 0 ? ONLY_IN_FIRST : order > 0 ? ONLY_IN_SECOND : IN_BOTH)) result.push(order > 0 ? b : a);
    if (order <= 0) left++;
    if (order >= 0) right++;
  }
  if (regions & ONLY_IN_FIRST) while (left < first.length) result.push(first[left++]);
  if (regions & ONLY_IN_SECOND) while (right < second.length) result.push(second[right++]);
  return result;
}
