import { INVALID_CONDITION_RESULT } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { convertToBoolPreservingMarks } from "../../runtime/operations/coerce.js";
import type { SourceLocation } from "../../runtime/support/error.js";
import type { Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import type { CheckRule } from "../config/index.js";
import { getLocation } from "../diagnostics/source-file.js";
import { recordRuleResult } from "../evaluate/branches.js";
import type { RuleResult, Scope } from "./scope.js";

function getRuleStatus(condition: Value): RuleResult["status"] {
  const converted = convertToBoolPreservingMarks(condition, INVALID_CONDITION_RESULT);
  if (converted instanceof EvaluationFailure) return "error";
  const outcome = unmark(converted);
  return typeof outcome !== "boolean" ? "unknown" : outcome ? "pass" : "fail";
}

/**
 * Calls `check`, one of the functions of `runtime/module/rules.ts`, for each rule whose condition is not `true`. As in
 * Terraform, the message is evaluated even if the condition holds, so its errors are reported.
 */
export function evaluateRules<Subject>(
  rules: readonly CheckRule[],
  scope: Scope,
  check: (subject: Subject, condition: Value, errorMessage: Value, location: SourceLocation) => void,
  subject: Subject,
): void {
  for (const rule of rules) {
    const { condition, errorMessage } = rule;
    const result = scope.evaluate(condition);
    recordRuleResult(condition, result, scope);
    const message = scope.evaluate(errorMessage);
    scope.onRule?.({ rule, scope, status: getRuleStatus(result), message });
    if (result !== true) check(subject, result, message, getLocation(condition));
  }
}
