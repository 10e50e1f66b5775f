// The AST evaluator. It holds control flow only: the rules about values are in `runtime/`, shared with generated code.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import type { Value } from "../../runtime/values/model.js";
import { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { Expression } from "../syntax/ast.js";
import { EvaluationContext } from "./context.js";
import type { EvaluationDiagnostic } from "./diagnostic.js";
import type { EvaluationEnvironment } from "./environment.js";
import { evaluateNode } from "./expression.js";

export type { EvaluationEnvironment, EvaluationDiagnostic };

export interface EvaluationResult {
  /** If there are diagnostics, the subexpressions that failed are unknown values. */
  readonly value: Value;
  /** The independent errors, in Terraform's order. */
  readonly diagnostics: readonly EvaluationDiagnostic[];
}

/**
 * Evaluates `node` on the work budget of the call in progress, which the caller starts with `resetEvaluationState`.
 * Errors that `try` cannot catch, such as an exceeded limit, are thrown.
 */
export function evaluateExpression(node: Expression, environment: EvaluationEnvironment): EvaluationResult {
  const context = new EvaluationContext(environment);
  const { markedLoopDepth } = evaluationState;
  context.recordBranch(node, "evaluated");
  try {
    return { value: evaluateNode(node, context), diagnostics: context.diagnostics };
  } catch (error) {
    evaluationState.markedLoopDepth = markedLoopDepth;
    throw attachLocation(error, getLocation(node));
  }
}

/** Returns `value`, or throws the first diagnostic as an `HclError` whose `diagnostics` holds all of them. */
export function unwrapResult({ value, diagnostics }: EvaluationResult): Value {
  const errors = new DiagnosticList();
  for (const diagnostic of diagnostics) errors.add(diagnostic.createError());
  errors.throwIfErrors();
  return value;
}
