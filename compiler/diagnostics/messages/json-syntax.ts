// Errors of the JSON syntax (`.tf.json` and `.tfvars.json`). The summaries are Terraform's.
import type { DiagnosticKind, HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { createErrorAt, type Span } from "../source-file.js";

const SUMMARIES = {
  "extraneous-data-after-value": "Extraneous data after value",
  "invalid-json-keyword": "Invalid JSON keyword",
  "invalid-json-number": "Invalid JSON number",
  "invalid-json-string": "Invalid JSON string",
  "invalid-object-property-name": "Invalid object property name",
  "invalid-start-of-value": "Invalid start of value",
  // The misspelling is Terraform's.
  "missing-attribute-separator-comma": "Missing attribute seperator comma",
  "missing-property-value-colon": "Missing property value colon",
  "missing-value": "Missing value",
  "trailing-comma-in-array": "Trailing comma in array",
  "trailing-comma-in-object": "Trailing comma in object",
  "unclosed-array": "Unclosed array",
  "unclosed-object": "Unclosed object",
};

/** The detail never quotes the unexpected text: in a variables file it may be a sensitive value. */
export const createJsonSyntaxError = (span: Span, code: keyof typeof SUMMARIES, expected: string): HclError =>
  createErrorAt(span, { code, summary: SUMMARIES[code] }, `The JSON syntax requires ${expected} at this position.`);

const createDuplicatePropertyError = (span: Span, kind: DiagnosticKind, name: string): HclError =>
  createErrorAt(span, kind, `The JSON object already has a property named ${quoteString(name)}.`);

export const createDuplicateJsonAttributeError = (span: Span, name: string): HclError =>
  createDuplicatePropertyError(
    span,
    { code: "duplicate-object-attribute", summary: "Duplicate object attribute" },
    name,
  );

export const createDuplicateJsonArgumentError = (span: Span, name: string): HclError =>
  createDuplicatePropertyError(
    span,
    { code: "duplicate-attribute-definition", summary: "Duplicate attribute definition" },
    name,
  );

/** For a body whose schema lists its arguments or blocks. */
export const createDuplicateSchemaArgumentError = (span: Span, name: string): HclError =>
  createDuplicatePropertyError(span, { code: "duplicate-argument", summary: "Duplicate argument" }, name);

export const createNonObjectRootError = (span: Span): HclError =>
  createErrorAt(
    span,
    { code: "root-value-must-be-object", summary: "Root value must be object" },
    `The root value of ${span.file.filename} must be a JSON object.`,
  );
