import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { convertLogicalOperand, evaluateLogical } from "../../runtime/operations/logical.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import type { Binary } from "../syntax/ast.js";
import type { EvaluationContext } from "./context.js";
import { reportInvalidOperands } from "./operands.js";

const isUnknown = (value: Value): boolean => unmark(value) instanceof Unknown;

/**
 * Applies `&&` or `||`. Terraform evaluates both operands, and keeps only the errors of the one that determines the
 * result. The diagnostics of the operands begin at `leftIndex` and `rightIndex`.
 */
export function applyLogical(
  node: Binary,
  left: Value,
  right: Value,
  leftIndex: number,
  rightIndex: number,
  context: EvaluationContext,
): Value {
  const { value, error } = evaluateLogical<"left" | "right">(
    node.operator === "||",
    { value: left, error: rightIndex > leftIndex ? "left" : undefined },
    { value: right, error: context.errorCount > rightIndex ? "right" : undefined },
  );
  if (error instanceof EvaluationFailure) {
    if (!reportInvalidOperands(node, convertLogicalOperand(left), convertLogicalOperand(right), leftIndex, context))
      context.reportFailure(error, node);
  } else if (error === undefined) context.dropDiagnostics(leftIndex);
  else if (error === "right") context.diagnostics.splice(leftIndex, rightIndex - leftIndex);
  // If both operands are unknown, or both are known and neither is decisive, the errors of both are kept.
  else if (!isUnknown(value) || isUnknown(left) !== isUnknown(right)) context.dropDiagnostics(rightIndex);
  return value;
}
