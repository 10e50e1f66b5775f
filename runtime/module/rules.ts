// Checks validation rules, preconditions, postconditions and assertions. Generated code skips these calls if the
// condition is `true`.
import {
  CHECK_BLOCK_ASSERTION_FAILED,
  INVALID_CONDITION_RESULT,
  INVALID_VALUE_FOR_VARIABLE,
  INVALID_VARIABLE_VALIDATION_RESULT,
} from "../errors/catalogue.js";
import { getRuleFailureMessage } from "../operations/validation.js";
import { HclError, markAsWarning, type DiagnosticKind, type SourceLocation } from "../support/error.js";
import type { Value } from "../values/model.js";
import type { ModuleInstance } from "./instance.js";

export function checkVariable(
  module: ModuleInstance,
  condition: Value,
  errorMessage: Value,
  location: SourceLocation,
): void {
  const message = getRuleFailureMessage(condition, errorMessage, INVALID_VARIABLE_VALIDATION_RESULT, location);
  const { diagnostics, nodeIndex } = module.evaluation;
  if (message !== undefined)
    diagnostics.push({ nodeIndex, module, errorKind: INVALID_VALUE_FOR_VARIABLE, message, location });
}

export function checkCondition(
  errorKind: DiagnosticKind,
  condition: Value,
  errorMessage: Value,
  location: SourceLocation,
): void {
  const message = getRuleFailureMessage(condition, errorMessage, INVALID_CONDITION_RESULT, location);
  if (message !== undefined) throw new HclError(errorKind, message, location);
}

export function checkAssertion(
  { evaluation }: ModuleInstance,
  condition: Value,
  errorMessage: Value,
  location: SourceLocation,
): void {
  const message = getRuleFailureMessage(condition, errorMessage, INVALID_CONDITION_RESULT, location);
  if (message !== undefined)
    evaluation.warnings.push(markAsWarning(new HclError(CHECK_BLOCK_ASSERTION_FAILED, message, location)));
}
