// Fast paths of common built-in functions on unboxed values. Generated code falls back to the full function.
import { consumeBudget } from "../support/budget.js";
import { setOwnProperty } from "../support/records.js";

/** Copies the own entries of `source` to `target`. */
export function assignEntries<T>(target: Record<string, T>, source: Readonly<Record<string, T>> | null): void {
  let count = 0;
  for (const key in source) {
    if (!Object.prototype.hasOwnProperty.call(source, key)) continue;
    count++;
    setOwnProperty(target, key, source[key]);
  }
  consumeBudget(count * 2);
}

export function concatTwo<T>(first: readonly T[], second: readonly T[]): T[] {
  const length = first.length + second.length;
  consumeBudget(length);
  // For short arrays, the call overhead of `concat` exceeds the cost of these loops.
  if (length > 32) return first.concat(second);
  const result = new Array<T>(length);
  for (let index = 0; index < first.length; index++) result[index] = first[index];
  for (let index = 0; index < second.length; index++) result[first.length + index] = second[index];
  return result;
}

/** Whether `value` is an array short enough that a linear search is faster than building a `Set`. */
export function isShortArray(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length <= 32;
}

/** Whether `element(items, index)` equals `items[index % items.length]`. */
export function isValidElementIndex(items: unknown, index: unknown): boolean {
  return Array.isArray(items) && items.length > 0 && typeof index === "number" && index >>> 0 === index;
}

/** Whether `start` and `end` are valid bounds for `slice` without conversion. */
export function isValidSliceRange(items: unknown, start: unknown, end: unknown): boolean {
  if (!Array.isArray(items) || typeof start !== "number" || typeof end !== "number") return false;
  return start >>> 0 === start && end >>> 0 === end && start <= end && end <= items.length;
}

/** Flattens arrays nested `depth` levels deep. Returns undefined if any of the arrays is null. */
export function flattenToDepth(depth: number, items: unknown[] | null, leaves: unknown[] = []): unknown[] | undefined {
  if (items === null) return undefined;
  consumeBudget(items.length + 1);
  for (let index = 0; index < items.length; index++) {
    if (depth === 1) leaves.push(items[index]);
    else if (!flattenToDepth(depth - 1, items[index] as unknown[] | null, leaves)) return undefined;
  }
  return leaves;
}
