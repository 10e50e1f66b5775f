import { consumeBudget } from "./budget.js";
import { compareStrings, getCodeUnitRank } from "./strings.js";

const MAX_INSERTION_SORT_LENGTH = 5;

/**
 * Three-way radix quicksort, about twice as fast as `sort()`. `end` is exclusive, and the strings in the range share
 * their first `depth` code units.
 */
function sortRange(strings: string[], start: number, end: number, depth: number): void {
  while (end - start > MAX_INSERTION_SORT_LENGTH) {
    // In a long range, a random pivot prevents quadratic time on any input order.
    const pivot = getCodeUnitRank(
      strings[start + (((end - start) * (end - start > 64 ? Math.random() : 0.5)) | 0)],
      depth,
    );
    let less = start;
    let greater = end;
    for (let index = start; index < greater;) {
      const string = strings[index];
      const unit = getCodeUnitRank(string, depth);
      if (unit < pivot) {
        strings[index++] = strings[less];
        strings[less++] = string;
      } else if (unit > pivot) {
        strings[index] = strings[--greater];
        strings[greater] = string;
      } else index++;
    }
    if (less - start > 1) sortRange(strings, start, less, depth);
    if (end - greater > 1) sortRange(strings, greater, end, depth);
    if (pivot < 0) return;
    start = less;
    end = greater;
    depth++;
  }
  for (let next = start + 1; next < end; next++) {
    const string = strings[next];
    let index = next;
    for (; index > start && compareStrings(strings[index - 1], string, depth) > 0; index--)
      strings[index] = strings[index - 1];
    strings[index] = string;
  }
}

/** Sorts in place, by code point. */
export function sortStrings(strings: string[]): string[] {
  consumeBudget(strings.length);
  sortRange(strings, 0, strings.length, 0);
  return strings;
}

export function getSortedKeys(record: object): string[] {
  return sortStrings(Object.keys(record));
}
