// Element search for `contains`, `index` and `matchkeys`. An array that is searched repeatedly in one evaluation gets a
// hash index, so that a search in a loop takes linear time in total.
import { getNumberKey, isNumber } from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { checkKey, createSet } from "../../support/long-keys.js";
import { memoizeForCall } from "../../support/memoize.js";
import { getSortedKeys } from "../../support/sort.js";
import { areEqual, areEqualIfKnown } from "../../values/equality.js";
import { BoxedValue, type Type, type UnboxedValue, type Value } from "../../values/model.js";
import { anyType } from "../../values/types.js";
import { box, enterNestedValue, getContents, getElementType } from "../../values/values.js";
import { isWhollyKnown } from "../../values/walk.js";

export const NOT_FOUND = -1;
export const UNKNOWN_INDEX = -2;

/** Up to this length, a linear search is faster than the cache lookup. */
const MAX_UNINDEXED_LENGTH = 24;
/** Building an index costs about this many linear searches for a primitive. */
const SCANS_BEFORE_INDEX = 8;

/** Returns a hash key that equal values share. It omits types, because one unboxed array can have several. */
function getFingerprint(value: Value, depth: number): unknown {
  const contents = getContents(value);
  if (isNumber(contents)) return getNumberKey(contents);
  if (typeof contents !== "object" || contents === null) return contents;
  const children = Array.isArray(contents)
    ? contents
    : getSortedKeys(contents).flatMap((key) => [key, (contents as Record<string, UnboxedValue>)[key]]);
  const childDepth = enterNestedValue(children.length, depth);
  let encoded = "[";
  for (const child of children) {
    encoded +=
      typeof child === "string" ? `${child.length}"${child}` : `${getFingerprint(child, childDepth) as string};`;
  }
  consumeBudget(encoded.length >> 4);
  return `${encoded}]`;
}

interface SearchCache {
  scanCount: number;
  /** The first index of each fingerprint, or null if unknown elements prevent indexing. */
  firstIndexes?: Map<unknown, number> | null;
  /** The set of elements, for `includesString`. */
  members?: Set<UnboxedValue>;
}

const createSearchCaches = (): WeakMap<UnboxedValue[], SearchCache> => new WeakMap();

/** Adds `scanCost` to the scan count of `items`. Returns their cache once the count justifies an index. */
function recordSearch(items: UnboxedValue[], scanCost: number): SearchCache | undefined {
  const caches = memoizeForCall(createSearchCaches, createSearchCaches);
  let cache = caches.get(items);
  if (!cache) caches.set(items, (cache = { scanCount: 0 }));
  return (cache.scanCount += scanCost) > SCANS_BEFORE_INDEX ? cache : undefined;
}

function getFirstIndexes(items: UnboxedValue[], scanCost: number): SearchCache["firstIndexes"] {
  const cache = recordSearch(items, scanCost);
  if (cache && cache.firstIndexes === undefined) {
    const indexes = isWhollyKnown(items) ? new Map<unknown, number>() : null;
    for (let offset = items.length - 1; indexes && offset >= 0; offset--)
      indexes.set(checkKey(getFingerprint(items[offset], 0)), offset);
    cache.firstIndexes = indexes;
  }
  return cache?.firstIndexes;
}

/** Whether `items`, which must be known and unmarked, include `string`. */
export function includesString(items: UnboxedValue[], string: string): boolean {
  const cache = items.length > MAX_UNINDEXED_LENGTH ? recordSearch(items, 1) : undefined;
  if (cache?.members) return cache.members.has(string);
  consumeBudget(cache ? items.length : items.length >> 4);
  if (cache) cache.members = createSet(items);
  return items.includes(string);
}

function searchLinearly(
  items: UnboxedValue[],
  type: Type,
  expected: Value,
  startIndex: number,
  needsFirstMatch: boolean,
): number {
  const isPrimitive = typeof expected !== "object" && typeof expected !== "bigint";
  consumeBudget(isPrimitive ? items.length >> 4 : items.length);
  let result = NOT_FOUND;
  for (let offset = startIndex; offset < items.length; offset++) {
    const item = items[offset];
    if (isPrimitive) {
      if (item === expected) return offset;
      if (typeof item !== "object") continue;
      consumeBudget(1);
    }
    const isEqual = areEqualIfKnown(expected, box(type, item));
    if (isEqual) return offset;
    if (isEqual === undefined) result = UNKNOWN_INDEX;
    if (isEqual === undefined && needsFirstMatch) break;
  }
  return result;
}

/**
 * Returns the index of `expected` in the known `sequence`, `NOT_FOUND` or `UNKNOWN_INDEX`. With `needsFirstMatch`, an
 * unknown element that precedes the match and may equal `expected` gives `UNKNOWN_INDEX`.
 */
export function findValueIndex(sequence: Value, expected: Value, needsFirstMatch: boolean): number {
  const items = getContents(sequence) as UnboxedValue[];
  const type = sequence instanceof BoxedValue ? getElementType(sequence) : anyType;
  const isComposite = typeof expected === "object";
  const canIndex = items.length > MAX_UNINDEXED_LENGTH && (!isComposite || isWhollyKnown(expected));
  const indexes = canIndex && getFirstIndexes(items, isComposite ? SCANS_BEFORE_INDEX : 1);
  if (!indexes) return searchLinearly(items, type, expected, 0, needsFirstMatch);
  const first = indexes.get(getFingerprint(expected, 0));
  if (first === undefined) return NOT_FOUND;
  if (areEqual(expected, box(type, items[first]))) return first;
  // The values differ only in type. Only a tuple can have a later element of the expected type.
  return type.kind === "any" ? searchLinearly(items, type, expected, first, needsFirstMatch) : NOT_FOUND;
}
