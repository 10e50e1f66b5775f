// Validates the `bodySchema` option, and decodes its types and defaults.
import { createConvertingDecoder } from "../../../runtime/host/decode-converting.js";
import { decodeAny } from "../../../runtime/host/decode-deep.js";
import { InputTypeError } from "../../../runtime/host/input-error.js";
import { formatPathStep, quoteString } from "../../../runtime/support/message-format.js";
import { isRecord } from "../../../runtime/support/records.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { describeInput } from "../../../runtime/values/describe.js";
import type { Type, Value } from "../../../runtime/values/model.js";
import { anyType } from "../../../runtime/values/types.js";
import { createBodySchemaError } from "../../diagnostics/messages/config.js";
import type { CompileBudget } from "../../evaluate/budget.js";
import { parseConstraint } from "../../evaluate/fold-constant.js";
import type { AttributeSchema, BlockSchema, BodySchema } from "../../schema/body-schema.js";

export interface TypedAttribute {
  readonly type: Type;
  /** Converted to `type`. Null if there is none. */
  readonly default: Value;
}

export interface DecodedSchema {
  readonly root: BodySchema;
  /** Has every attribute of `root`, at any depth. */
  readonly attributes: ReadonlyMap<AttributeSchema, TypedAttribute>;
}

type Check = readonly [expected: string, isValid: (value: unknown) => boolean];

const OBJECT: Check = ["a plain object", isRecord];
const BOOLEAN: Check = ["a boolean", (value) => typeof value === "boolean"];
const COUNT: Check = ["a non-negative integer", (value) => Number.isSafeInteger(value) && (value as number) >= 0];

const ATTRIBUTE_FIELDS: Record<string, Check> = {
  type: ['a string, such as "list(string)"', (value) => typeof value === "string"],
  required: BOOLEAN,
  default: ["a value", () => true],
};
const BODY_FIELDS = { attributes: OBJECT, blocks: OBJECT, additionalAttributes: OBJECT, additionalBlocks: OBJECT };
const BLOCK_FIELDS: Record<string, Check> = {
  ...BODY_FIELDS,
  labels: ["an array of strings", (value) => Array.isArray(value) && value.every((name) => typeof name === "string")],
  nesting: ['"single", "list" or "map"', (value) => value === "single" || value === "list" || value === "map"],
  required: BOOLEAN,
  minItems: COUNT,
  maxItems: COUNT,
};

function checkValue(path: string, value: unknown, [expected, isValid]: Check): void {
  if (isValid(value)) return;
  const actual = typeof value === "string" ? quoteString(value) : describeInput(value);
  throw createBodySchemaError(path, `must be ${expected}; received ${actual}`);
}

function checkFields(path: string, schema: object, fields: Record<string, Check>): void {
  checkValue(path, schema, OBJECT);
  for (const [name, value] of Object.entries(schema)) {
    if (!Object.hasOwn(fields, name)) {
      const names = Object.keys(fields);
      const advice = formatSuggestion(name, names) || ` The properties are ${names.join(", ")}.`;
      throw createBodySchemaError(path, `has no property ${quoteString(name)}`, advice);
    }
    if (value !== undefined) checkValue(`${path}.${name}`, value, fields[name]);
  }
}

function checkBlock(path: string, schema: BlockSchema): void {
  checkFields(path, schema, BLOCK_FIELDS);
  const { labels = [], nesting, attributes = {}, blocks = {} } = schema;
  if (nesting === "map" && labels.length === 0)
    throw createBodySchemaError(path, 'has the nesting "map", which requires at least one label');
  // With the other nestings, labels become properties of the body.
  const names = [...(nesting === "map" ? [] : labels), ...Object.keys(attributes), ...Object.keys(blocks)];
  checkUnique(path, names);
}

function checkUnique(path: string, names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name))
      throw createBodySchemaError(path, `has more than one label, attribute or block named ${quoteString(name)}`);
    seen.add(name);
  }
}

function decodeAttribute(path: string, schema: AttributeSchema, budget: CompileBudget): TypedAttribute {
  checkFields(path, schema, ATTRIBUTE_FIELDS);
  const type = schema.type === undefined ? anyType : parseConstraint(path, schema.type as string, budget);
  if (schema.default === undefined || schema.default === null) return { type, default: null };
  if (schema.required) throw createBodySchemaError(path, "is required, so it must not have a default");
  try {
    // The copy keeps a result from aliasing the caller's schema.
    decodeAny(schema.default);
    return { type, default: createConvertingDecoder(type)(structuredClone(schema.default)) };
  } catch (thrown) {
    if (!(thrown instanceof InputTypeError)) throw thrown;
    throw createBodySchemaError(`${path}.default${thrown.path}`, `is not convertible to its type: ${thrown.reason}`);
  }
}

/** A schema may contain itself, to describe blocks that nest to any depth. */
export function decodeBodySchema(root: BodySchema, budget: CompileBudget): DecodedSchema {
  const attributes = new Map<AttributeSchema, TypedAttribute>();
  const addAttribute = (path: string, schema: AttributeSchema): unknown =>
    attributes.getOrInsertComputed(schema, () => decodeAttribute(path, schema, budget));
  checkFields("bodySchema", root, BODY_FIELDS);
  checkUnique("bodySchema", [...Object.keys(root.attributes ?? {}), ...Object.keys(root.blocks ?? {})]);
  // Iteration also visits the bodies that it adds.
  const paths = new Map([[root, "bodySchema"]]);
  for (const [body, path] of paths) {
    for (const [name, schema] of Object.entries(body.attributes ?? {}))
      addAttribute(`${path}.attributes${formatPathStep(name)}`, schema);
    if (body.additionalAttributes) addAttribute(`${path}.additionalAttributes`, body.additionalAttributes);
    for (const [type, schema] of Object.entries(body.blocks ?? {}))
      checkBlock(paths.getOrInsert(schema, `${path}.blocks${formatPathStep(type)}`), schema);
    if (body.additionalBlocks && !paths.has(body.additionalBlocks))
      checkFields(
        paths.getOrInsert(body.additionalBlocks, `${path}.additionalBlocks`),
        body.additionalBlocks,
        BODY_FIELDS,
      );
  }
  return { root, attributes };
}
