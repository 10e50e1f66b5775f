// Fast paths of built-in functions on unvalidated host input. Each returns undefined if the generic path is required.
import { consumeBudget } from "../support/budget.js";
import { sortStrings } from "../support/sort.js";
import { isSingleUnitString } from "../support/strings.js";
import { isCanonicalArray, isCanonicalKey, isSafeRangeNumber } from "./guards.js";

/** The enclosing loop's cost covers a string of this length. */
const isShortString = (value: unknown): value is string => typeof value === "string" && value.length <= 256;

/** V8 stores a Latin-1 string with one byte per character, and then rejects this pattern in constant time. */
const NOT_LATIN_1 = /[^\0-\xff]/;

export function tryLowerCase(value: unknown): string | undefined {
  return isShortString(value) && !NOT_LATIN_1.test(value) ? value.toLowerCase() : undefined;
}

export function tryUpperCase(value: unknown): string | undefined {
  if (!isShortString(value) || NOT_LATIN_1.test(value)) return undefined;
  const mapped = value.toUpperCase();
  // Go does not expand ß to SS.
  return mapped.length === value.length ? mapped : undefined;
}

export function tryGetStringLength(value: unknown): number | undefined {
  return isShortString(value) && isSingleUnitString(value) ? value.length : undefined;
}

export function tryCountFields(value: unknown): number | undefined {
  if (value?.constructor !== Object) return undefined;
  let count = 0;
  let slot = 0;
  for (const key in value) {
    if (!Object.prototype.hasOwnProperty.call(value, key)) continue;
    // An unnormalized key may be a duplicate of another.
    if (!isCanonicalKey(key, slot++)) return undefined;
    if ((value as Record<string, unknown>)[key] !== undefined) count++;
  }
  consumeBudget(slot);
  return count;
}

export function tryGetFieldNames(value: unknown): string[] | undefined {
  if (value?.constructor !== Object) return undefined;
  const keys = Object.keys(value);
  for (let slot = 0; slot < keys.length; slot++) {
    if (!isCanonicalKey(keys[slot], slot) || (value as Record<string, unknown>)[keys[slot]] === undefined)
      return undefined;
  }
  return sortStrings(keys);
}

export function tryGetLength(value: unknown): number | undefined {
  return Array.isArray(value)
    ? value.length
    : typeof value === "string"
      ? tryGetStringLength(value)
      : tryCountFields(value);
}

/**
 * Returns the first index of `sought` in `items`, or -1. `sought` is a safe-range number or a string with a unique
 * normalization, and every element must be of the same primitive type.
 */
export function tryFindIndex(items: unknown, searchValue: string | number): number | undefined {
  if (!isCanonicalArray(items)) return undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof searchValue === "string" ? typeof item !== "string" : !isSafeRangeNumber(item)) return undefined;
  }
  return items.indexOf(searchValue);
}
