// Evaluates `validation` rules, and reports the failed rules of an `.hcl` file's variables.
import {
  INVALID_ERROR_MESSAGE,
  INVALID_VALUE_FOR_VARIABLE,
  INVALID_VARIABLE_VALIDATION_RESULT,
} from "../errors/catalogue.js";
import { unwrapOrThrow } from "../errors/failure.js";
import { VariablesError } from "../errors/variables-error.js";
import { consumeBudget } from "../support/budget.js";
import { HclError, toRange, type DiagnosticKind, type SourceLocation } from "../support/error.js";
import { Marked, type Value } from "../values/model.js";
import { unmark } from "../values/values.js";
import { convertToBoolPreservingMarks, convertToStringPreservingMarks } from "./coerce.js";

const FAILED_RULE_COST = 200;

/** Returns the rule's error message if `condition` is false, and undefined if it is true or unknown. */
export function getRuleFailureMessage(
  condition: Value,
  message: Value,
  errorKind: DiagnosticKind,
  location: SourceLocation,
): string | undefined {
  if (unmark(unwrapOrThrow(convertToBoolPreservingMarks(condition, errorKind), location)) !== false) return undefined;
  consumeBudget(FAILED_RULE_COST);
  const converted = unwrapOrThrow(convertToStringPreservingMarks(message, INVALID_ERROR_MESSAGE), location);
  if (converted instanceof Marked) return "The error message is redacted because it contains a sensitive value.";
  if (typeof converted !== "string") return "The error message contains an unknown value.";
  return converted.trim() || "The condition is false, and its error message is empty.";
}

type FailedRule = readonly [variable: string, message: string, location: SourceLocation];

export function recordValidationResult(
  errors: FailedRule[],
  variable: string,
  condition: Value,
  errorMessage: Value,
  location: SourceLocation,
): void {
  const message = getRuleFailureMessage(condition, errorMessage, INVALID_VARIABLE_VALIDATION_RESULT, location);
  if (message !== undefined) errors.push([variable, message, location]);
}

export function throwValidationErrors(errors: readonly FailedRule[]): void {
  if (errors.length === 0) return;
  const errorKind = INVALID_VALUE_FOR_VARIABLE;
  const problems = errors.map(([variable, message, location]) => {
    return {
      variable,
      address: `var.${variable}`,
      path: [],
      code: errorKind.code,
      summary: errorKind.summary,
      message,
      range: toRange(location),
    };
  });
  const error = new VariablesError(problems, errors[0][2]);
  if (errors.length > 1) {
    const value = problems.map(
      (problem, index) => new HclError(problem, `${problem.address}: ${problem.message}`, errors[index][2]),
    );
    Object.defineProperty(error, "diagnostics", { value });
  }
  throw error;
}
