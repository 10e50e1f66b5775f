import { getOwnProperty, mapRecord } from "../../runtime/support/records.js";
import type { Type } from "../../runtime/values/model.js";
import {
  createAnyType,
  createCollectionType,
  createObjectType,
  createTupleType,
  getOwnFlags,
  inferDataType,
  MARKED,
  toStaticType,
  withoutNull,
  type StaticType,
} from "./static-type.js";
import { createUnifiedType, getChildType, getUnionMembers } from "./unions.js";

function inferConvertedStructure(type: Type, sourceType: StaticType): StaticType {
  const getSourceChild = (key?: string | number): StaticType =>
    getUnionMembers(sourceType) ? getChildType(sourceType, key) : createAnyType(sourceType.valueFlags);
  if (type.kind === "tuple")
    return createTupleType(
      type.elements.map((childType, index) => inferConvertedType(childType, getSourceChild(index))),
    );
  if ("element" in type)
    return createCollectionType(
      type.kind === "map" ? "record" : "array",
      inferConvertedType(type.element, getSourceChild()),
    );
  if (type.kind !== "object") return toStaticType(type);
  const attributes = mapRecord(type.attributes, (childType, name) => {
    const createDefault = getOwnProperty(type.optional ?? {}, name);
    if (createDefault === undefined) return inferConvertedType(childType, getSourceChild(name));
    return createUnifiedType([
      withoutNull(inferConvertedType(childType, getSourceChild(name))),
      inferDataType(childType, [createDefault?.() ?? null]),
    ]);
  });
  return createObjectType(attributes);
}

/** The declaration type of `sourceType` converted to `type`. Conversion preserves nulls, unknowns and marks. */
export function inferConvertedType(type: Type, sourceType: StaticType): StaticType {
  if (type.kind === "any") return createUnifiedType([sourceType]);
  const structure = inferConvertedStructure(type, sourceType);
  // A set takes over the marks of its elements.
  const valueFlags = getOwnFlags(sourceType) | (type.kind === "set" ? sourceType.valueFlags & MARKED : 0);
  return {
    ...createAnyType(valueFlags | structure.valueFlags, [structure], sourceType.nullable),
    nestedOnlyFlags: ~valueFlags,
  };
}
