// Basic operations on values: marks, type inspection, boxing and element access.
import { ArbitraryPrecisionNumber, type HclNumber } from "../numbers/hcl-number.js";
import { consumeBudget, createLimitError } from "../support/budget.js";
import { evaluationState } from "../support/evaluation-state.js";
import { mapRecord, updateArray, updateRecord } from "../support/records.js";
import {
  BoxedValue,
  Marked,
  Unknown,
  type CollectionType,
  type ObjectType,
  type Refinement,
  type TupleType,
  type Type,
  type UnboxedValue,
  type Value,
} from "./model.js";
import { anyType, boolType, isPrimitiveType, numberType, objectOf, stringType, tupleOf } from "./types.js";

/** Creates an unknown value, or a known collection of unknown elements if `refinement` fixes its length. */
export function createRefinedUnknown(type: Type, refinement: Refinement): Value {
  const { notNull, minLength, maxLength } = refinement;
  const maxExpandableLength = type.kind === "list" ? Infinity : Number(type.kind === "set");
  if (
    !notNull ||
    !("element" in type) ||
    maxLength === undefined ||
    maxLength !== (minLength ?? 0) ||
    maxLength > maxExpandableLength
  )
    return new Unknown(type, refinement);
  consumeBudget(maxLength);
  return new BoxedValue(type, type.kind === "map" ? {} : Array(maxLength).fill(new Unknown(type.element)));
}

/** Returns the inclusive lower and upper bounds of a known or unknown number. */
export function getNumberBounds(number: Value): [HclNumber, HclNumber] {
  if (!(number instanceof Unknown)) return [number as HclNumber, number as HclNumber];
  return [number.refinement.lowerBound ?? -Infinity, number.refinement.upperBound ?? Infinity];
}

export const SENSITIVE = 1;
export const EPHEMERAL = 2;
/** Presumed sensitive from an attribute's name. It is not printed, but causes none of the errors that `SENSITIVE` does. */
export const REDACTED = 4;

export const DYNAMIC: Unknown = /* @__PURE__ */ new Unknown(anyType);
export const NOT_NULL: Refinement = { notNull: true };

export function getMarks(value: Value): number {
  return value instanceof Marked ? value.marks : 0;
}

export function unmark(value: Value): Value {
  return value instanceof Marked ? value.value : value;
}

export function withMarks(value: Value, marks: number): Value {
  return marks === 0 ? value : new Marked(unmark(value), marks | getMarks(value));
}

export function isNull(value: Value): boolean {
  if (value instanceof Marked) value = value.value;
  return value === null || (value instanceof BoxedValue && value.contents === null);
}

/** Returns `getType(value).kind` in constant time. */
export function getKind(value: Value): Type["kind"] {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  if (typeof value !== "object") return "number";
  if (value === null) return "any";
  if (Array.isArray(value)) return "tuple";
  if (value instanceof BoxedValue || value instanceof Unknown) return value.type.kind;
  if (value instanceof Marked) return getKind(value.value);
  return value instanceof ArbitraryPrecisionNumber ? "number" : "object";
}

/**
 * Consumes budget for `size` children, checks `depth` and returns `depth + 1`. Children may be shared, so a traversal
 * can be exponential in the value's memory size.
 */
export function enterNestedValue(size: number, depth: number): number {
  consumeBudget(size + 1);
  if (depth >= evaluationState.limits.dataDepth) throw createLimitError("dataDepth");
  return depth + 1;
}

/** The cost of constructing a tuple or object type. */
const STRUCTURAL_TYPE_COST = 5;

