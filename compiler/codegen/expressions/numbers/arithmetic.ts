// Lowers numeric operators, and `abs`, `ceil`, `floor`, `min` and `max`. Terraform computes with 512-bit floats;
// generated code uses doubles wherever a guard proves the result identical. This file collects the operations into a
// `Term`, and numeric-queries.ts emits it.
//
//   a * b + 1    →    isSafeInteger(a) && isSafeInteger(b) && isSafeInteger(a * b) && isSafeInteger(a * b + 1)
//                       ? a * b + 1
//                       : add(multiply(a, b), 1)
import { INVALID_OPERAND } from "../../../../runtime/errors/catalogue.js";
import type { Binary, Call, Expression } from "../../../syntax/ast.js";
import { splitBinaryChain, stripParentheses } from "../../../syntax/traversal.js";
import { coerceArgument, coerceOperand } from "../../core/coerce.js";
import type { Context } from "../../core/context.js";
import type { Demand } from "../../core/demand.js";
import { createSilentHandler } from "../../core/failure-handler.js";
import { getOperandKind } from "../../core/input.js";
import { isConstant, type Operand } from "../../core/operand.js";
import { getCallSite } from "../calls/call.js";
import { lowerInvocation } from "../calls/invoke.js";
import { getBuiltIn, getFunctionRule } from "../calls/rule.js";
import { isReference, lowerExpression } from "../expression.js";
import { lowerUnvalidated } from "../hoist.js";
import { ARITHMETIC_OPERATIONS, lowerGenericArithmetic, lowerGenericNegation } from "./generic.js";
import {
  lowerComparison,
  lowerExactNumber,
  lowerHostNumber,
  lowerRemainder,
  lowerRounding,
  needsGeneralForm,
} from "./numeric-queries.js";
import { createLeaf, getTermSize, isLeaf, type Operation, type Term } from "./term.js";

/** The maximum node count of a term. It bounds duplicated code and the accumulated rounding error. */
const MAX_TERM_SIZE = 19;

export const isNumeric = ({ operator }: Binary): boolean => operator in ARITHMETIC_OPERATIONS || /^[<>]/.test(operator);

export function isArithmeticCall(node: Call, context: Context): boolean {
  const count = node.arguments.length;
  return (
    count > 0 &&
    count <= (getFunctionRule(context, node)?.arithmetic?.maxArity ?? 0) &&
    !node.expandsLast &&
    context.isKnownAndUnmarked(node)
  );
}

function createOperationTerm(context: Context, node: Operation): Term {
  const lowerExact = (child: Term): Operand => lowerExactNumber(context, child);
  if (needsGeneralForm(node.operands)) {
    const operand = node.lowerGeneric(context, node.operands.map(lowerExact));
    const keepsSource =
      isConstant(operand) && typeof operand.constant !== "number" && getTermSize(node) < MAX_TERM_SIZE / 2;
    return keepsSource ? { operand, sourceOperation: node } : createLeaf(context, operand);
  }
  if (getTermSize(node) <= MAX_TERM_SIZE) return node;
  return { ...node, operands: node.operands.map((child) => createLeaf(context, lowerExact(child))) };
}

function coerceTerm(context: Context, term: Term, node: Expression): Term {
  if (!isLeaf(term) || term.sourceOperation) return term;
  return createLeaf(context, coerceOperand(context, term.operand, "number", INVALID_OPERAND, node));
}

/** Collects an operator chain iteratively, splitting it into terms of at most `MAX_TERM_SIZE` nodes. */
function collectChain(node: Binary, context: Context): Term {
  const { first, links } = splitBinaryChain(node, isNumeric);
  let term = collectTerm(first, context);
  for (const link of links) {
    const left = coerceTerm(context, term, link.left);
    const terms = [left, coerceTerm(context, collectTerm(link.right, context), link.right)];
    const { operator } = link;
    if (operator === "+" || operator === "-" || operator === "*" || operator === "/") {
      const lowerGeneric: Operation["lowerGeneric"] = (inner, [x, y]) => lowerGenericArithmetic(link, inner, x, y);
      term = createOperationTerm(context, { operator, operands: terms, lowerGeneric });
    } else term = { operand: (operator === "%" ? lowerRemainder : lowerComparison)(link, context, terms) };
  }
  return term;
}

function mayBeNumber(operand: Operand): boolean {
  const kind = getOperandKind(operand);
  return isConstant(operand) ? kind === "number" && operand.constant !== null : kind === "number" || kind === "any";
}

function collectCall(node: Call, context: Context): Term {
  const { definition, rule } = getBuiltIn(context, node)!;
  const { operator } = rule.arithmetic!;
  const callee = { definition, expression: context.unit.importRuntime(definition) };
  const location = getCallSite(node);
  const lowerGeneric: Operation["lowerGeneric"] = (inner, operands) =>
    lowerInvocation(inner, callee, operands, location);
  const argumentTerms = node.arguments.map((argument) => collectTerm(argument, context));
  if (argumentTerms.some((child) => isLeaf(child) && !mayBeNumber(child.operand))) {
    const operands = argumentTerms.map((child) => lowerExactNumber(context, child));
    return { operand: lowerGeneric(context, operands) };
  }
  const terms = argumentTerms.map((child, index) =>
    isLeaf(child) && !child.sourceOperation
      ? createLeaf(context, coerceArgument(context, child.operand, "number", index, { ...location, callee }))
      : child,
  );
  if (operator !== "floor" && operator !== "ceil")
    return createOperationTerm(context, { operator, operands: terms, lowerGeneric });
  if (needsGeneralForm(terms)) return { operand: lowerGeneric(context, [lowerExactNumber(context, terms[0])]) };
  return { operand: lowerRounding(context, operator, terms[0], lowerGeneric) };
}

/**
 * Lowers the leaves of `expression` and returns its term. A term that is a single leaf is not yet converted to number.
 */
export function collectTerm(expression: Expression, context: Context): Term {
  const node = stripParentheses(expression);
  if (node.kind === "binary" && isNumeric(node)) return collectChain(node, context);
  if (node.kind === "unary" && node.operator === "-") {
    return createOperationTerm(context, {
      operator: "negate",
      operands: [coerceTerm(context, collectTerm(node.operand, context), node.operand)],
      lowerGeneric: (inner, [operand]) => lowerGenericNegation(node, inner, operand),
    });
  }
  if (node.kind !== "call" || !isArithmeticCall(node, context))
    return { operand: lowerUnvalidated(expression, context) };
  return collectCall(node, context);
}

/** Lowers a numeric operator, or a call that satisfies `isArithmeticCall`. */
export function lowerArithmetic(node: Expression, context: Context, demand: Demand): Operand {
  return (demand === "hostResult" ? lowerHostNumber : lowerExactNumber)(context, collectTerm(node, context));
}

/** Whether `expression` always evaluates to a number or a null of type number. */
export function returnsNumber(expression: Expression, context: Context): boolean {
  const node = stripParentheses(expression);
  if (node.kind === "conditional")
    return returnsNumber(node.whenTrue, context) && returnsNumber(node.whenFalse, context);
  if (node.kind === "binary") return node.operator in ARITHMETIC_OPERATIONS;
  if (node.kind === "unary") return node.operator === "-";
  if (node.kind === "call") return isArithmeticCall(node, context);
  if (!isReference(node)) return node.kind === "number";
  // Lower the reference only for its static type, and discard the code.
  const { staticType } = lowerExpression(
    node,
    context.createNested({ isDuplicatedCode: true, handler: createSilentHandler() }),
  );
  return (staticType.kind === "input" ? staticType.type : staticType).kind === "number";
}
