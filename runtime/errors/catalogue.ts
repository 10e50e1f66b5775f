// The errors that evaluation can report. Each is a separate export, so a bundle holds only those that it can reach.

import type { DiagnosticKind } from "../support/error.js";

export { LIMIT_EXCEEDED } from "../support/budget.js";

export const AMBIGUOUS_ATTRIBUTE_KEY: DiagnosticKind = {
  code: "ambiguous-attribute-key",
  summary: "Ambiguous attribute key",
};
export const ATTEMPT_TO_GET_ATTRIBUTE_FROM_NULL_VALUE: DiagnosticKind = {
  code: "attempt-to-get-attribute-from-null-value",
  summary: "Attempt to get attribute from null value",
};
export const ATTEMPT_TO_INDEX_NULL_VALUE: DiagnosticKind = {
  code: "attempt-to-index-null-value",
  summary: "Attempt to index null value",
};
export const CALL_TO_UNKNOWN_FUNCTION: DiagnosticKind = {
  code: "call-to-unknown-function",
  summary: "Call to unknown function",
};
export const CHECK_BLOCK_ASSERTION_FAILED: DiagnosticKind = {
  code: "check-block-assertion-failed",
  summary: "Check block assertion failed",
};
export const CONDITION_IS_NULL: DiagnosticKind = {
  code: "condition-is-null",
  summary: "Condition is null",
  subject: "The condition",
};
export const DUPLICATE_OBJECT_KEY: DiagnosticKind = { code: "duplicate-object-key", summary: "Duplicate object key" };
export const EPHEMERAL_VALUE_NOT_ALLOWED: DiagnosticKind = {
  code: "ephemeral-value-not-allowed",
  summary: "Ephemeral value not allowed",
};
export const ERROR_IN_FUNCTION_CALL: DiagnosticKind = {
  code: "error-in-function-call",
  summary: "Error in function call",
};
export const FILE_NOT_INCLUDED: DiagnosticKind = { code: "file-not-included", summary: "File not included" };
export const FILE_OUTSIDE_THE_ROOT: DiagnosticKind = {
  code: "file-outside-the-root",
  summary: "File outside the root",
};
export const FUNCTION_CALLS_NOT_ALLOWED: DiagnosticKind = {
  code: "function-calls-not-allowed",
  summary: "Function calls not allowed",
};
export const INCONSISTENT_CONDITIONAL_RESULT_TYPES: DiagnosticKind = {
  code: "inconsistent-conditional-result-types",
  summary: "Inconsistent conditional result types",
};
export const INCORRECT_ATTRIBUTE_VALUE_TYPE: DiagnosticKind = {
  code: "incorrect-attribute-value-type",
  summary: "Incorrect attribute value type",
};
export const INCORRECT_CONDITION_TYPE: DiagnosticKind = {
  code: "incorrect-condition-type",
  summary: "Incorrect condition type",
  subject: "The condition",
};
export const INCORRECT_KEY_TYPE: DiagnosticKind = {
  code: "incorrect-key-type",
  summary: "Incorrect key type",
  subject: "The object key",
};
export const INCORRECT_VALUE_TYPE: DiagnosticKind = { code: "incorrect-value-type", summary: "Incorrect value type" };
export const INVALID_ARN: DiagnosticKind = { code: "invalid-arn", summary: "Invalid ARN" };
export const INVALID_CONDITION_RESULT: DiagnosticKind = {
  code: "invalid-condition-result",
  summary: "Invalid condition result",
  subject: "The condition",
};
export const INVALID_CONTEXT: DiagnosticKind = { code: "invalid-context", summary: "Invalid context" };
export const INVALID_ENABLED_ARGUMENT: DiagnosticKind = {
  code: "invalid-enabled-argument",
  summary: "Invalid enabled argument",
};
export const INVALID_COUNT_ARGUMENT: DiagnosticKind = {
  code: "invalid-count-argument",
  summary: "Invalid count argument",
  subject: "The count argument",
};
export const INVALID_DYNAMIC_FOR_EACH_VALUE: DiagnosticKind = {
  code: "invalid-dynamic-for-each-value",
  summary: "Invalid dynamic for_each value",
  subject: "The for_each argument",
};
export const INVALID_ERROR_MESSAGE: DiagnosticKind = {
  code: "invalid-error-message",
  summary: "Invalid error message",
  subject: "The error message",
};
export const INVALID_EXPANDING_ARGUMENT_VALUE: DiagnosticKind = {
  code: "invalid-expanding-argument-value",
  summary: "Invalid expanding argument value",
};
export const INVALID_FOR_CONDITION: DiagnosticKind = {
  code: "invalid-for-condition",
  summary: "Invalid 'for' condition",
  subject: "The condition",
};
export const INVALID_FOR_EACH_ARGUMENT: DiagnosticKind = {
  code: "invalid-for-each-argument",
  summary: "Invalid for_each argument",
  subject: "The for_each argument",
};
export const INVALID_FOR_EACH_SET_ARGUMENT: DiagnosticKind = {
  code: "invalid-for-each-set-argument",
  summary: "Invalid for_each set argument",
};
/** Its details are clauses, which `addFunctionContext` completes. */
export const INVALID_FUNCTION_ARGUMENT: DiagnosticKind = {
  code: "invalid-function-argument",
  summary: "Invalid function argument",
  subject: "the argument",
};
export const INVALID_FUNCTION_RESULT: DiagnosticKind = {
  code: "invalid-function-result",
  summary: "Invalid function result",
};
export const INVALID_INDEX: DiagnosticKind = { code: "invalid-index", summary: "Invalid index", subject: "The index" };
export const INVALID_KNOWN_VALUE: DiagnosticKind = { code: "invalid-known-value", summary: "Invalid known value" };
export const INVALID_NESTED_SPLAT_EXPRESSIONS: DiagnosticKind = {
  code: "invalid-nested-splat-expressions",
  summary: "Invalid nested splat expressions",
};
export const INVALID_NUMBER_LITERAL: DiagnosticKind = {
  code: "invalid-number-literal",
  summary: "Invalid number literal",
};
export const INVALID_OBJECT_KEY: DiagnosticKind = {
  code: "invalid-object-key",
  summary: "Invalid object key",
  subject: "The object key",
};
export const INVALID_OPERAND: DiagnosticKind = {
  code: "invalid-operand",
  summary: "Invalid operand",
  subject: "The operand",
};
export const INVALID_OUTPUT_VALUE: DiagnosticKind = { code: "invalid-output-value", summary: "Invalid output value" };
export const INVALID_POLICY_DOCUMENT: DiagnosticKind = {
  code: "invalid-policy-document",
  summary: "Invalid policy document",
};
export const INVALID_TEMPLATE_INTERPOLATION_VALUE: DiagnosticKind = {
  code: "invalid-template-interpolation-value",
  summary: "Invalid template interpolation value",
  subject: "The interpolated value",
};
export const INVALID_TEMPLATE_RESULT: DiagnosticKind = {
  code: "invalid-template-result",
  summary: "Invalid template result",
  subject: "The template result",
};
export const INVALID_USE_OF_EPHEMERAL_VALUE: DiagnosticKind = {
  code: "invalid-use-of-ephemeral-value",
  summary: "Invalid use of ephemeral value",
};
export const INVALID_VALUE: DiagnosticKind = { code: "invalid-value", summary: "Invalid value" };
export const INVALID_VALUE_FOR_INPUT_VARIABLE: DiagnosticKind = {
  code: "invalid-value-for-input-variable",
  summary: "Invalid value for input variable",
};
export const INVALID_VALUE_FOR_VARIABLE: DiagnosticKind = {
  code: "invalid-value-for-variable",
  summary: "Invalid value for variable",
};
export const INVALID_VARIABLE_VALIDATION_RESULT: DiagnosticKind = {
  code: "invalid-variable-validation-result",
  summary: "Invalid variable validation result",
  subject: "The condition",
};
export const ITERATION_OVER_NON_ITERABLE_VALUE: DiagnosticKind = {
  code: "iteration-over-non-iterable-value",
  summary: "Iteration over non-iterable value",
};
export const ITERATION_OVER_NULL_VALUE: DiagnosticKind = {
  code: "iteration-over-null-value",
  summary: "Iteration over null value",
};
export const MISSING_MAP_ELEMENT: DiagnosticKind = { code: "missing-map-element", summary: "Missing map element" };
export const MODULE_OUTPUT_VALUE_PRECONDITION_FAILED: DiagnosticKind = {
  code: "module-output-value-precondition-failed",
  summary: "Module output value precondition failed",
};
export const MISSING_REQUIRED_ARGUMENT: DiagnosticKind = {
  code: "missing-required-argument",
  summary: "Missing required argument",
};
export const NOT_ENOUGH_FUNCTION_ARGUMENTS: DiagnosticKind = {
  code: "not-enough-function-arguments",
  summary: "Not enough function arguments",
};
export const NO_FILES_AVAILABLE: DiagnosticKind = { code: "no-files-available", summary: "No files available" };
export const NO_HOME_DIRECTORY: DiagnosticKind = { code: "no-home-directory", summary: "No home directory" };
export const NO_VALUE_FOR_REQUIRED_VARIABLE: DiagnosticKind = {
  code: "no-value-for-required-variable",
  summary: "No value for required variable",
};
export const NULL_CONDITION: DiagnosticKind = {
  code: "null-condition",
  summary: "Null condition",
  subject: "The condition",
};
export const NULL_VALUE_AS_KEY: DiagnosticKind = {
  code: "null-value-as-key",
  summary: "Null value as key",
  subject: "The object key",
};
export const OPERATION_FAILED: DiagnosticKind = {
  code: "operation-failed",
  summary: "Operation failed",
  subject: "The operand",
};
export const OUTPUT_REFERS_TO_SENSITIVE_VALUES: DiagnosticKind = {
  code: "output-refers-to-sensitive-values",
  summary: "Output refers to sensitive values",
};
export const REFERENCE_TO_UNDECLARED_INPUT_VARIABLE: DiagnosticKind = {
  code: "reference-to-undeclared-input-variable",
  summary: "Reference to undeclared input variable",
};
export const REQUIRED_VARIABLE_NOT_SET: DiagnosticKind = {
  code: "required-variable-not-set",
  summary: "Required variable not set",
};
export const RESOURCE_POSTCONDITION_FAILED: DiagnosticKind = {
  code: "resource-postcondition-failed",
  summary: "Resource postcondition failed",
};
export const RESOURCE_PRECONDITION_FAILED: DiagnosticKind = {
  code: "resource-precondition-failed",
  summary: "Resource precondition failed",
};
export const SPLAT_OF_NULL_VALUE: DiagnosticKind = { code: "splat-of-null-value", summary: "Splat of null value" };
export const TEMPLATE_RESULT_IS_NULL: DiagnosticKind = {
  code: "template-result-is-null",
  summary: "Template result is null",
  subject: "The template result",
};
export const TOO_MANY_FUNCTION_ARGUMENTS: DiagnosticKind = {
  code: "too-many-function-arguments",
  summary: "Too many function arguments",
};
export const UNKNOWN_PROVIDER_FUNCTION: DiagnosticKind = {
  code: "unknown-provider-function",
  summary: "Unknown provider function",
};
export const UNKNOWN_VARIABLE: DiagnosticKind = { code: "unknown-variable", summary: "Unknown variable" };
export const UNSUPPORTED_ATTRIBUTE: DiagnosticKind = {
  code: "unsupported-attribute",
  summary: "Unsupported attribute",
};
export const VARIABLES_NOT_ALLOWED: DiagnosticKind = {
  code: "variables-not-allowed",
  summary: "Variables not allowed",
};
