// The entry point of expression lowering: dispatches on the AST node kind. Each lowering appends the statements that
// can fail to `context`, and returns an `Operand`: a side-effect-free JavaScript expression and its static type.
//
// The example translations in this directory are simplified: they omit input validation, budget accounting and source
// locations.
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { parseNumberLiteral } from "../../evaluate/expression.js";
import * as b from "../../js/builders.js";
import type { Expression, NumberLiteral } from "../../syntax/ast.js";
import { splitTraversal, stripParentheses } from "../../syntax/traversal.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { emitHostConversion } from "../core/host-conversion.js";
import { emitDeepValidation } from "../core/input.js";
import { createConstant, type Operand } from "../core/operand.js";
import { lowerAccess } from "./access.js";
import { lowerCall } from "./calls/call.js";
import { reuseOrLowerCall } from "./common-subexpressions.js";
import { lowerConditional } from "./conditional.js";
import { lowerObject, lowerTuple } from "./constructors.js";
import { lowerWithRecovery } from "./error-recovery.js";
import { lowerFor } from "./for.js";
import { hoistLoopInvariant } from "./hoist.js";
import { lowerLogical } from "./logical.js";
import { isNumeric, lowerArithmetic } from "./numbers/arithmetic.js";
import { lowerEqualities, lowerNot } from "./operators.js";
import { lowerSplat } from "./splat.js";
import { lowerTemplate } from "./template.js";
import { nameResult } from "./variable-names.js";

function lowerNumber(node: NumberLiteral, context: Context): Operand {
  const value = parseNumberLiteral(node);
  return value instanceof EvaluationFailure
    ? context.emitStaticFailure(value, { span: node })
    : createConstant(context.unit, value);
}

/** Lowers `node` itself without error recovery. Its children still use the recovery handler of `context`. */
export function lowerNode(node: Expression, context: Context, demand: Demand): Operand {
  switch (node.kind) {
    case "literal":
      return createConstant(context.unit, node.value);
    case "number":
      return lowerNumber(node, context);
    case "parentheses":
      return lowerExpression(node.expression, context, demand);
    case "variable":
    case "splatItem":
    case "attribute":
    case "index":
      return lowerAccess(node, context);
    case "template":
      return lowerTemplate(node, context);
    case "tuple":
      return lowerTuple(node, context, demand);
    case "object":
      return lowerObject(node, context, demand);
    case "unary":
      return node.operator === "!" ? lowerNot(node, context) : lowerArithmetic(node, context, demand);
    case "binary":
      if (isNumeric(node)) return lowerArithmetic(node, context, demand);
      return node.operator === "&&" || node.operator === "||"
        ? lowerLogical(node, context)
        : lowerEqualities(node, context);
    case "conditional":
      return lowerConditional(node, context, demand);
    case "for":
      return lowerFor(node, context, demand);
    case "splat":
      return lowerSplat(node, context, demand);
    case "call":
      return reuseOrLowerCall(node, context, demand, () => lowerCall(node, context, demand));
  }
}

/**
 * Lowers `node`. The returned operand may be host input that is not yet validated. `name` is the argument or
 * attribute that `node` is assigned to, which names the generated variable.
 */
export function lowerExpression(
  node: Expression,
  context: Context,
  demand: Demand = "exactType",
  name?: string,
): Operand {
  const startIndex = context.statements.length;
  const operand = context.recoveryHandler ? lowerWithRecovery(node, context) : lowerNode(node, context, demand);
  b.withLocation(node, operand.expression);
  b.setLocations(context.statements, startIndex, node);
  nameResult(operand, node, context.statements, startIndex, name && !isReference(node) ? name : undefined);
  return operand;
}

/** Lowers `node` to a deeply validated value, converted for the host if `demand` is "hostResult". */
export function lowerValue(node: Expression, context: Context, demand: Demand = "exactType", name?: string): Operand {
  const lowerAndValidate = (inner: Context): Operand => {
    if (demand !== "hostResult") return emitDeepValidation(inner, lowerExpression(node, inner, demand, name));
    // An unknown or marked child can change its container, so host conversion must wait for the whole value.
    const innerDemand = inner.isKnownAndUnmarked(node) ? "hostResult" : "valueOnly";
    return emitHostConversion(inner, lowerExpression(node, inner, innerDemand, name));
  };
  const startIndex = context.statements.length;
  const operand = isTraversal(node) ? hoistLoopInvariant(node, context, lowerAndValidate) : lowerAndValidate(context);
  b.setLocations(context.statements, startIndex, node);
  return operand;
}

/** Whether `node` is an unparenthesized reference, whose validation is worth hoisting out of a loop. */
export const isTraversal = (node: Expression): boolean => isReference(node) && node.kind !== "parentheses";

/** Whether `node` is a variable or splat item, followed by any number of attribute and index steps. */
export function isReference(node: Expression): boolean {
  const { kind } = splitTraversal(stripParentheses(node)).base;
  return kind === "variable" || kind === "splatItem";
}

/** Whether `node` is a reference that is cheap enough to lower more than once. */
export const isShortReference = (node: Expression, context: Context): boolean =>
  isReference(node) && context.analyze(node).cost < 1;
