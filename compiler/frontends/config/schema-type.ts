// The declaration type that a `bodySchema` gives the body of a configuration file.
import { getItemBounds, type AttributeSchema, type BlockSchema, type BodySchema } from "../../schema/body-schema.js";
import {
  createAnyType,
  createCollectionType,
  createObjectType,
  getOwnFlags,
  inferDataType,
  mapChildTypes,
  MARKED,
  STRING,
  type StaticType,
} from "../../types/static-type.js";
import { createUnionType, getChildType, getUnionMembers, UNCONSTRAINED } from "../../types/unions.js";
import type { DecodedSchema } from "./schema-option.js";

/** The flags of a type with no union members apply to all its children. */
const getInferredChild = (inferred: StaticType, key?: string | number): StaticType =>
  getUnionMembers(inferred) ? getChildType(inferred, key) : inferred;

/** Returns `declared`, with a possible mark wherever `inferred`, the type of the same value, has one. */
function addPossibleMarks(declared: StaticType, inferred: StaticType): StaticType {
  if (!(inferred.valueFlags & MARKED) || declared.kind === "any") return declared;
  const staticType = mapChildTypes(declared, (child, key) => addPossibleMarks(child, getInferredChild(inferred, key)));
  return getOwnFlags(inferred) & MARKED ? createAnyType(MARKED, [staticType], declared.nullable) : staticType;
}

/** `inferred` is the type that lowering found for the body. It says only which values may be sensitive. */
export function getSchemaType({ root, attributes }: DecodedSchema, inferred: StaticType): StaticType {
  const ancestors = new Set<BodySchema>();

  function getAttributeType(schema: AttributeSchema): StaticType {
    const { type, default: defaultValue } = attributes.get(schema)!;
    return inferDataType(type, schema.required ? [] : [defaultValue]);
  }

  function getBlocksType(schema: BlockSchema): StaticType {
    const { labels = [], nesting = "list" } = schema;
    const body = getBodyType(schema, nesting === "map" ? [] : labels);
    if (nesting === "map") return labels.reduce((element) => createCollectionType("record", element), body);
    if (nesting === "list") return createCollectionType("array", body);
    return { ...body, nullable: getItemBounds(schema)[0] === 0 };
  }

  function getBodyType(schema: BodySchema, labels: readonly string[]): StaticType {
    // A static type is finite, so the repetition in a recursive schema is untyped.
    if (ancestors.has(schema)) return createCollectionType("record", UNCONSTRAINED);
    ancestors.add(schema);
    const members: [string, StaticType][] = [
      ...labels.map((name): [string, StaticType] => [name, STRING]),
      ...Object.entries(schema.attributes ?? {}).map(([name, child]): [string, StaticType] => [
        name,
        getAttributeType(child),
      ]),
      ...Object.entries(schema.blocks ?? {}).map(([type, child]): [string, StaticType] => [type, getBlocksType(child)]),
    ];
    ancestors.delete(schema);
    const { additionalAttributes, additionalBlocks } = schema;
    if (!additionalAttributes && !additionalBlocks) return createObjectType(Object.fromEntries(members));
    const additional = additionalBlocks ? UNCONSTRAINED : getAttributeType(additionalAttributes!);
    return createCollectionType("record", createUnionType([additional, ...members.map(([, member]) => member)]));
  }

  return addPossibleMarks(getBodyType(root, []), inferred);
}
