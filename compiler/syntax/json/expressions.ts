// Converts JSON values to the AST of the native syntax.
import { LIMIT_EXCEEDED } from "../../../runtime/errors/catalogue.js";
import { HclError } from "../../../runtime/support/error.js";
import { defaultLimits, type Limits } from "../../../runtime/support/limit-options.js";
import { normalizeString } from "../../../runtime/support/strings.js";
import { createStaticReferenceRequiredError } from "../../diagnostics/messages/declarations.js";
import {
  createDuplicateJsonArgumentError,
  createDuplicateJsonAttributeError,
  createDuplicateSchemaArgumentError,
  createNonObjectRootError,
} from "../../diagnostics/messages/json-syntax.js";
import type { Argument, Expression, SourceFile, Span } from "../ast.js";
import { parseExpression, parseTemplate } from "../index.js";
import { createSyntheticNode } from "../synthetic-nodes.js";
import { parseEmbedded } from "./embedded.js";
import { readJson, type JsonProperty, type JsonString, type JsonValue } from "./read.js";

/** How a JSON string is parsed: as a template, a literal, a static reference, or any native expression. */
export type StringMode = "template" | "text" | "reference" | "syntax";

/** In a body, though not in a value, a property of this name is a comment. */
export const COMMENT_PROPERTY = "//";

/** Terraform reports any syntax error in a reference string as a reference that is not static. */
function parseReference(string: JsonString, limits: Limits): Expression {
  try {
    return parseEmbedded(string, parseExpression, limits);
  } catch (error) {
    throw error instanceof HclError && error.code !== LIMIT_EXCEEDED.code
      ? createStaticReferenceRequiredError(string)
      : error;
  }
}

function parseJsonString(string: JsonString, mode: StringMode, limits: Limits): Expression {
  if (mode === "reference") return parseReference(string, limits);
  if (mode === "syntax") return parseEmbedded(string, parseExpression, limits);
  if (mode === "template" && /[$%]\{/.test(string.value)) return parseEmbedded(string, parseTemplate, limits);
  return createSyntheticNode(string, { kind: "literal", value: normalizeString(string.value) });
}

/** Throws at the first duplicate name, compared in NFC. */
function checkUniqueNames(
  properties: readonly JsonProperty[],
  createError: (span: Span, name: string) => HclError,
): void {
  const seenNames = new Set<string>();
  for (const { name } of properties) {
    const normalizedName = normalizeString(name.value);
    if (seenNames.has(normalizedName)) throw createError(name, normalizedName);
    seenNames.add(normalizedName);
  }
}

/** Throws if two of `properties`, the arguments of one body, have the same name. `hasSchema` selects the summary. */
export function checkUniqueArgumentNames(properties: readonly JsonProperty[], hasSchema = false): void {
  checkUniqueNames(properties, hasSchema ? createDuplicateSchemaArgumentError : createDuplicateJsonArgumentError);
}

function toExpression(json: JsonValue, mode: StringMode, limits: Limits): Expression {
  switch (json.kind) {
    case "string":
      return parseJsonString(json, mode, limits);
    case "keyword":
      return createSyntheticNode(json, { kind: "literal", value: json.value });
    case "number": {
      const operand = createSyntheticNode(json, { kind: "number", text: json.text.replace(/^-/, "") });
      return json.text.startsWith("-") ? createSyntheticNode(json, { kind: "unary", operator: "-", operand }) : operand;
    }
    case "array":
      return createSyntheticNode(json, {
        kind: "tuple",
        items: json.items.map((item) => toExpression(item, mode, limits)),
      });
    case "object": {
      checkUniqueNames(json.properties, createDuplicateJsonAttributeError);
      const items = json.properties.map(({ name, value }) => ({
        key: parseJsonString(name, mode, limits),
        value: toExpression(value, mode, limits),
      }));
      return createSyntheticNode(json, { kind: "object", items });
    }
  }
}

export function toArgument({ name, value }: JsonProperty, mode: StringMode, limits: Limits): Argument {
  const span = { file: name.file, start: name.start, end: value.end };
  return createSyntheticNode(span, {
    kind: "argument",
    name: normalizeString(name.value),
    value: toExpression(value, mode, limits),
  });
}

/** Parses a JSON file as a constant expression. Its strings are literals, never templates. */
export function parseJsonLiteral(file: SourceFile, limits: Limits = defaultLimits): Expression {
  return toExpression(readJson(file, limits), "text", limits);
}

/** Parses a `.tfvars.json` file into the arguments of the equivalent `.tfvars` file. */
export function parseJsonArguments(file: SourceFile, limits: Limits = defaultLimits): Argument[] {
  const json = readJson(file, limits);
  if (json.kind !== "object") throw createNonObjectRootError(json);
  const properties = json.properties.filter(({ name }) => name.value !== COMMENT_PROPERTY);
  checkUniqueArgumentNames(properties);
  return properties.map((property) => toArgument(property, "text", limits));
}
