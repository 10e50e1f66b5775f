import { toHostValue } from "../../runtime/host/output.js";
import type { JsonSchema, JsonType } from "../../runtime/module/description.js";
import { getOwnProperty, mapRecord } from "../../runtime/support/records.js";
import type { ObjectType, Type, Value } from "../../runtime/values/model.js";
import type { StaticType } from "../types/static-type.js";
import { getChildType } from "../types/unions.js";
import { applyConstraints, ELEMENT, isValidDefault, type Constraints } from "./keywords.js";

export type { JsonSchema };

function isJson(value: unknown): boolean {
  if (typeof value === "object") return value === null || Object.values(value).every(isJson);
  return typeof value === "number" ? Number.isFinite(value) : typeof value !== "bigint";
}

/** Omits a default that JSON cannot represent, so that the schema is always serializable. */
function createDefaultKeyword(value: Value | undefined): JsonSchema {
  const data = value === undefined ? undefined : toHostValue(value);
  return data !== undefined && isJson(data) ? { default: data } : {};
}

function createObjectSchema(
  { attributes, optional = {} }: ObjectType,
  staticType: StaticType,
  redactsDefaults: boolean,
  constraints: Constraints | undefined,
): JsonSchema {
  const getDefault = (name: string): Value | undefined => getOwnProperty(optional, name)?.();
  const mayBeOmitted = (name: string): boolean =>
    Object.hasOwn(optional, name) &&
    isValidDefault(getDefault(name) ?? null, attributes[name], constraints?.children.get(name));
  return {
    type: "object",
    properties: mapRecord(attributes, (childType, name) =>
      createJsonSchema(
        childType,
        getChildType(staticType, name),
        getDefault(name),
        redactsDefaults,
        constraints?.children.get(name),
      ),
    ),
    required: Object.keys(attributes).filter((name) => !mayBeOmitted(name)),
  };
}

function createNonNullSchema(
  type: Type,
  staticType: StaticType,
  redactsDefaults: boolean,
  constraints: Constraints | undefined,
): JsonSchema {
  const createChildSchema = (childType: Type, index?: number): JsonSchema =>
    createJsonSchema(
      childType,
      getChildType(staticType, index),
      undefined,
      redactsDefaults,
      constraints?.children.get(ELEMENT),
    );
  switch (type.kind) {
    case "any":
      return {};
    case "object":
      return createObjectSchema(type, staticType, redactsDefaults, constraints);
    case "map":
      return { type: "object", additionalProperties: createChildSchema(type.element) };
    case "list":
    case "set":
      return {
        type: "array",
        items: createChildSchema(type.element),
        ...(type.kind === "set" && { uniqueItems: true }),
      };
    case "tuple": {
      const { length } = type.elements;
      const items = length > 0 && { items: type.elements.map(createChildSchema) };
      return { type: "array", ...items, minItems: length, maxItems: length };
    }
    default:
      return { type: type.kind === "bool" ? "boolean" : type.kind };
  }
}

/** `staticType` says where null is declared. With `redactsDefaults`, the schema has no defaults. */
export function createJsonSchema(
  type: Type,
  staticType: StaticType,
  defaultValue: Value | undefined,
  redactsDefaults: boolean,
  constraints: Constraints | undefined,
): JsonSchema {
  const schema = createNonNullSchema(type, staticType, redactsDefaults, constraints);
  const isNullable = staticType.nullable === true && !constraints?.rejectsNull;
  if (schema.type && isNullable) schema.type = [schema.type as JsonType, "null"];
  if (constraints) applyConstraints(schema, constraints, isNullable);
  const hasDefault = !redactsDefaults && isValidDefault(defaultValue, type, constraints);
  return { ...schema, ...(hasDefault && createDefaultKeyword(defaultValue)) };
}
