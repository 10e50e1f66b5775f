import { EvaluationFailure } from "../../errors/failure.js";
import {
  add,
  compareNumbers,
  getSign,
  numbersEqual,
  toInt64Precision,
  toSafeInteger,
  type HclNumber,
} from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { listOf, numberType } from "../../values/types.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";

export const MAX_RANGE_LENGTH = 1024;

const createTooLongFailure = (): EvaluationFailure =>
  createCallFailure(`the result would exceed ${MAX_RANGE_LENGTH} elements; use a smaller range or a larger step`);

const isSmallInteger = (number: unknown): number is number => typeof number === "number" && (number | 0) === number;

/** Whether the range from `start` to `limit` is the `limit - start` consecutive integers from `start`. */
export function isCountingRange(start: unknown, limit: unknown): boolean {
  if (!isSmallInteger(start) || !isSmallInteger(limit) || Object.is(start, -0)) return false;
  return start <= limit && limit - start <= MAX_RANGE_LENGTH;
}

function createIntegerRange(start: number, end: number, step: number): number[] | EvaluationFailure {
  const count = start === end ? 0 : Math.ceil(Math.abs((end - start) / step));
  if (count > MAX_RANGE_LENGTH) return createTooLongFailure();
  consumeBudget(count);
  const numbers = new Array<number>(count);
  for (let index = 0, number = start; index < count; index++, number += step) numbers[index] = number;
  return numbers;
}

function createExactRange(
  start: HclNumber,
  end: HclNumber,
  step: HclNumber,
  direction: number,
): HclNumber[] | EvaluationFailure {
  const numbers: HclNumber[] = [];
  for (let number = start; compareNumbers(end, number) === direction && !numbersEqual(number, end);) {
    if (numbers.length === MAX_RANGE_LENGTH) return createTooLongFailure();
    consumeBudget(1);
    numbers.push(number);
    const next = add(number, step);
    if (next instanceof EvaluationFailure)
      return createCallFailure("the start and the step are infinities of opposite sign, whose sum is undefined");
    number = next;
  }
  return numbers;
}

/** Returns a sequence of numbers up to an exclusive limit: (limit), (start, limit) or (start, limit, step). */
export const range = /* @__PURE__ */ defineFunction(
  {
    name: "range",
    parameters: [],
    rest: { name: "numbers", type: numberType },
    returns: /* @__PURE__ */ listOf(numberType),
    resultPrecision: "int64IfUnary",
  },
  (args) => {
    if (args.length < 1 || args.length > 3)
      return createCallFailure(`expected 1 to 3 arguments; received ${args.length}`);
    const start = args.length === 1 ? 0 : args[0];
    const limit = args.length === 1 ? args[0] : args[1];
    // The precision of `limit` does not affect the result.
    const end = toSafeInteger(limit) ?? limit;
    const limitOrder = compareNumbers(end, start);
    const direction = (args.length === 3 ? getSign(args[2]) : limitOrder) < 0 ? -1 : 1;
    if (limitOrder === -direction)
      return createArgumentFailure(
        1,
        direction > 0
          ? "the limit must not be less than the start unless the step is negative"
          : "the limit must not be greater than the start when the step is negative",
      );
    const step = args.length === 3 ? args[2] : direction;
    if (isSmallInteger(start) && isSmallInteger(end) && isSmallInteger(step))
      return createIntegerRange(start, end, step);
    // The default step has 64-bit precision, which is observable only if `start` has low precision too.
    const hasLowPrecisionStep = args.length < 3 && typeof start === "object";
    return createExactRange(start, end, hasLowPrecisionStep ? toInt64Precision(direction) : step, direction);
  },
);
