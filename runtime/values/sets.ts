// Deduplicates and orders the elements of sets as cty does.
import { compareNumbers, formatNumber, getNumberKey, type HclNumber } from "../numbers/index.js";
import { consumeBudget, consumeStringBudget } from "../support/budget.js";
import { checkKey, createSet } from "../support/long-keys.js";
import { getSortedKeys, sortStrings } from "../support/sort.js";
import { compareStrings, quoteAsGo } from "../support/strings.js";
import { BoxedValue, Unknown, type Type, type UnboxedValue } from "./model.js";
import { isPrimitiveType } from "./types.js";
import { box, enterNestedValue, getContents, getKind } from "./values.js";
import { isWhollyKnown } from "./walk.js";

const attributeOrders = /* @__PURE__ */ new WeakMap<Type, string[]>();

/** The objects in a set share one type, so their attributes are sorted only once. */
function getOrderedKeys(type: Type, unboxed: object): string[] {
  if (type.kind !== "object") return getSortedKeys(unboxed);
  let names = attributeOrders.get(type);
  if (!names) attributeOrders.set(type, (names = getSortedKeys(type.attributes)));
  consumeBudget(names.length);
  return names;
}

/** An unset attribute of a block is ordered as its zero value. */
const ZERO_ENCODINGS: Partial<Record<Type["kind"], string>> = { string: '""', number: "0", bool: "F", map: "{}" };

function encodeValue(
  type: Type,
  unboxed: UnboxedValue,
  encodeNumber: (number: HclNumber) => string,
  depth: number,
): string {
  if (unboxed instanceof BoxedValue) return encodeValue(unboxed.type, unboxed.contents, encodeNumber, depth);
  if (unboxed === null) return "~";
  if (typeof unboxed === "string") return quoteAsGo(unboxed);
  if (typeof unboxed === "boolean") return unboxed ? "T" : "F";
  if (unboxed instanceof Unknown) return unboxed.refinement.isUnset ? (ZERO_ENCODINGS[type.kind] ?? "[]") : "?";
  if (getKind(unboxed) === "number") return encodeNumber(unboxed as HclNumber);
  const childDepth = enterNestedValue(Array.isArray(unboxed) ? unboxed.length : 0, depth);
  let encoding = "";
  if (Array.isArray(unboxed)) {
    for (let index = 0; index < unboxed.length; index++) {
      const childType = "element" in type ? type.element : type.kind === "tuple" ? type.elements[index] : type;
      encoding += `${encodeValue(childType, unboxed[index], encodeNumber, childDepth)};`;
    }
    return "element" in type ? `[${encoding}]` : `<${encoding}>`;
  }
  for (const key of getOrderedKeys(type, unboxed as object)) {
    const childType = type.kind === "map" ? type.element : type.kind === "object" ? type.attributes[key] : type;
    if (type.kind === "map") encoding += `${quoteAsGo(key)}:`;
    encoding += `${encodeValue(childType, (unboxed as Record<string, UnboxedValue>)[key], encodeNumber, childDepth)};`;
  }
  return type.kind === "map" ? `{${encoding}}` : `<${encoding}>`;
}

const encodeExactly = (number: HclNumber): string => `${getNumberKey(number)}`;

function toTenDigits(number: HclNumber): string {
  const isShort = typeof number === "number" && Number.isInteger(number) && number !== 0 && Math.abs(number) < 1e10;
  return isShort ? `${number}` : formatNumber(number, "g", 10);
}

/** Returns a `Map` key that two known, unmarked values of `type` share if and only if they are equal. */
export function getEqualityKey(type: Type, unboxed: UnboxedValue): unknown {
  if (!isPrimitiveType(type)) return encodeValue(type, unboxed, encodeExactly, 0);
  return type.kind === "number" && unboxed !== null ? getNumberKey(unboxed as HclNumber) : unboxed;
}

