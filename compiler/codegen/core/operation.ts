// Lowers calls of the generic operations of the runtime, and folds them if their operands are constant.
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { ArbitraryPrecisionNumber } from "../../../runtime/numbers/hcl-number.js";
import { HclError } from "../../../runtime/support/error.js";
import { resetEvaluationState } from "../../../runtime/support/evaluation-state.js";
import { isRecord } from "../../../runtime/support/records.js";
import type { Value } from "../../../runtime/values/model.js";
import { getContents } from "../../../runtime/values/values.js";
import { getContentFlags } from "../../../runtime/values/walk.js";
import { runWithBudget } from "../../evaluate/budget.js";
import * as b from "../../js/builders.js";
import { combineValueFlags, toRuntimeType, type StaticType } from "../../types/static-type.js";
import type { Context } from "./context.js";
import type { ErrorLocation } from "./failure-handler.js";
import { emitDeepValidation } from "./input.js";
import { boxOperand, createConstant, createUnknownOfType, isConstant, type Operand } from "./operand.js";

/** A result that is larger than this and than each of its operands is computed at run time. */
const MAX_FOLDED_SIZE = 200;
const MAX_WORK_PER_FOLD = 200_000;

/** Estimates the number of ESTree nodes in the literal for `value`. */
export function estimateLiteralSize(value: Value): number {
  if (typeof value === "string") return 1 + value.length / 8;
  if (typeof value === "bigint") return value.toString(16).length / 4;
  const contents = getContents(value);
  if (!Array.isArray(contents) && !isRecord(contents)) return 1;
  return Object.values(contents as Record<string, Value>).reduce<number>(
    (sum, child) => sum + estimateLiteralSize(child),
    1,
  );
}

export const isSmallConstant = (value: Value): boolean => estimateLiteralSize(value) <= MAX_FOLDED_SIZE;

/** Returns the result of `run`, or undefined if it exceeds a limit: evaluation may never reach that operation. */
export function tryEvaluateAtCompileTime<T>(context: Context, run: () => T): T | undefined {
  try {
    return runWithBudget(context.unit, Math.min(context.unit.limits.work, MAX_WORK_PER_FOLD), run);
  } catch (error) {
    if (error instanceof HclError) return undefined;
    throw error;
  } finally {
    resetEvaluationState(context.unit.limits);
  }
}

/** Returns the constant of each operand or an unknown of its type, or undefined if some operand has neither. */
export function getStaticValues(operands: readonly Operand[]): Value[] | undefined {
  const values: Value[] = [];
  for (const operand of operands) {
    const type = isConstant(operand) ? undefined : toRuntimeType(operand.staticType);
    if (!type && !isConstant(operand)) return undefined;
    values.push(type ? createUnknownOfType(type) : operand.constant!);
  }
  return values;
}

/**
 * Folds an operation whose operands are all constant, or returns undefined. `run` calls the function that generated
 * code would call, so the result cannot differ.
 */
export function foldOperation(
  context: Context,
  run: (values: Value[]) => Value | EvaluationFailure,
  operands: readonly Operand[],
  errorLocation: ErrorLocation,
): Operand | undefined {
  if (!operands.every(isConstant)) return undefined;
  const values = operands.map((operand) => operand.constant!);
  const result = tryEvaluateAtCompileTime(context, () => {
    const value = run(values);
    if (value instanceof EvaluationFailure) return new EvaluationFailure(value.errorKind, value.detail, value.operand);
    if (value instanceof ArbitraryPrecisionNumber) value.toHostValue();
    // Unlike `estimateLiteralSize`, this traversal enforces the limits.
    getContentFlags(value);
    const size = estimateLiteralSize(value);
    return size <= MAX_FOLDED_SIZE || values.some((operandValue) => size <= estimateLiteralSize(operandValue))
      ? value
      : undefined;
  });
  if (result instanceof EvaluationFailure) return context.emitStaticFailure(result, errorLocation);
  return result === undefined
    ? undefined
    : createConstant(context.unit, result, combineValueFlags(operands.map(({ staticType }) => staticType)));
}

/** Throws at compile time if the types of `operands` make the operation fail. `run` must accept unknown values. */
export function reportStaticTypeError(
  context: Context,
  run: (values: Value[]) => unknown,
  operands: readonly Operand[],
  errorLocation: ErrorLocation,
): void {
  const values = context.isUnconditional && context.handler.throws ? getStaticValues(operands) : undefined;
  const result = values && tryEvaluateAtCompileTime(context, () => run(values));
  if (result instanceof EvaluationFailure) context.emitStaticFailure(result, errorLocation);
}

/** Validates `operand`, and returns an expression for it as a boxed `Value`. */
export function emitBoxedValue(context: Context, operand: Operand): b.JsExpression {
  return boxOperand(context.unit, emitDeepValidation(context, operand)).expression;
}

export interface OperationOptions extends ErrorLocation {
  readonly staticType: StaticType;
  readonly hint?: string;
  /** The operation never returns an `EvaluationFailure`. */
  readonly isInfallible?: boolean;
  /** A test, and the result to use without calling the operation when the test holds. */
  readonly fastPath?: readonly [b.JsExpression, b.JsExpression];
}

/** Folds or emits a call of `operation`, a runtime function that accepts any `Value`. */
export function emitOperation(
  context: Context,
  operation: (...values: never[]) => Value | EvaluationFailure,
  operands: readonly Operand[],
  options: OperationOptions,
): Operand {
  const run = (values: Value[]): Value | EvaluationFailure => operation(...(values as never[]));
  const folded = foldOperation(context, run, operands, options);
  if (folded) return folded;
  const { span, staticType, hint = "value", isInfallible } = options;
  if (!isInfallible) reportStaticTypeError(context, run, operands, options);
  const expression = b.withLocation(
    span,
    context.callRuntime(operation, ...operands.map((operand) => emitBoxedValue(context, operand))),
  );
  return {
    expression: isInfallible ? expression : context.emitFallibleCall(hint, expression, options, options.fastPath),
    staticType,
  };
}
