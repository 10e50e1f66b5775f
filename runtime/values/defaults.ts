import { getOwnProperty, mapRecord, setOwnProperty } from "../support/records.js";
import { ConversionFailure, convertToUnifiedType, createCollection } from "./convert.js";
import { BoxedValue, Marked, Unknown, type CollectionType, type Type, type Value } from "./model.js";
import { getNestedTypes, isMappingKind, isSequenceKind } from "./types.js";
import { getElements, getEntries, getKind, isNull, withMarks } from "./values.js";

export function hasDefaults(type: Type): boolean {
  return (
    (type.kind === "object" && Object.values(type.optional ?? {}).some(Boolean)) ||
    getNestedTypes(type).some(hasDefaults)
  );
}

/** Inserts the defaults of the `optional` attributes of `type`, wherever the structure of `value` matches it. */
export function applyDefaults(value: Value, type: Type): Value {
  if (value instanceof Marked) return withMarks(applyDefaults(value.value, type), value.marks);
  if (value instanceof Unknown || isNull(value) || !hasDefaults(type)) return value;
  const applyToChild = (item: Value, key: string | number): Value => {
    const childType =
      type.kind === "object"
        ? getOwnProperty(type.attributes, `${key}`)
        : type.kind === "tuple"
          ? type.elements[key as number]
          : getNestedTypes(type)[0];
    return childType ? applyDefaults(item, childType) : item;
  };

  let result: Value[] | Record<string, Value>;
  if (isSequenceKind(getKind(value))) result = getElements(value).map(applyToChild);
  else if (isMappingKind(getKind(value))) {
    result = mapRecord(getEntries(value), applyToChild);
    for (const [name, createDefault] of Object.entries((type.kind === "object" && type.optional) || {})) {
      if (createDefault && isNull(getOwnProperty(result, name) ?? null))
        setOwnProperty(result, name, applyToChild(createDefault(), name));
    }
  } else return value;
  if (!(value instanceof BoxedValue)) return result;

  // The result is a collection if the element types still unify, and otherwise a tuple or object.
  const items = Object.values(result);
  if (items.length === 0) return value;
  const unified = convertToUnifiedType(items);
  if (unified instanceof ConversionFailure) return result;
  const keys = Array.isArray(result) ? undefined : Object.keys(result);
  return createCollection((value.type as CollectionType).kind, unified.type, unified.values, keys);
}
