// Converts JSON syntax to the native AST. A schema determines which properties are blocks and which are arguments.
import type { Limits } from "../../runtime/support/limit-options.js";
import { normalizeString } from "../../runtime/support/strings.js";
import {
  createExtraneousPropertyError,
  createMissingJsonLabelError,
  createWrongJsonTypeError,
} from "../diagnostics/messages/files.js";
import { createNonObjectRootError } from "../diagnostics/messages/json-syntax.js";
import type { Block, Body, SourceFile } from "../syntax/ast.js";
import { checkUniqueArgumentNames, COMMENT_PROPERTY, toArgument, type StringMode } from "../syntax/json/expressions.js";
import { readJson, type JsonProperty, type JsonString, type JsonValue } from "../syntax/json/read.js";
import { createSyntheticNode } from "../syntax/synthetic-nodes.js";
import { getSchemaEntry, type BlockSchema, type BodySchema } from "./body-schema.js";

/** Returns the properties of an object, or of all objects in an array. Null has none. */
function getProperties(json: JsonValue, subject: string): readonly JsonProperty[] {
  if (json.kind === "keyword" && json.value === null) return [];
  return (json.kind === "array" ? json.items : [json]).flatMap((object) => {
    if (object.kind !== "object") throw createWrongJsonTypeError(object, subject);
    return object.properties;
  });
}

/** Tests whether `json` contains a `dynamic` block, which identifies a property as a block without a provider schema. */
function containsDynamicBlock(json: JsonValue, path: readonly string[] = []): boolean {
  if (json.kind === "array") return json.items.some((item) => containsDynamicBlock(item, path));
  if (json.kind !== "object") return false;
  const hasProperty = (expected: string): boolean => json.properties.some(({ name }) => name.value === expected);
  if (path.at(-2) === "dynamic" && hasProperty("for_each") && hasProperty("content")) return true;
  return json.properties.some(({ name, value }) => containsDynamicBlock(value, [...path.slice(-1), name.value]));
}

/** Decodes the blocks in `property`. Each label that is not yet in `labels` is one more level of object nesting. */
function decodeBlocks(
  type: string,
  labels: JsonString[],
  property: JsonProperty,
  schema: BlockSchema,
  limits: Limits,
): Block[] {
  const { name, value } = property;
  if (labels.length < (schema.labels?.length ?? 0)) {
    const labelProperties = getProperties(value, `the labels of ${type} blocks`);
    if (labelProperties.length === 0) throw createMissingJsonLabelError(value, type);
    return labelProperties.flatMap((labelProperty) =>
      decodeBlocks(type, [...labels, labelProperty.name], labelProperty, schema, limits),
    );
  }
  if (value.kind === "keyword" && value.value === null) return [];
  return (value.kind === "array" ? value.items : [value]).map((json) => {
    const header = { type, labels: labels.map((label) => normalizeString(label.value)), headerEnd: name.end };
    return createSyntheticNode(
      { ...name, end: json.end },
      {
        kind: "block",
        ...header,
        body: decodeBody(json, schema.selectBodySchema?.(header.labels, json) ?? schema, limits),
      },
    );
  });
}

function decodeBody(json: JsonValue, schema: BodySchema, limits: Limits): Body {
  const argumentProperties: JsonProperty[] = [];
  const blocks: Block[] = [];
  for (const property of getProperties(json, "the body of a block")) {
    const name = property.name.value;
    if (name === COMMENT_PROPERTY) continue;
    const isKnownArgument = getSchemaEntry(schema.attributes, name) !== undefined;
    let blockSchema = getSchemaEntry(schema.blocks, name);
    if (!blockSchema && !isKnownArgument && schema.additionalBlocks && containsDynamicBlock(property.value))
      blockSchema = schema.additionalBlocks;
    if (blockSchema) for (const block of decodeBlocks(name, [], property, blockSchema, limits)) blocks.push(block);
    else if (isKnownArgument || schema.additionalAttributes) argumentProperties.push(property);
    else
      throw createExtraneousPropertyError(property.name, name, Object.keys({ ...schema.attributes, ...schema.blocks }));
  }
  checkUniqueArgumentNames(argumentProperties, !schema.additionalAttributes || schema.blocks !== undefined);
  const getStringMode = ({ name }: JsonProperty): StringMode =>
    (getSchemaEntry(schema.attributes, name.value) ?? schema.additionalAttributes!).stringMode ?? "template";
  const parsed = argumentProperties.map((property) => toArgument(property, getStringMode(property), limits));
  return createSyntheticNode(json, { kind: "body", arguments: parsed, blocks });
}

/** Parses a `.tf.json` file to the body of the equivalent `.tf` file. */
export function parseJsonBody(file: SourceFile, schema: BodySchema, limits: Limits): Body {
  const json = readJson(file, limits);
  if (json.kind !== "object" && json.kind !== "array") throw createNonObjectRootError(json);
  return decodeBody(json, schema, limits);
}
