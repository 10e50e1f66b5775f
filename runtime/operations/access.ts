// Attribute access (`target.name`) and indexing (`target[key]`).
import { INVALID_INDEX } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { decodeShallow, getNormalizedProperty } from "../host/decode-shallow.js";
import { getElement } from "../host/guards.js";
import { getOwnProperty, isRecord } from "../support/records.js";
import { getBlockAttribute, getUnlistedAttribute } from "../values/blocks.js";
import { BoxedValue, Marked, Unknown, type Type, type UnboxedValue, type Value } from "../values/model.js";
import { anyType, schemaAttributeType } from "../values/types.js";
import { box, DYNAMIC, getElementType, getKind, getMarks, isNull, unmark, withMarks } from "../values/values.js";
import { convertToNumberPreservingMarks, convertToString, convertToStringPreservingMarks } from "./coerce.js";
import {
  createInvalidIndexFailure,
  createMissingAttributeFailure,
  createMissingMapElementFailure,
  getAttributeHint,
} from "./failures.js";

const createUnknownChild = (type: Type): Unknown => (type === anyType ? DYNAMIC : new Unknown(type));

function getAttributeOfUnknown(target: Unknown, name: string, displayName?: string): Value | undefined {
  const { type } = target;
  if (type.kind === "any") return type.schema ? getBlockAttribute(target, name, displayName) : DYNAMIC;
  const child =
    type.kind === "map" ? type.element : type.kind === "object" ? getOwnProperty(type.attributes, name) : undefined;
  if (child) return createUnknownChild(child);
  return type.kind === "object" && type.isOpen ? new Unknown(schemaAttributeType) : undefined;
}

/** Returns `child`, after recording the read if it is an attribute that a provider computes. */
function recordRead(child: Value): Value {
  const value = unmark(child);
  if (value instanceof Unknown) value.refinement.onRead?.();
  return child;
}

/**
 * Adds a hint based on the type of `target`. It is separate from `createMissingAttributeFailure`, which is in every
 * bundle.
 */
function createHintedAttributeFailure(target: Value, name: string): EvaluationFailure {
  const failure = createMissingAttributeFailure(target, name);
  if (!(target instanceof Unknown || target instanceof BoxedValue) || isNull(target)) return failure;
  const { type } = target;
  const hintTarget = type.kind === "object" ? type.attributes : /list|set|tuple/.test(type.kind) && [];
  return new EvaluationFailure(failure.errorKind, () => failure.detail + getAttributeHint(hintTarget, name));
}

export function getAttribute(target: Value, name: string): Value | EvaluationFailure {
  if (target instanceof Marked) {
    const value = getAttribute(target.value, name);
    return value instanceof EvaluationFailure
      ? new EvaluationFailure(value.errorKind, createMissingAttributeFailure(target, name).reason)
      : withMarks(value, target.marks);
  }
  if (target instanceof Unknown) {
    const child = getAttributeOfUnknown(target, name, name);
    return child === undefined ? createHintedAttributeFailure(target, name) : child;
  }
  if (target instanceof BoxedValue && target.type.kind === "map" && target.contents) {
    const unboxed = getOwnProperty(target.contents as Record<string, UnboxedValue>, name);
    return unboxed === undefined
      ? createMissingMapElementFailure(target.contents, name)
      : box(target.type.element, unboxed);
  }
  const value = isRecord<Value>(target) ? getOwnProperty(target, name) : undefined;
  if (value !== undefined) return recordRead(value);
  return getUnlistedAttribute(target, name) ?? createHintedAttributeFailure(target, name);
}

/**
 * Parses an index. An invalid one yields a negative number or a non-integer. Unlike `parseNumber`, it adds no 512-bit
 * arithmetic to a bundle.
 */
function parseIndex(text: string): number {
  const [, digits, base, exponent = 0] = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([ep])([+-]?\d+))?$/i.exec(text) ?? [];
  // A double would round a longer fraction to an integer.
  if (!digits || /[1-9][\d.]{15,}?[1-9]/.test(digits.slice(0, 200))) return -1;
  return /p/i.test(base) ? +digits * 2 ** +exponent : +text;
}

