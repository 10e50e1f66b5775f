// The types of schemas: cty's JSON notation, and the type that a block implies.
import { getOwnProperty, mapRecord, setOwnProperty } from "../../../runtime/support/records.js";
import type { ObjectType, Type } from "../../../runtime/values/model.js";
import { anyType, boolType, hasAny, numberType, objectOf, stringType, tupleOf } from "../../../runtime/values/types.js";
import type { BlockSchema, NestedBlockSchema } from "./model.js";

export type TypeJson =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | ["list" | "set" | "map", TypeJson]
  | ["tuple", TypeJson[]]
  | ["object", Record<string, TypeJson>, string[]?];

export function decodeType(json: TypeJson): Type {
  if (json === "string") return stringType;
  if (json === "number") return numberType;
  if (json === "bool") return boolType;
  if (json === "dynamic") return anyType;
  switch (json?.[0]) {
    case "list":
    case "set":
    case "map":
      return { kind: json[0], element: decodeType(json[1]) };
    case "tuple":
      return tupleOf(json[1].map(decodeType));
    case "object":
      return objectOf(
        mapRecord(json[1], decodeType),
        json[2] && Object.fromEntries(json[2].map((name) => [name, null])),
      );
    default:
      throw new TypeError(`${JSON.stringify(json)} is not a type.`);
  }
}

export function encodeType(type: Type): TypeJson {
  if ("element" in type) return [type.kind, encodeType(type.element)];
  if (type.kind === "tuple") return ["tuple", type.elements.map(encodeType)];
  if (type.kind !== "object") return type.kind === "any" ? "dynamic" : type.kind;
  const attributes = mapRecord(type.attributes, encodeType);
  return type.optional ? ["object", attributes, Object.keys(type.optional)] : ["object", attributes];
}

/** By `attributes`, which identical blocks share: expanded, some AWS resources have thousands of blocks. */
const blockTypes = new WeakMap<BlockSchema["attributes"], ObjectType>();

/** The type of the object that one block decodes to. */
export function getBlockType(block: BlockSchema): ObjectType {
  return blockTypes.getOrInsertComputed(block.attributes, () => {
    const attributes = mapRecord(block.attributes, ({ type }) => type);
    for (const [name, nested] of Object.entries(block.blocks)) {
      const type = getNestedType(nested);
      // Blocks with dynamic attributes may differ in type, so they form a tuple or an object.
      setOwnProperty(attributes, name, (type.kind === "list" || type.kind === "map") && hasAny(type) ? anyType : type);
    }
    return objectOf(attributes);
  });
}

/** The type of a nested attribute: an object, or a collection of objects. */
export function getNestedType(nested: NestedBlockSchema): Type {
  const element = getBlockType(nested);
  return nested.nesting === "single" || nested.nesting === "group" ? element : { kind: nested.nesting, element };
}

const objectSchemas = new WeakMap<Type, NestedBlockSchema>();

/** Describes a list or set of objects as blocks, since Terraform accepts block syntax for such an attribute. */
export function getObjectSchema(type: Type): NestedBlockSchema | undefined {
  if ((type.kind !== "list" && type.kind !== "set") || type.element.kind !== "object") return undefined;
  const { kind: nesting, element } = type;
  const flags = { required: false, optional: true, computed: false, sensitive: false, writeOnly: false };
  return objectSchemas.getOrInsertComputed(type, () => {
    const attributes = mapRecord(element.attributes, (attributeType) => ({ type: attributeType, ...flags }));
    return { attributes, blocks: {}, nesting, minItems: 0, maxItems: 0 };
  });
}

/** Returns the schema of the blocks of type `name` in `parent`, or undefined if it accepts none. */
export function getNestedBlockSchema(parent: BlockSchema, name: string): NestedBlockSchema | undefined {
  const attribute = getOwnProperty(parent.attributes, name);
  if (!attribute) return getOwnProperty(parent.blocks, name);
  return attribute.nested ? undefined : getObjectSchema(attribute.type);
}
