// Operators on values that may be unknown or marked. Generated code inlines the other cases.
import { EvaluationFailure } from "../errors/failure.js";
import { compareNumbers, isAtMost, type HclNumber } from "../numbers/index.js";
import { Unknown, type Value } from "../values/model.js";
import { boolType, numberType } from "../values/types.js";
import { DYNAMIC, getMarks, getNumberBounds, getType, NOT_NULL, unmark, withMarks } from "../values/values.js";
import { isConvertibleNull } from "./coerce.js";

/** The operands are results of `convertToNumberPreservingMarks`. */
export function evaluateArithmetic(
  operation: (a: HclNumber, b: HclNumber) => HclNumber | EvaluationFailure,
  left: Value,
  right?: Value,
): Value | EvaluationFailure {
  const [a, b] = [unmark(left), unmark(right ?? 0)];
  // In Terraform a unary operator loses the marks of an unknown operand.
  if (a instanceof Unknown && right === undefined) return new Unknown(numberType, NOT_NULL);
  const isUnknown = a instanceof Unknown || b instanceof Unknown;
  const result = isUnknown ? new Unknown(numberType, NOT_NULL) : operation(a as HclNumber, b as HclNumber);
  return result instanceof EvaluationFailure ? result : withMarks(result, getMarks(left) | getMarks(right ?? 0));
}

/** Evaluates `<`, or `<=` with `orEqual`. The operands are results of `convertToNumberPreservingMarks`. */
export function evaluateLessThan(left: Value, right: Value, orEqual: boolean): Value {
  const [a, b] = [unmark(left), unmark(right)];
  let result: Value = new Unknown(boolType, NOT_NULL);
  if (a instanceof Unknown || b instanceof Unknown) {
    const [[lowerA, upperA], [lowerB, upperB]] = [getNumberBounds(a), getNumberBounds(b)];
    if (compareNumbers(upperA, lowerB) < 0) result = true;
    else if (compareNumbers(lowerA, upperB) > 0) result = false;
  } else
    result = orEqual ? isAtMost(a as HclNumber, b as HclNumber) : compareNumbers(a as HclNumber, b as HclNumber) < 0;
  return withMarks(result, getMarks(left) | getMarks(right));
}

/** Negates a result of `convertToBoolPreservingMarks`. If it is unknown, `!` drops its marks, but `!=` keeps them. */
export function evaluateNot(operand: Value, keepsMarks = false): Value {
  const value = unmark(operand);
  return value instanceof Unknown
    ? withMarks(new Unknown(boolType, NOT_NULL), keepsMarks ? getMarks(operand) : 0)
    : withMarks(!value, getMarks(operand));
}

/** Returns the value that `==` uses for an operand that contains an error: `DYNAMIC` with the top-level marks. */
export function getFailedOperandPlaceholder(operand: Value): Value {
  return withMarks(DYNAMIC, getMarks(operand));
}

/** Replaces `result` with an unknown value, since Terraform skips an operation if an operand has an error. */
export function getFailedResultPlaceholder(result: Value): Value {
  return withMarks(new Unknown(getType(result)), getMarks(result));
}

/** Replaces a null `operand`, which is not an error if the other operand failed and the operation is skipped. */
export function suppressNullOperandError(operand: Value): Value {
  return isConvertibleNull(operand, "number") ? getFailedOperandPlaceholder(operand) : operand;
}
