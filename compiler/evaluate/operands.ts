import { EvaluationFailure } from "../../runtime/errors/failure.js";
import type { Value } from "../../runtime/values/model.js";
import type { Binary } from "../syntax/ast.js";
import type { EvaluationContext } from "./context.js";

/**
 * Reports the operands of `node` whose conversion failed, and returns whether there were any. As in Terraform, these
 * errors precede those of the operands themselves, which begin at `startIndex`.
 */
export function reportInvalidOperands(
  node: Binary,
  left: Value | EvaluationFailure,
  right: Value | EvaluationFailure,
  startIndex: number,
  context: EvaluationContext,
): boolean {
  if (!(left instanceof EvaluationFailure || right instanceof EvaluationFailure)) return false;
  const operandDiagnostics = context.takeDiagnostics(startIndex);
  if (left instanceof EvaluationFailure) context.reportFailure(left, node.left);
  if (right instanceof EvaluationFailure) context.reportFailure(right, node.right);
  context.appendDiagnostics(operandDiagnostics);
  return true;
}
