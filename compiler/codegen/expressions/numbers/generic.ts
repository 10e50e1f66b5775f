// Lowers numeric operators to runtime calls, which accept any number, including unknown and marked ones.
//
//   a + b    →    unwrapOrThrow(add(a, b))
//   a < b    →    compareNumbers(a, b) < 0
import type { EvaluationFailure } from "../../../../runtime/errors/failure.js";
import {
  add,
  compareNumbers,
  divide,
  isAtMost,
  modulo,
  multiply,
  negate,
  subtract,
  type HclNumber,
} from "../../../../runtime/numbers/index.js";
import { evaluateArithmetic, evaluateLessThan } from "../../../../runtime/operations/operators.js";
import { computeCountModulo } from "../../../../runtime/values/boxing-descriptor.js";
import * as b from "../../../js/builders.js";
import type { Binary, Unary } from "../../../syntax/ast.js";
import {
  BOOL,
  createAnyType,
  LOW_PRECISION,
  LOW_PRECISION_FRACTION,
  mayBeUnknownOrMarked,
  NUMBER,
  UNKNOWN_OR_MARKED,
  withPrecisionFlags,
  type StaticType,
} from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { createConstant, isConstant, type Operand } from "../../core/operand.js";
import { emitOperation, foldOperation } from "../../core/operation.js";
import { RESULT_NAMES } from "./term.js";

export const ARITHMETIC_OPERATIONS = { "+": add, "-": subtract, "*": multiply, "/": divide, "%": modulo };

export const withOperandFlags = (staticType: StaticType, ...operands: Operand[]): StaticType =>
  createAnyType(
    operands.reduce(
      (valueFlags, operand) => valueFlags | (operand.staticType.valueFlags & UNKNOWN_OR_MARKED),
      staticType.valueFlags,
    ),
    [staticType],
    false,
  );

const isCount = ({ staticType }: Operand): boolean => staticType.kind === "number" && staticType.isCount === true;

/** A result has the greater of its operands' precisions, but a remainder has that of the dividend. */
function inferPrecisionFlags(operator: string, left: Operand, right: Operand): number {
  const [first, second] = [left.staticType.valueFlags, right.staticType.valueFlags];
  if (operator !== "%")
    return first & second & LOW_PRECISION
      ? LOW_PRECISION | (operator === "/" ? LOW_PRECISION_FRACTION : (first | second) & LOW_PRECISION_FRACTION)
      : 0;
  const hasIntegerDivisor = isCount(right) || Number.isInteger(right.constant);
  return first & LOW_PRECISION
    ? LOW_PRECISION | (hasIntegerDivisor ? first & LOW_PRECISION_FRACTION : LOW_PRECISION_FRACTION)
    : 0;
}

export function lowerGenericArithmetic(node: Binary, context: Context, left: Operand, right: Operand): Operand {
  const operator = node.operator as keyof typeof ARITHMETIC_OPERATIONS;
  const location = { span: node };
  const precision = inferPrecisionFlags(operator, left, right);
  const isFractionalRemainder = operator === "%" && (precision & LOW_PRECISION_FRACTION) !== 0;
  const isCountRemainder = isFractionalRemainder && isCount(left);
  const countTest = isFractionalRemainder && !mayBeUnknownOrMarked(right.staticType) ? left.countTest : undefined;
  const operation = isCountRemainder ? computeCountModulo : ARITHMETIC_OPERATIONS[operator];
  if (precision & LOW_PRECISION_FRACTION && !isCountRemainder && !countTest) context.unit.observesCountPrecision = true;
  const staticType = withPrecisionFlags(NUMBER, precision);

  const folded = foldOperation(context, ([a, c]) => evaluateArithmetic(operation, a, c), [left, right], location);
  if (folded)
    return isConstant(folded) ? createConstant(context.unit, folded.constant, precision) : { ...folded, staticType };
  if (mayBeUnknownOrMarked(left.staticType) || mayBeUnknownOrMarked(right.staticType)) {
    const expression = context.callRuntime(
      evaluateArithmetic,
      context.unit.importRuntime(operation),
      left.expression,
      right.expression,
    );
    return {
      expression: context.emitFallibleCall(RESULT_NAMES[operator], expression, location),
      staticType: withOperandFlags(staticType, left, right),
    };
  }
  let call = context.callRuntime(operation, left.expression, right.expression);
  if (countTest)
    call = b.conditional(countTest, context.callRuntime(computeCountModulo, left.expression, right.expression), call);
  return { expression: context.emitFallibleCall(RESULT_NAMES[operator], call, location), staticType };
}

export function lowerGenericComparison(node: Binary, context: Context, left: Operand, right: Operand): Operand {
  const operator = node.operator as "<" | "<=" | ">" | ">=";
  const orEqual = operator.endsWith("=");
  const [low, high] = operator.startsWith("<") ? [left, right] : [right, left];
  if (
    mayBeUnknownOrMarked(left.staticType) ||
    mayBeUnknownOrMarked(right.staticType) ||
    (isConstant(left) && isConstant(right))
  ) {
    const staticType = withOperandFlags(BOOL, left, right);
    return emitOperation(context, evaluateLessThan, [low, high, createConstant(context.unit, orEqual)], {
      span: node,
      staticType,
      isInfallible: true,
    });
  }
  const expression = orEqual
    ? context.callRuntime(isAtMost, low.expression, high.expression)
    : b.binary(context.callRuntime(compareNumbers, left.expression, right.expression), operator, b.literal(0));
  return { expression, staticType: BOOL };
}

export function lowerGenericNegation(node: Unary, context: Context, operand: Operand): Operand {
  const staticType = withPrecisionFlags(NUMBER, operand.staticType.valueFlags);
  const folded = foldOperation(
    context,
    ([value]) => evaluateArithmetic(negate as (a: HclNumber) => HclNumber | EvaluationFailure, value),
    [operand],
    {
      span: node,
    },
  );
  if (folded || !mayBeUnknownOrMarked(operand.staticType))
    return folded ?? { expression: context.callRuntime(negate, operand.expression), staticType };
  return {
    expression: context.callRuntime(evaluateArithmetic, context.unit.importRuntime(negate), operand.expression),
    staticType: withOperandFlags(staticType, operand),
  };
}
