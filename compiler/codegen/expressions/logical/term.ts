// Lowers one operand of `&&` or `||`.
import * as b from "../../../js/builders.js";
import type { Expression } from "../../../syntax/ast.js";
import { splitTraversal, stripParentheses } from "../../../syntax/traversal.js";
import { createAnyType, MARKED, UNKNOWN_OR_MARKED } from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { FailureHandler } from "../../core/failure-handler.js";
import { emitDeepValidation, getInputType } from "../../core/input.js";
import { boxOperand, type Operand } from "../../core/operand.js";
import { lowerPartialTemplate, propagatesFailure } from "../error-recovery.js";
import { lowerExpression, lowerValue } from "../expression.js";

/** An operand lowered into its own block. The chain fills in `failures[i].reaction` after lowering all operands. */
export interface LogicalTerm {
  readonly node: Expression;
  readonly context: Context;
  readonly label: b.Identifier;
  readonly operand: Operand;
  readonly failures: { readonly reaction: b.Statement[]; readonly error: () => b.JsExpression }[];
  /** Set if evaluation continues after a failure, which `handler` stores in `firstError`. The chain declares that variable. */
  readonly continuation?: { readonly firstError: b.Identifier; readonly handler: FailureHandler };
}

/** Lowers `node` so that its first failure exits the term's block. */
function lowerAbortingTerm(
  node: Expression,
  outer: Context,
  lower = (context: Context): Operand => lowerExpression(node, context),
): LogicalTerm {
  const label = b.variable("operand");
  const failures: LogicalTerm["failures"] = [];
  const handler = new FailureHandler((error) => {
    const reaction: b.Statement[] = [];
    failures.push({ reaction, error });
    return [b.block(reaction)];
  }, outer.handler.needsError);
  const context = outer.createNested({ handler });
  let operand = lower(context);
  if (getInputType(operand)?.kind !== "any") operand = emitDeepValidation(context, operand);
  return { node, context, label, operand, failures };
}

/** Lowers `node` with error recovery, to compute the partial value that Terraform inspects after a failure. */
function lowerContinuingTerm(node: Expression, outer: Context): LogicalTerm {
  const { needsError } = outer.handler;
  const firstError = b.variable("operandError");
  const handler = new FailureHandler(
    (error) => [b.assign(firstError, needsError ? error() : b.literal(true), "??=")],
    needsError,
  );
  const term = lowerAbortingTerm(node, outer, (context) => {
    const inner = context.with({ recoveryHandler: handler, isDuplicatedCode: true, continuesAfterFailure: true });
    const value = boxOperand(context.unit, lowerPartialTemplate(node, inner) ?? lowerValue(node, inner));
    return outer.isKnownAndUnmarked(node)
      ? { ...value, staticType: createAnyType(value.staticType.valueFlags & ~UNKNOWN_OR_MARKED) }
      : value;
  });
  return { ...term, continuation: { firstError, handler } };
}

/** Whether a failure in `expression` yields an unmarked unknown whose type follows from the syntax. */
function failsToUnmarkedUnknown(expression: Expression): boolean {
  const node = stripParentheses(expression);
  const { kind } = splitTraversal(node).base;
  return ["variable", "call", "unary"].includes(kind) && propagatesFailure(node);
}

/** Whether the value of a failed term can affect the result: it may be known, marked, or not a bool. */
function isFailedValueObserved({ node, failures, operand: { staticType } }: LogicalTerm): boolean {
  if (failures.length === 0 || failsToUnmarkedUnknown(node)) return false;
  // A conditional whose condition fails still has the type of its branches.
  const mayBeNonBool = stripParentheses(node).kind !== "binary" && staticType.kind !== "bool";
  return mayBeNonBool || (staticType.valueFlags & MARKED) !== 0 || !propagatesFailure(node);
}

export function lowerLogicalTerm(node: Expression, context: Context): LogicalTerm {
  // Lowering twice at every nesting level would take exponential time.
  if (context.continuesAfterFailure)
    return (failsToUnmarkedUnknown(node) ? lowerAbortingTerm : lowerContinuingTerm)(node, context);
  const abortingTerm = lowerAbortingTerm(node, context);
  return isFailedValueObserved(abortingTerm) ? lowerContinuingTerm(node, context) : abortingTerm;
}
