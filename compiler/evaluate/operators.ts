import { INVALID_OPERAND } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { add, divide, modulo, multiply, negate, subtract } from "../../runtime/numbers/index.js";
import { convertToBoolPreservingMarks, convertToNumberPreservingMarks } from "../../runtime/operations/coerce.js";
import {
  evaluateArithmetic,
  evaluateLessThan,
  evaluateNot,
  suppressNullOperandError,
} from "../../runtime/operations/operators.js";
import { evaluateEquals } from "../../runtime/values/equality.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { boolType, numberType } from "../../runtime/values/types.js";
import { getMarks, unmark, withMarks } from "../../runtime/values/values.js";
import type { Binary, Unary } from "../syntax/ast.js";
import { splitBinaryChain } from "../syntax/traversal.js";
import type { EvaluationContext } from "./context.js";
import { evaluateLazily, evaluateNode, evaluateSpeculatively } from "./expression.js";
import { decodeLazyValue, type LazyValue } from "./input/host-input.js";
import { decodeComparedOperand } from "./input/partial-reads.js";
import { applyLogical } from "./logical.js";
import { reportInvalidOperands } from "./operands.js";

const UNKNOWN_BOOL = new Unknown(boolType);
const UNKNOWN_NUMBER = new Unknown(numberType);

interface NumericOperator {
  /** The operands have been converted to numbers, but may be unknown or marked. */
  apply(left: Value, right: Value): Value | EvaluationFailure;
  /** The result if the operation fails. */
  readonly placeholder: Unknown;
}

const NUMERIC_OPERATORS = {
  "+": { apply: (left, right) => evaluateArithmetic(add, left, right), placeholder: UNKNOWN_NUMBER },
  "-": { apply: (left, right) => evaluateArithmetic(subtract, left, right), placeholder: UNKNOWN_NUMBER },
  "*": { apply: (left, right) => evaluateArithmetic(multiply, left, right), placeholder: UNKNOWN_NUMBER },
  "/": { apply: (left, right) => evaluateArithmetic(divide, left, right), placeholder: UNKNOWN_NUMBER },
  "%": { apply: (left, right) => evaluateArithmetic(modulo, left, right), placeholder: UNKNOWN_NUMBER },
  "<": { apply: (left, right) => evaluateLessThan(left, right, false), placeholder: UNKNOWN_BOOL },
  "<=": { apply: (left, right) => evaluateLessThan(left, right, true), placeholder: UNKNOWN_BOOL },
  ">": { apply: (left, right) => evaluateLessThan(right, left, false), placeholder: UNKNOWN_BOOL },
  ">=": { apply: (left, right) => evaluateLessThan(right, left, true), placeholder: UNKNOWN_BOOL },
} satisfies Record<string, NumericOperator>;

const convertToNumber = (operand: Value): Value | EvaluationFailure =>
  convertToNumberPreservingMarks(operand, INVALID_OPERAND);

/** A null operand passes the type check, and fails only if the operation is applied. */
const checkNumberType = (operand: Value): Value | EvaluationFailure =>
  convertToNumber(suppressNullOperandError(operand));

export function evaluateUnary(node: Unary, context: EvaluationContext): Value {
  const startIndex = context.errorCount;
  const operand = evaluateNode(node.operand, context);
  const isNegation = node.operator === "-";
  const placeholder = isNegation ? UNKNOWN_NUMBER : UNKNOWN_BOOL;
  if (context.errorCount > startIndex) return placeholder;
  const converted = isNegation ? convertToNumber(operand) : convertToBoolPreservingMarks(operand, INVALID_OPERAND);
  if (converted instanceof EvaluationFailure) return context.reportFailure(converted, node.operand, placeholder);
  return isNegation ? (evaluateArithmetic(negate, converted) as Value) : evaluateNot(converted);
}

/** The diagnostics of both operands begin at `startIndex`. */
function applyNumeric(node: Binary, left: Value, right: Value, startIndex: number, context: EvaluationContext): Value {
  const { apply, placeholder }: NumericOperator = NUMERIC_OPERATORS[node.operator as keyof typeof NUMERIC_OPERATORS];
  const leftNumber = convertToNumber(left);
  const rightNumber = convertToNumber(right);
  if (leftNumber instanceof EvaluationFailure || rightNumber instanceof EvaluationFailure) {
    if (reportInvalidOperands(node, checkNumberType(left), checkNumberType(right), startIndex, context))
      return placeholder;
  }
  if (context.errorCount > startIndex) return withMarks(placeholder, getMarks(left) | getMarks(right));
  if (leftNumber instanceof EvaluationFailure) return context.reportFailure(leftNumber, node.left, placeholder);
  if (rightNumber instanceof EvaluationFailure) return context.reportFailure(rightNumber, node.right, placeholder);
  const result = apply(leftNumber, rightNumber);
  return result instanceof EvaluationFailure ? context.reportFailure(result, node, placeholder) : result;
}

function evaluateEquality(node: Binary, leftOperand: LazyValue, startIndex: number, context: EvaluationContext): Value {
  const rightOperand = evaluateLazily(node.right, context);
  const left = decodeComparedOperand(leftOperand, rightOperand, context);
  const right = decodeComparedOperand(rightOperand, leftOperand, context);
  if (context.errorCount > startIndex) return withMarks(UNKNOWN_BOOL, getMarks(left) | getMarks(right));
  return node.operator === "==" ? evaluateEquals(left, right) : evaluateNot(evaluateEquals(left, right), true);
}

/** Evaluates the right operand of `node`, and applies its operator. */
function evaluateLink(node: Binary, leftOperand: LazyValue, startIndex: number, context: EvaluationContext): Value {
  const { operator } = node;
  if (operator === "==" || operator === "!=") return evaluateEquality(node, leftOperand, startIndex, context);
  const left = decodeLazyValue(leftOperand, context);
  if (operator !== "&&" && operator !== "||")
    return applyNumeric(node, left, evaluateNode(node.right, context), startIndex, context);
  const rightIndex = context.errorCount;
  const isDecided = unmark(left) === (operator === "||");
  if (!isDecided) context.recordBranch(node.right, "evaluated");
  context.cancellableErrorCount += rightIndex - startIndex;
  const right = (isDecided ? evaluateSpeculatively : evaluateNode)(node.right, context);
  context.cancellableErrorCount -= rightIndex - startIndex;
  return applyLogical(node, left, right, startIndex, rightIndex, context);
}

/** Iterates over a left-associative chain such as `a + b - c`, whose length the nesting limit does not bound. */
export function evaluateBinary(node: Binary, context: EvaluationContext): Value {
  const startIndex = context.errorCount;
  if (node.left.kind !== "binary") return evaluateLink(node, evaluateLazily(node.left, context), startIndex, context);
  const { first, links } = splitBinaryChain(node, () => true);
  let left = evaluateLazily(first, context);
  for (const link of links) left = evaluateLink(link, left, startIndex, context);
  return left as Value;
}
