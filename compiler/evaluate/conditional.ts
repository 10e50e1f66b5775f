import { INCORRECT_CONDITION_TYPE } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { convertToBoolPreservingMarks } from "../../runtime/operations/coerce.js";
import {
  selectDynamicResult,
  selectResultWithRecovery,
  unifyResultTypes,
} from "../../runtime/operations/conditional.js";
import type { Value } from "../../runtime/values/model.js";
import { DYNAMIC, unmark } from "../../runtime/values/values.js";
import type { Conditional, Expression } from "../syntax/ast.js";
import type { EvaluationContext } from "./context.js";
import { evaluateNode, evaluateSpeculatively } from "./expression.js";

/** An untaken branch contributes its type and marks to the result, but not its errors. */
function evaluateBranch(branch: Expression, isTaken: boolean, context: EvaluationContext): Value {
  if (isTaken) return evaluateNode(branch, context);
  const startIndex = context.errorCount;
  const value = evaluateSpeculatively(branch, context);
  context.dropDiagnostics(startIndex);
  return value;
}

export function evaluateConditional(node: Conditional, context: EvaluationContext): Value {
  const startIndex = context.errorCount;
  const converted = convertToBoolPreservingMarks(evaluateNode(node.condition, context), INCORRECT_CONDITION_TYPE, true);
  const condition =
    converted instanceof EvaluationFailure ? context.reportFailure(converted, node.condition) : converted;
  const outcome = unmark(condition);
  if (typeof outcome === "boolean") context.recordBranch(node, outcome ? "true" : "false");
  const whenTrue = evaluateBranch(node.whenTrue, outcome === true, context);
  const whenFalse = evaluateBranch(node.whenFalse, outcome === false, context);
  const result = selectDynamicResult(condition, whenTrue, whenFalse);
  if (!(result instanceof EvaluationFailure)) return result;

  const span = { file: node.file, start: node.whenTrue.start, end: node.whenFalse.end };
  if (!(unifyResultTypes(whenTrue, whenFalse) instanceof EvaluationFailure))
    return context.reportFailure(result, span, selectResultWithRecovery(condition, whenTrue, whenFalse));
  // Terraform unifies the result types first, and reports nothing else if that fails.
  context.dropDiagnostics(startIndex);
  return context.reportFailure(result, span, DYNAMIC);
}