export function getType(value: Value, depth = 0): Type {
  if (typeof value === "string") return stringType;
  if (typeof value === "boolean") return boolType;
  if (typeof value !== "object" || value instanceof ArbitraryPrecisionNumber) return numberType;
  if (value === null) return anyType;
  if (value instanceof BoxedValue || value instanceof Unknown) return value.type;
  if (value instanceof Marked) return getType(value.value, depth);
  if (Array.isArray(value)) {
    const childDepth = enterNestedValue(value.length + STRUCTURAL_TYPE_COST, depth);
    return tupleOf(value.map((item) => getType(item, childDepth)));
  }
  consumeBudget(STRUCTURAL_TYPE_COST);
  return objectOf(mapRecord(value, (item) => getType(item, enterNestedValue(1, depth))));
}

/** Converts `unboxed`, of type `type`, to a `Value`. A collection is wrapped in constant time. */
export function box(type: Type, unboxed: UnboxedValue): Value {
  if (type.kind === "any") return unboxed;
  if (unboxed === null) return new BoxedValue(type, null);
  if (
    typeof unboxed !== "object" ||
    unboxed instanceof Unknown ||
    unboxed instanceof Marked ||
    unboxed instanceof ArbitraryPrecisionNumber
  )
    return unboxed;
  return type.kind === "tuple" || type.kind === "object"
    ? boxChildren(type, unboxed)
    : new BoxedValue(type, unboxed as BoxedValue["contents"]);
}

/** For an array whose elements have primitive types: whether boxing leaves it unchanged. Only a null needs a wrapper. */
export function isPrimitiveArrayBoxed(value: UnboxedValue): boolean {
  return Array.isArray(value) && !value.includes(null);
}

/** Separate from `box`, because a function that contains a closure allocates a context on every call. */
function boxChildren(type: TupleType | ObjectType, unboxed: UnboxedValue): Value {
  return type.kind === "tuple"
    ? updateArray(unboxed as UnboxedValue[], (item, index) => box(type.elements[index], item))
    : updateRecord(unboxed as Record<string, UnboxedValue>, (item, name) => box(type.attributes[name], item));
}

/** The inverse of `box`. `value` must be of `type`, or an untyped null or unknown value. */
export function unbox(type: Type, value: Value): UnboxedValue {
  if (typeof value !== "object" || value === null || type.kind === "any") return value;
  if (value instanceof BoxedValue) return value.contents;
  if (value instanceof Unknown) return value.type.kind === "any" ? new Unknown(type, value.refinement) : value;
  if (value instanceof Marked) return value;
  if (type.kind === "tuple") return updateArray(value as Value[], (item, index) => unbox(type.elements[index], item));
  if (type.kind !== "object") return value;
  return updateRecord(value as Record<string, Value>, (item, name) => unbox(type.attributes[name], item));
}

export function getElementType(collection: BoxedValue): Type {
  return (collection.type as CollectionType).element;
}

/**
 * Returns the elements of a known, unmarked, non-null tuple, list or set. Do not mutate the result, which may be
 * shared.
 */
export function getElements(sequence: Value): Value[] {
  if (!(sequence instanceof BoxedValue)) return sequence as Value[];
  const type = getElementType(sequence);
  // Fast path for a long list of primitive tuples, such as the result of `setproduct`.
  const hasPrimitiveTuples = type.kind === "tuple" && type.elements.every(isPrimitiveType);
  return updateArray(sequence.contents as UnboxedValue[], (item) =>
    hasPrimitiveTuples && isPrimitiveArrayBoxed(item) ? item : box(type, item),
  );
}

/** Returns the entries of a known, unmarked, non-null object or map. Do not mutate the result, which may be shared. */
export function getEntries(mapping: Value): Record<string, Value> {
  if (!(mapping instanceof BoxedValue)) return mapping as Record<string, Value>;
  const type = getElementType(mapping);
  return updateRecord(mapping.contents as Record<string, UnboxedValue>, (item) => box(type, item));
}

/** Returns the contents of a `BoxedValue`, whose children are unboxed, or any other `value` unchanged. */
export function getContents(value: Value): UnboxedValue {
  return value instanceof BoxedValue ? value.contents : value;
}