/**
 * Returns the element of an array or plain object, which may be host input, or undefined. `key` is known and unmarked.
 */
export function findElement(target: unknown, key: Value): unknown {
  if (Array.isArray(target) && typeof key === "number") return getElement(target, key);
  const stringKey = convertToString(key, INVALID_INDEX);
  if (stringKey instanceof EvaluationFailure) return undefined;
  return Array.isArray(target)
    ? getElement(target, parseIndex(stringKey))
    : isRecord(target)
      ? getNormalizedProperty(target, stringKey)
      : undefined;
}

/**
 * Whether `key` is within the bounds of `input`, a host array or `Set`. An undefined element there is an input error.
 */
export function isIndexInBounds(input: unknown, key: Value): boolean {
  const items = decodeShallow(input);
  if (!Array.isArray(items)) return false;
  const stringKey = convertToString(key, INVALID_INDEX);
  const index = typeof stringKey === "string" ? parseIndex(stringKey) : -1;
  return index >>> 0 === index && index < items.length;
}

function indexWithUnknown(target: Value, key: Value): Value | undefined {
  const kind = getKind(target);
  if (target instanceof Unknown && kind === "any") {
    return typeof key === "string"
      ? getAttributeOfUnknown(target, key)
      : createUnknownChild(target.type === anyType ? anyType : schemaAttributeType);
  }
  if (key instanceof Unknown && key.type === anyType) return DYNAMIC;
  const convert =
    kind === "list" || kind === "tuple"
      ? convertToNumberPreservingMarks
      : kind === "map" || kind === "object"
        ? convertToStringPreservingMarks
        : undefined;
  const converted = convert?.(key, INVALID_INDEX);
  if (converted === undefined || converted instanceof EvaluationFailure) return undefined;
  if (kind === "list" || kind === "map") return createUnknownChild(getElementType(target as BoxedValue));
  if (converted instanceof Unknown) return DYNAMIC;
  const { type } = target as Unknown;
  const child = findElement(
    type.kind === "tuple" ? type.elements : type.kind === "object" && type.attributes,
    converted,
  );
  return child === undefined ? undefined : createUnknownChild(child as Type);
}

export function getIndexedValue(target: Value, key: Value): Value | EvaluationFailure {
  if (target instanceof Marked || key instanceof Marked) {
    const value = getIndexedValue(unmark(target), unmark(key));
    if (value instanceof EvaluationFailure)
      return new EvaluationFailure(value.errorKind, createInvalidIndexFailure(target, key).reason);
    // Terraform drops the marks of `key` if `target` is an object, or if the element's existence is unknown.
    const keepsKeyMarks =
      getKind(target) !== "object" &&
      !(unmark(key) instanceof Unknown) &&
      (!(unmark(target) instanceof Unknown) || getKind(target) === "tuple");
    return withMarks(value, getMarks(target) | (keepsKeyMarks ? getMarks(key) : 0));
  }
  if (isNull(target) || isNull(key)) return createInvalidIndexFailure(target, key);
  if (getKind(target) === "set" && !(key instanceof Unknown))
    return new EvaluationFailure(
      INVALID_INDEX,
      "The elements of a set have no index or key. Use tolist, contains or a for expression.",
    );
  if (target instanceof Unknown || key instanceof Unknown) {
    const child = indexWithUnknown(target, key);
    return child === undefined ? createInvalidIndexFailure(target, key) : child;
  }
  const isIndexable = target instanceof BoxedValue && target.type.kind !== "set";
  const container = isIndexable ? target.contents : target;
  const element = findElement(container, key) as UnboxedValue | undefined;
  if (element === undefined) return getUnlistedAttribute(container) ?? createInvalidIndexFailure(container, key);
  return isIndexable ? box(getElementType(target), element) : recordRead(element);
}