function hasOnlyUnsetUnknowns(unboxed: UnboxedValue): boolean {
  if (unboxed instanceof Unknown) return Boolean(unboxed.refinement.isUnset);
  return isWhollyKnown(unboxed) || Object.values(getContents(unboxed) as UnboxedValue[]).every(hasOnlyUnsetUnknowns);
}

/** Whether `items` are blocks that differ in their arguments, and in which only unset attributes are unknown. */
export function areDistinctBlocks(type: Type, items: UnboxedValue[]): boolean {
  return hasOnlyUnsetUnknowns(items) && new Set(items.map((item) => getEqualityKey(type, item))).size === items.length;
}

/** Returns the distinct `items` in set order. Do not mutate the result, which may be `items` itself. */
export function createStringSet(items: (string | null)[]): (string | null)[] {
  consumeBudget(items.length);
  let sortedCount = 0;
  for (let text; sortedCount < items.length && (text = items[sortedCount]) !== null; sortedCount++) {
    if (sortedCount > 0 && compareStrings(items[sortedCount - 1]!, text) >= 0) break;
  }
  if (sortedCount === items.length) return items;
  const distinct = createSet(items);
  const hasNull = distinct.delete(null);
  const strings: (string | null)[] = sortStrings([...distinct] as string[]);
  if (hasNull) strings.push(null);
  return strings;
}

function orderPrimitives(type: Type, items: UnboxedValue[]): UnboxedValue[] {
  if (type.kind === "bool") return [false, true].filter((value) => items.includes(value));
  if (type.kind === "string") return createStringSet(items as string[]);
  if (items.every((item) => typeof item === "number")) {
    // A typed array sorts without a comparator, and orders -0 before 0.
    const sorted = new Float64Array(items).sort();
    const numbers: number[] = [];
    for (let index = 0; index < sorted.length; index++)
      if (index === 0 || !Object.is(sorted[index], sorted[index - 1])) numbers.push(sorted[index]);
    return numbers;
  }
  const distinct = new Map<unknown, HclNumber>();
  for (const number of items as HclNumber[]) {
    // 0 and -0 are equal, but Terraform retains both because their hashes differ.
    const key = getNumberKey(number);
    const hashKey = key === 0 ? toTenDigits(number) : key;
    if (!distinct.has(hashKey)) distinct.set(hashKey, number);
  }
  const minusZero = distinct.get("-0");
  return [...distinct.values()].sort(
    (a, b) => compareNumbers(a, b) || Number(Object.is(b, minusZero)) - Number(Object.is(a, minusZero)),
  );
}

/** Orders non-primitive values by their string encoding, in which numbers have ten significant digits. */
function orderStructures(type: Type, items: UnboxedValue[]): UnboxedValue[] {
  const byEncoding = new Map<string, UnboxedValue[]>();
  for (const item of items) {
    const encoding = encodeValue(type, item, toTenDigits, 0);
    consumeStringBudget(encoding.length);
    const bucket = byEncoding.get(checkKey(encoding));
    if (bucket) bucket.push(item);
    else byEncoding.set(encoding, [item]);
  }
  const ordered: UnboxedValue[] = [];
  for (const encoding of sortStrings([...byEncoding.keys()])) {
    const bucket = byEncoding.get(encoding)!;
    const seen = bucket.length > 1 && isWhollyKnown(box(type, bucket[0])) ? new Set() : undefined;
    for (const item of bucket) {
      if (!seen || seen.size < seen.add(getEqualityKey(type, item)).size) ordered.push(item);
    }
  }
  return ordered;
}

/** Returns the distinct unmarked `items` in set order: known values, then unknown values, then null. */
export function createSetElements(type: Type, items: readonly UnboxedValue[]): UnboxedValue[] {
  consumeBudget(items.length);
  const known = items.filter((item) => item !== null && !(item instanceof Unknown));
  const ordered = isPrimitiveType(type) ? orderPrimitives(type, known) : orderStructures(type, known);
  if (known.length === items.length) return ordered;
  return ordered.concat(
    items.filter((item) => item instanceof Unknown),
    items.includes(null) ? [null] : [],
  );
}
