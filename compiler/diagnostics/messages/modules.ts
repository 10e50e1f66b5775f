// Errors of the validation pass and the code generator for Terraform modules.
import { INVALID_VALUE_FOR_INPUT_VARIABLE, REQUIRED_VARIABLE_NOT_SET } from "../../../runtime/errors/catalogue.js";
import type { HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { createErrorAt, type Span } from "../source-file.js";

export function createBlockConflictError(span: Span, blockType: string): HclError {
  return createErrorAt(
    span,
    { code: "unsupported-block-type", summary: "Unsupported block type" },
    `The block type ${quoteString(blockType)} is already set as an argument in the same body.`,
  );
}

export function createNullArgumentError(span: Span, address: string): HclError {
  const detail = `The variable ${address} is not nullable and has no default; received null.`;
  return createErrorAt(span, REQUIRED_VARIABLE_NOT_SET, detail);
}

/** Omit `cause` if the variable is sensitive or ephemeral, since it can quote the value. */
export function createArgumentTypeError(span: Span, address: string, cause?: string): HclError {
  const detail = `The argument is not convertible to the type of ${address}${cause ? `: ${cause}` : ""}.`;
  return createErrorAt(span, INVALID_VALUE_FOR_INPUT_VARIABLE, detail);
}

export function createDeprecatedRootOutputError(span: Span, address: string): HclError {
  return createErrorAt(
    span,
    { code: "root-module-output-deprecated", summary: "Root module output deprecated" },
    `Only the outputs of a child module can be deprecated; ${address} is in the root module.`,
  );
}
