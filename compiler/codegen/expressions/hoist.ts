// Loop-invariant code motion. An invariant is evaluated lazily, on first use: evaluating it before the loop could
// report an error for a loop that is empty or never reaches it.
//
//   [for name in names : "${lower(prefix)}${name}"]
//
//   let prefixLower;
//   for (...) {
//     if (prefixLower === undefined) prefixLower = lower(prefix);
//     ...
//   }
import * as b from "../../js/builders.js";
import type { Expression } from "../../syntax/ast.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { emitDeepValidation } from "../core/input.js";
import type { Operand } from "../core/operand.js";
import { isReference, isShortReference, lowerExpression, lowerValue } from "./expression.js";
import { deriveName } from "./variable-names.js";

/** Returns the number of enclosing loops that `node` must stay inside. */
function getRequiredLoopDepth(node: Expression, context: Context): number {
  if (context.loops.length === 0 || context.recoveryHandler) return Infinity;
  const { freeVariables, isImpure } = context.analyze(node);
  // In cold code, a short reference is not worth the code that caches it.
  return isImpure || (context.isCold && isShortReference(node, context))
    ? Infinity
    : Math.max(0, ...Array.from(freeVariables.keys(), (name) => context.findBinding(name)?.depth ?? 0));
}

export const isLoopInvariant = (node: Expression, context: Context): boolean =>
  getRequiredLoopDepth(node, context) < context.loops.length;

/**
 * Calls `lower`, and caches its result across the iterations of every enclosing loop that `node` does not depend on.
 * `lower` must return a validated operand.
 */
export function hoistLoopInvariant(
  node: Expression,
  context: Context,
  lower: (inner: Context) => Operand,
  hint = deriveName(node) ?? "invariant",
): Operand {
  const depth = getRequiredLoopDepth(node, context);
  if (depth >= context.loops.length) return lower(context);

  // Clear `untakenBranchTest`: the hoisted value is cached across iterations, so an iteration that takes the branch
  // must not reuse a value that was computed with errors suppressed.
  const inner = context.createNested({ loops: context.loops.slice(0, depth), untakenBranchTest: undefined });
  const operand = lower(inner);
  if (
    inner.statements.length === 0 &&
    (b.isTrivial(operand.expression) || operand.expression.type === "MemberExpression")
  )
    return operand;
  const cached = b.variable(hint);
  context.loops[depth].statements.push(b.declare(cached));
  context.emitIf(b.isUndefined(cached), b.appendAssignment(inner.statements, cached, operand.expression));
  return { ...operand, expression: cached };
}

/** Lowers and validates `node`. Iterations may share the value, so the consumer must not store it in a result. */
export function lowerValidatedHoisted(node: Expression, context: Context, demand: Demand = "exactType"): Operand {
  return hoistLoopInvariant(node, context, (inner) => lowerValue(node, inner, demand));
}

/** Like `lowerValidatedHoisted`, but leaves input unvalidated, for a consumer that reads only some children. */
export function lowerUnvalidated(node: Expression, context: Context, demand: Demand = "exactType"): Operand {
  return isReference(node) ? lowerExpression(node, context, demand) : lowerValidatedHoisted(node, context, demand);
}

/** Deeply validates `operand`, which `lowerUnvalidated` returned for `node`. */
export function emitHoistedValidation(node: Expression, context: Context, operand: Operand): Operand {
  const isCostly =
    operand.staticType.kind === "input" && !["string", "number", "bool"].includes(operand.staticType.type.kind);
  return isCostly
    ? hoistLoopInvariant(node, context, (inner) => emitDeepValidation(inner, operand))
    : emitDeepValidation(context, operand);
}
