import { INVALID_OPERAND, OPERATION_FAILED } from "../errors/catalogue.js";
import { createError, EvaluationFailure } from "../errors/failure.js";
import type { HclError, SourceLocation } from "../support/error.js";
import { Unknown, type Value } from "../values/model.js";
import { boolType } from "../values/types.js";
import { getMarks, NOT_NULL, unmark, withMarks } from "../values/values.js";
import { convertToBoolPreservingMarks, isConvertibleNull } from "./coerce.js";
import { createTypeFailure } from "./failures.js";

/** Converts an operand of `&&` or `||`. A null is accepted, since the other operand may determine the result. */
export function convertLogicalOperand(value: Value): Value | EvaluationFailure {
  return isConvertibleNull(value, "bool")
    ? withMarks(null, getMarks(value))
    : convertToBoolPreservingMarks(value, INVALID_OPERAND);
}

export function createNullOperandFailure(): EvaluationFailure {
  return createTypeFailure(OPERATION_FAILED, "a bool", null);
}

/** An operand or result with its error, if any. Terraform continues after an error, usually with an unknown `value`. */
export interface LogicalResult<ErrorType> {
  readonly value: Value;
  readonly error?: ErrorType;
}

/**
 * Evaluates `||` if `shortCircuitValue` is true, and `&&` otherwise. Only the error of the operand that determines the
 * result is reported. The operator's own error is an `HclError` if `location` is passed, and otherwise a failure.
 */
export function evaluateLogical<Reported>(
  shortCircuitValue: boolean,
  left: LogicalResult<Reported>,
  right: LogicalResult<Reported>,
  location?: SourceLocation,
): LogicalResult<Reported | EvaluationFailure | HclError> {
  if (typeof left.value === "boolean" && typeof right.value === "boolean" && !left.error)
    return left.value === shortCircuitValue ? left : right;
  const first = convertLogicalOperand(left.value);
  const second = convertLogicalOperand(right.value);
  if (first instanceof EvaluationFailure)
    return createFailedResult(new EvaluationFailure(first.errorKind, first.reason, 0), location);
  if (second instanceof EvaluationFailure)
    return createFailedResult(new EvaluationFailure(second.errorKind, second.reason, 1), location);
  const a = unmark(first);
  const b = unmark(second);
  const marks = getMarks(first) | getMarks(second);
  // A null operand counts as false.
  if ((a ?? false) === shortCircuitValue) return { value: withMarks(shortCircuitValue, marks), error: left.error };
  if ((b ?? false) === shortCircuitValue) return { value: withMarks(shortCircuitValue, marks), error: right.error };
  const isUnknown = a instanceof Unknown || b instanceof Unknown;
  const error = a instanceof Unknown ? left.error : b instanceof Unknown ? right.error : (left.error ?? right.error);
  if (isUnknown || error) return { value: withMarks(new Unknown(boolType, NOT_NULL), marks), error };
  return a === null || b === null
    ? createFailedResult(createNullOperandFailure(), location)
    : { value: withMarks(!shortCircuitValue, marks), error };
}

function createFailedResult(
  failure: EvaluationFailure,
  location?: SourceLocation,
): LogicalResult<EvaluationFailure | HclError> {
  return { value: new Unknown(boolType), error: location ? createError(failure, location) : failure };
}
