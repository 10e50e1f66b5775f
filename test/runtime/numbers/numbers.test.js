import test from "ava";
import { EvaluationFailure } from "../../../dist/runtime/errors/failure.js";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";
import { defaultLimits } from "../../../dist/runtime/support/limit-options.js";
import * as numbers from "../../../dist/runtime/numbers/index.js";

const { add, subtract, multiply, divide, modulo, negate, toInt64Precision, fromFloat64, fromHostNumber, parseNumber } =
  numbers;
const {
  compareNumbers,
  numbersEqual,
  getNumberKey,
  numberToString,
  toHostNumber,
  formatNumber,
  floor,
  ceil,
  sumNumbers,
} = numbers;

test.beforeEach(() => resetEvaluationState());

const expectLimitError = (name) => ({ message: new RegExp(`"${name}" limit`) });

test.serial("decimals are rounded at 512 binary digits", (t) => {
  t.is(numberToString(add(0.1, 0.2)), "0.3");
  t.is(floor(multiply(1.15, 100)), 115);
  t.is(numberToString(multiply(55, 0.01)), `0.54${"9".repeat(152)}4`);
  t.is(numberToString(divide(1, 3)), `0.${"3".repeat(154)}5`);
  t.is(toHostNumber(modulo(1, 0.1)), 0);
  t.not(toHostNumber(subtract(subtract(0.3, 0.1), 0.2)), 0);
});

test.serial("counts and powers keep their own precision", (t) => {
  t.is(numberToString(divide(toInt64Precision(2), toInt64Precision(3))), "0.6666666666666666667");
  t.is(toHostNumber(fromFloat64(2 ** 64)), 18446744073709550000n);
  t.is(toHostNumber(add(fromFloat64(2 ** 64), 1)), 18446744073709551617n);
});

test.serial("equality compares decimal strings, and ordering compares values", (t) => {
  t.true(numbersEqual(fromFloat64(0.1), 0.1));
  t.is(getNumberKey(fromFloat64(0.1)), getNumberKey(0.1));
  t.is(compareNumbers(fromFloat64(0.1), 0.1), 1);
});

test.serial("integers cross 2^53 in both directions", (t) => {
  t.is(add(2 ** 53, 1), 9007199254740993n);
  t.is(subtract(9007199254740993n, 2), 9007199254740991);
  t.is(fromHostNumber(1e23), 10n ** 23n);
  t.is(fromHostNumber(2n ** 53n), 2 ** 53);
  t.is(toHostNumber(10n ** 200n + 1n), 10n ** 200n);
});

test.serial("zeros are signed, and indeterminate forms fail", (t) => {
  t.is(numberToString(multiply(0, -0.5)), "-0");
  t.is(numberToString(modulo(-4, 2)), "0");
  t.is(numberToString(ceil(divide(-1, 3))), "0");
  t.is(numberToString(divide(5, negate(0))), "-Inf");
  t.is(modulo(5, 0), 5);
  for (const result of [divide(0, 0), subtract(Infinity, Infinity), multiply(0, Infinity), modulo(Infinity, 2)]) {
    t.true(result instanceof EvaluationFailure);
  }
});

test.serial("strings are parsed by Go's rules", (t) => {
  t.deepEqual(["1p4", "+.5", "2.", "007", "1E3", "-inf"].map(parseNumber), [16, 0.5, 2, 7, 1000, -Infinity]);
  for (const text of ["", ".", " 1", "1\n", "0x10", "1_000", "1e", "Infinity", "NaN", "1e9999999999"]) {
    t.is(parseNumber(text), undefined, text);
  }
});

test.serial("formatting rounds the binary value, not its decimal string", (t) => {
  t.is(formatNumber(2.5, "f", 0), "2");
  t.is(formatNumber(0.125, "f", 2), "0.12");
  t.is(formatNumber(1.015, "f", 2), "1.02");
  t.is(formatNumber(1e6, "g", -1), "1e+06");
  t.is(formatNumber(divide(-2, 3), "E", 3), "-6.667E-01");
  t.is(numberToString(1e-7), "0.0000001");
});

test.serial("numbers with too many digits are rejected", (t) => {
  t.throws(() => parseNumber("1e999999999"), expectLimitError("numberDigits"));
  t.throws(() => parseNumber("1e-999999999"), expectLimitError("numberDigits"));
  t.throws(() => parseNumber("9".repeat(1e6)), expectLimitError("numberDigits"));
  t.throws(() => numberToString(1n << 1_000_000n), expectLimitError("numberDigits"));
  for (const start of [3, 0.3]) {
    const squares = () => Array.from({ length: 60 }).reduce((n) => multiply(n, n), start);
    t.throws(squares, expectLimitError("numberDigits"));
  }
});

test.serial("a long chain does not overflow the stack, and consumes budget", (t) => {
  const chain = () => Array.from({ length: 50_000 }).reduce((total) => add(total, 0.1), 0);
  const total = chain();
  t.is(toHostNumber(total), 5000);
  t.is(numberToString(total), numberToString(sumNumbers(Array(50_000).fill(0.1))));
  resetEvaluationState({ ...defaultLimits, work: 10_000 });
  t.throws(chain, expectLimitError("work"));
});
