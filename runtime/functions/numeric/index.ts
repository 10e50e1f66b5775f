import type { EvaluationFailure } from "../../errors/failure.js";
import {
  abs as magnitude,
  ceil as roundUp,
  compareNumbers,
  floor as roundDown,
  fromFloat64,
  isInfinite,
  toFloat64,
  type HclNumber,
} from "../../numbers/index.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { anyType, numberType } from "../../values/types.js";
import { createArgumentFailure, createCallFailure, defineFunction } from "../core/define.js";
import { describeExpectedNumber, describeExpectedType, toInt64, toInt64Argument } from "../core/operands.js";
import { computeLogarithm, computePower } from "./doubles.js";
import { parseInteger } from "./parse-integer.js";

const NUMBER_PARAMETER = { name: "number", type: numberType } as const;

/** Returns the absolute value of a number. */
export const abs = /* @__PURE__ */ defineFunction(
  {
    name: "abs",
    parameters: [{ name: "number", type: numberType, marks: "deep" }],
    returns: numberType,
    infallible: true,
  },
  (number) => magnitude(number),
);

/** Rounds up to an integer. */
export const ceil = /* @__PURE__ */ defineFunction(
  { name: "ceil", parameters: [NUMBER_PARAMETER], returns: numberType, infallible: true },
  (number) => roundUp(number),
);

/** Rounds down to an integer. */
export const floor = /* @__PURE__ */ defineFunction(
  {
    name: "floor",
    parameters: [NUMBER_PARAMETER],
    returns: numberType,
    infallible: true,
  },
  (number) => roundDown(number),
);

/** Returns the sign of an integer: -1, 0 or 1. */
export const signum = /* @__PURE__ */ defineFunction(
  {
    name: "signum",
    parameters: [NUMBER_PARAMETER],
    returns: numberType,
    resultPrecision: "int64",
  },
  (number) => {
    const integer = toInt64Argument(number, "number");
    return typeof integer === "object" ? integer : integer > 0 ? 1 : integer < 0 ? -1 : 0;
  },
);

/** Returns the first maximum of `numbers` if `direction` is 1, or the first minimum if it is -1. */
function findExtremum(numbers: HclNumber[], direction: number): HclNumber | EvaluationFailure {
  if (numbers.length === 0) return createCallFailure("expected at least 1 argument; received 0");
  consumeBudget(numbers.length >> 4);
  let extremum = numbers[0];
  for (let index = 1; index < numbers.length; index++) {
    const next = numbers[index];
    // Subtracting doubles inline takes half the time of a call to `compareNumbers`.
    const order =
      typeof next === "number" && typeof extremum === "number" ? next - extremum : compareNumbers(next, extremum);
    if (order * direction > 0) extremum = next;
  }
  return extremum;
}

/** Returns the maximum of the numbers. */
export const max = /* @__PURE__ */ defineFunction(
  {
    name: "max",
    parameters: [],
    rest: { name: "numbers", type: numberType },
    returns: numberType,
  },
  (numbers) => findExtremum(numbers, 1),
);

/** Returns the minimum of the numbers. */
export const min = /* @__PURE__ */ defineFunction(
  {
    name: "min",
    parameters: [],
    rest: { name: "numbers", type: numberType },
    returns: numberType,
  },
  (numbers) => findExtremum(numbers, -1),
);

function applyFloat64Operation(
  operation: (x: number, y: number) => number,
  a: HclNumber,
  b: HclNumber,
): HclNumber | EvaluationFailure {
  const x = toFloat64(a);
  const y = toFloat64(b);
  if (isInfinite(x) !== isInfinite(a) || isInfinite(y) !== isInfinite(b)) {
    return createCallFailure(
      `the ${isInfinite(x) === isInfinite(a) ? "second" : "first"} argument exceeds the range of a double`,
    );
  }
  const result = operation(x, y);
  return Number.isNaN(result)
    ? createCallFailure(`the result is not a real number; received ${x} and ${y}`)
    : fromFloat64(result);
}

const computeLogarithmToBase = (number: number, base: number): number =>
  computeLogarithm(number) / computeLogarithm(base);

/** Returns the logarithm of a number to a base, in double precision. */
export const log = /* @__PURE__ */ defineFunction(
  {
    name: "log",
    parameters: [NUMBER_PARAMETER, { name: "base", type: numberType }],
    returns: numberType,
    resultPrecision: "float64",
  },
  (number, base) => applyFloat64Operation(computeLogarithmToBase, number, base),
);

/** Raises a number to a power, in double precision. */
export const pow = /* @__PURE__ */ defineFunction(
  {
    name: "pow",
    parameters: [NUMBER_PARAMETER, { name: "power", type: numberType }],
    returns: numberType,
    resultPrecision: "float64",
  },
  (number, exponent) => applyFloat64Operation(computePower, number, exponent),
);

/** Parses an integer in a base from 2 to 62. */
export const parseint = /* @__PURE__ */ defineFunction(
  {
    name: "parseint",
    parameters: [
      { name: "number", type: anyType },
      { name: "base", type: numberType },
    ],
    returns: numberType,
    resultPrecision: "int64",
  },
  (string, base) => {
    if (typeof string !== "string") return createArgumentFailure(0, describeExpectedType("a string", string));
    const radix = toInt64(base);
    if (typeof radix !== "number" || radix < 2 || radix > 62)
      return createArgumentFailure(1, describeExpectedNumber("an integer from 2 to 62", base));
    return (
      parseInteger(string, radix) ??
      createArgumentFailure(
        0,
        () => `the argument must be an integer in base ${radix}; received ${quoteString(string)}`,
      )
    );
  },
);

export { estimateScaledNumber } from "../../numbers/scaled-rounding.js";
