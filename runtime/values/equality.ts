import { isAtMost, numbersEqual, type HclNumber } from "../numbers/index.js";
import { getOwnProperty, hasKey } from "../support/records.js";
import { BoxedValue, Unknown, type Type, type UnboxedValue, type Value } from "./model.js";
import { boolType, getNestedTypes, hasAny, isSameType } from "./types.js";
import {
  enterNestedValue,
  getContents,
  getElements,
  getEntries,
  getKind,
  getNumberBounds,
  getType,
  isNull,
  NOT_NULL,
  withMarks,
} from "./values.js";
import { getContentFlags, HAS_UNKNOWN, isWhollyKnown, MARKS, unmarkDeep } from "./walk.js";

function areIdentical(a: UnboxedValue, b: UnboxedValue, depth: number): boolean {
  if (a === b) return true;
  const kind = getKind(a);
  if (kind !== getKind(b)) return false;
  if (kind === "number" && !(a instanceof BoxedValue) && !(b instanceof BoxedValue))
    return numbersEqual(a as HclNumber, b as HclNumber);
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (a instanceof BoxedValue || b instanceof BoxedValue) {
    return (
      a instanceof BoxedValue &&
      b instanceof BoxedValue &&
      isSameType(a.type, b.type) &&
      areIdentical(a.contents, b.contents, depth)
    );
  }
  if (Array.isArray(a)) {
    if (a.length !== (b as UnboxedValue[]).length) return false;
    const childDepth = enterNestedValue(a.length, depth);
    return a.every((item, index) => areIdentical(item, (b as UnboxedValue[])[index], childDepth));
  }
  const keys = Object.keys(a);
  const childDepth = enterNestedValue(keys.length, depth);
  if (keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => {
    const other = getOwnProperty(b as Record<string, UnboxedValue>, key);
    return other !== undefined && areIdentical((a as Record<string, UnboxedValue>)[key], other, childDepth);
  });
}

/** `==` for wholly known, unmarked values. Top-level nulls are equal regardless of type. */
export function areEqual(a: Value, b: Value): boolean {
  // `areIdentical` handles these too, but only the separate type tests let V8 specialize the comparison.
  if (typeof a === "number" ? typeof b === "number" : typeof a === "string" && typeof b === "string") return a === b;
  return areIdentical(a, b, 0) || (isNull(a) && isNull(b));
}

/** Whether `type` matches `constraint`, in which `any` is a wildcard. */
function conformsTo(type: Type, constraint: Type): boolean {
  if (constraint.kind === "any") return true;
  const [childTypes, childConstraints] = [getNestedTypes(type), getNestedTypes(constraint)];
  if (type.kind !== constraint.kind || childTypes.length !== childConstraints.length) return false;
  if (type.kind !== "object" || constraint.kind !== "object")
    return childTypes.every((childType, index) => conformsTo(childType, childConstraints[index]));
  return Object.entries(type.attributes).every(([name, childType]) => {
    const other = getOwnProperty(constraint.attributes, name);
    return other !== undefined && conformsTo(childType, other);
  });
}

function mayEqual(unknown: Unknown, known: Value): boolean {
  const { type, refinement } = unknown;
  if (isNull(known)) return !refinement.notNull;
  if (!conformsTo(getType(known), type)) return false;
  if (typeof known === "string") return known.startsWith(refinement.prefix ?? "");
  if (getKind(known) === "number") {
    const [lowerBound, upperBound] = getNumberBounds(unknown);
    return isAtMost(lowerBound, known as HclNumber) && isAtMost(known as HclNumber, upperBound);
  }
  if (!(known instanceof BoxedValue) || (!isWhollyKnown(known) && type.kind === "set")) return true;
  const size = Object.keys(known.contents!).length;
  return size >= (refinement.minLength ?? -Infinity) && size <= (refinement.maxLength ?? Infinity);
}

function hasUnknownType(value: Value): boolean {
  if (value instanceof Unknown) return hasAny(value.type);
  const contents = getContents(value);
  return !isWhollyKnown(value) && Object.values(contents as Record<string, UnboxedValue>).some(hasUnknownType);
}

/** `==` for unmarked values. Returns undefined if the result depends on an unknown value. */
export function areEqualIfKnown(a: Value, b: Value): boolean | undefined {
  if (a instanceof Unknown) return b instanceof Unknown || mayEqual(a, b) ? undefined : false;
  if (b instanceof Unknown) return areEqualIfKnown(b, a);
  if (isNull(a) || isNull(b) || (isWhollyKnown(a) && isWhollyKnown(b))) return areEqual(a, b);
  const [typeA, typeB] = [getType(a), getType(b)];
  if (hasUnknownType(a) || hasUnknownType(b))
    return conformsTo(typeA, typeB) || conformsTo(typeB, typeA) ? undefined : false;
  if (!isSameType(typeA, typeB)) return false;
  if (typeA.kind === "set")
    return [a, b].some((set) => getElements(set).some((item) => item instanceof Unknown)) ? undefined : false;
  const getChildren = typeA.kind === "map" || typeA.kind === "object" ? getEntries : getElements;
  const [left, right] = [getChildren(a), getChildren(b)] as Record<string, Value>[];
  if (Object.keys(left).length !== Object.keys(right).length) return false;
  for (const key of Object.keys(left)) {
    const result = hasKey(right, key) && areEqualIfKnown(left[key], right[key]);
    if (result !== true) return result;
  }
  return true;
}

/** `==` for any values. */
export function evaluateEquals(a: Value, b: Value): Value {
  const flags = getContentFlags(a) | getContentFlags(b);
  if (flags === 0) return areEqual(a, b);
  const [left, right] = flags & MARKS ? [unmarkDeep(a), unmarkDeep(b)] : [a, b];
  const result = flags & HAS_UNKNOWN ? areEqualIfKnown(left, right) : areEqual(left, right);
  return withMarks(result ?? new Unknown(boolType, NOT_NULL), flags & MARKS);
}
