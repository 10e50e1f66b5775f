// Converts the selected result of a conditional. Terraform converts a tuple to a list, or an object to a map, in two
// steps: to a collection of its unified element type, then to the result type. But it applies the second step to the
// original value, which has two consequences:
// - Elements that the second step does not convert keep their different types, and the conditional fails.
// - A null or unknown child passes both steps, even if its type is not directly convertible to the result type.
import { getOwnProperty, isRecord, mapRecord } from "../support/records.js";
import {
  ConversionFailure,
  convert,
  convertNullOrUnknown,
  convertToUnifiedType,
  createCollection,
  getSharedType,
} from "../values/convert.js";
import { Unknown, type CollectionType, type Type, type Value } from "../values/model.js";
import { anyType, getNestedTypes, hasAny, isSameType } from "../values/types.js";
import { unifyTypes } from "../values/unify.js";
import {
  getContents,
  getElements,
  getEntries,
  getKind,
  getMarks,
  getType,
  isNull,
  unmark,
  withMarks,
} from "../values/values.js";

function findChildType(type: Type, key: string): Type | undefined {
  if (type.kind === "tuple") return type.elements[Number(key)];
  return type.kind === "object" ? getOwnProperty(type.attributes, key) : getNestedTypes(type)[0];
}

const hasDynamicChild = (value: Value): boolean => getNestedTypes(getType(value)).some(hasAny);

/** Applies the conversion from `assumed` to `expected` to `input`, whose actual type may differ from `assumed`. */
function convertAssuming(input: Value, assumed: Type, expected: Type): Value | undefined {
  const converted = convertUnmarked(unmark(input), assumed, expected);
  return converted === undefined || converted instanceof ConversionFailure
    ? undefined
    : withMarks(converted, getMarks(input));
}

function convertUnmarked(value: Value, assumed: Type, expected: Type): Value | ConversionFailure | undefined {
  if (expected.kind === "any" || isSameType(assumed, expected)) return value;
  if (value instanceof Unknown || isNull(value)) return convertNullOrUnknown(value, expected);
  const contents = getContents(value);
  const hasChildren = Array.isArray(contents) || isRecord(contents);
  if (!hasChildren || assumed.kind === "any" || isSameType(getType(value), assumed)) return convert(value, expected);
  const entries = Object.entries<Value>(Array.isArray(contents) ? getElements(value) : getEntries(value));
  const keys = Array.isArray(contents) ? undefined : entries.map(([key]) => key);
  let children = entries.map(([key, child]) =>
    convertAssuming(child, findChildType(assumed, key) ?? anyType, findChildType(expected, key) ?? anyType),
  );
  if (children.includes(undefined)) return undefined;
  if (keys && expected.kind === "object") {
    const byName = new Map(keys.map((key, index) => [key, children[index]!]));
    const hasAllAttributes = Object.keys(expected.attributes).every((name) => byName.has(name));
    return hasAllAttributes ? mapRecord(expected.attributes, (_, name) => byName.get(name)!) : undefined;
  }
  if (!("element" in expected)) return children as Value[];

  const unifiesAgain = keys
    ? getNestedTypes(expected.element).length > 0 && expected.element.kind !== "tuple"
    : assumed.kind === "tuple" && expected.kind === "list";
  if (unifiesAgain && children.length > 0) {
    const unified = convertToUnifiedType(children as Value[]);
    if (unified instanceof ConversionFailure) return undefined;
    // Map elements are unified by safe conversions only, which cannot give a type to an untyped null.
    const isUnsafe = assumed.kind === "map" && (children as Value[]).some(hasDynamicChild) && !hasAny(unified.type);
    if (!isUnsafe) children = unified.values;
  }
  const element = children.length > 0 ? getSharedType(children as Value[]) : expected.element;
  return element && createCollection(expected.kind, element, children as Value[], keys);
}

/** Returns the target type of the first conversion step for `taken`, or undefined if that step has no effect. */
function getIntermediateType(taken: Value, other: Value, type: Type): CollectionType | undefined {
  if ((type.kind !== "list" && type.kind !== "map") || getKind(other) !== type.kind) return undefined;
  if (getKind(taken) !== (type.kind === "list" ? "tuple" : "object")) return undefined;
  const hasChildren = Array.isArray(taken) || isRecord(taken);
  if (hasChildren && getSharedType(Object.values(taken as Value[]))) return undefined;
  if (hasChildren && type.element === anyType) return { kind: type.kind, element: anyType };
  const element = unifyTypes(getNestedTypes(getType(taken)));
  return element && !isSameType(element, type.element) ? { kind: type.kind, element } : undefined;
}

/** Converts `taken` to `type`, the unified type of `taken` and `other`. */
export function convertConditionalResult(taken: Value, other: Value, type: Type): Value | ConversionFailure {
  const intermediateType = getIntermediateType(unmark(taken), other, type);
  if (!intermediateType) return convert(taken, type);
  const failsFirst =
    intermediateType.element.kind === "any"
      ? isSameType(intermediateType, type)
      : convert(unmark(taken), intermediateType) instanceof ConversionFailure;
  const stepwise = failsFirst ? undefined : convertAssuming(taken, intermediateType, type);
  if (stepwise === undefined) return new ConversionFailure(() => "the elements of one result differ in type");
  const direct = convert(taken, type);
  return direct instanceof ConversionFailure ? stepwise : direct;
}
