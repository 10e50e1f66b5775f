// Errors in configuration files, and in the `bodySchema` option.
import { CALL_TO_UNKNOWN_FUNCTION } from "../../../runtime/errors/catalogue.js";
import { HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { createErrorAt, type Span } from "../source-file.js";
import { createUndeclaredKind } from "./references.js";

const formatPosition = ({ file, start }: Span): string => `${file.filename}:${file.getPosition(start).line}`;

/** `path` locates the subject in the option, and `predicate` completes the sentence. */
export function createBodySchemaError(path: string, predicate: string, advice = ""): HclError {
  return new HclError(
    { code: "invalid-body-schema", summary: "Invalid body schema" },
    `${path} ${predicate}.${advice}`,
  );
}

export function createMissingFileArgumentError(span: Span, name: string): HclError {
  const detail = `The argument ${quoteString(name)} is required, but the file does not set it.`;
  return createErrorAt(span, { code: "missing-required-argument", summary: "Missing required argument" }, detail);
}

export function createDuplicateLabelsError(
  span: Span,
  type: string,
  labels: readonly string[],
  previous: Span,
): HclError {
  const detail = `The block ${[type, ...labels.map(quoteString)].join(" ")} is already defined at ${formatPosition(previous)}.`;
  return createErrorAt(span, { code: "duplicate-block", summary: `Duplicate ${type} block` }, detail);
}

export function createInconsistentLabelsError(span: Span, type: string, previous: Span): HclError {
  const detail = `This ${type} block and the one at ${formatPosition(previous)} must have the same number of labels, because blocks nest by label.`;
  return createErrorAt(span, { code: "inconsistent-block-labels", summary: "Inconsistent block labels" }, detail);
}

export function createNameConflictError(span: Span, name: string, argument: Span): HclError {
  const detail = `${quoteString(name)} is already set as an argument at ${formatPosition(argument)}, so it cannot also be a block type.`;
  return createErrorAt(span, { code: "conflicting-block-type", summary: "Conflicting block type" }, detail);
}

export function createUndeclaredLocalError(span: Span, name: string, declaredNames: Iterable<string>): HclError {
  const detail = `No locals block defines ${quoteString(name)}.${formatSuggestion(name, declaredNames)}`;
  return createErrorAt(span, createUndeclaredKind("local value"), detail);
}

export function createIteratorAttributeError(span: Span, iterator: string, name: string): HclError {
  const detail = `The iterator ${iterator} has only the attributes "key" and "value"; received ${quoteString(name)}. An attribute of the element is ${iterator}.value.${name}.`;
  return createErrorAt(span, { code: "unsupported-attribute", summary: "Unsupported attribute" }, detail);
}

export function createDuplicateFunctionError(span: Span, name: string, previous: Span): HclError {
  const detail = `The function ${quoteString(name)} is already defined at ${formatPosition(previous)}.`;
  return createErrorAt(span, { code: "duplicate-declaration", summary: "Duplicate function definition" }, detail);
}

export function createFunctionNameError(span: Span, name: string): HclError {
  const detail = `A function name must be an identifier other than try, can and the names in the functions option; received ${quoteString(name)}.`;
  return createErrorAt(span, { code: "invalid-name", summary: "Invalid function name" }, detail);
}

export function createParameterError(span: Span, isVariadic: boolean): HclError {
  const kind = { code: "invalid-parameter", summary: isVariadic ? "Invalid variadic_param" : "Invalid param element" };
  return createErrorAt(span, kind, "A parameter must be an unquoted name that no other parameter of the function has.");
}

/** `suggestion` is the result of `formatSuggestion`. */
export function createMisspelledFunctionError(span: Span, name: string, suggestion: string): HclError {
  return createErrorAt(span, CALL_TO_UNKNOWN_FUNCTION, `There is no function named ${quoteString(name)}.${suggestion}`);
}

export function createLabelConflictError(span: Span, name: string, type: string): HclError {
  const detail = `${quoteString(name)} is a label of the ${type} block, so its body must not set it.`;
  return createErrorAt(span, { code: "unsupported-argument", summary: "Unsupported argument" }, detail);
}
