import { compareFloats, getTopBit, hasFraction, type FiniteNumber } from "./big-float.js";
import { toBigFloat } from "./convert.js";
import { estimateInDouble, getProvenSign, SUBTRACT } from "./estimate.js";
import { approximateDouble, getPrecision, toFullPrecision, type Operand } from "./finite.js";
import { fitsPrecision, numberToString, PRECISION, type HclNumber } from "./hcl-number.js";

/** Returns -1, 0 or 1. */
export function getSign(n: HclNumber): number {
  return compareNumbers(toFullPrecision(n), 0);
}

/** Whether the sign bit of `n` is set, as it is for -0. */
export function isNegative(n: HclNumber): boolean {
  if (typeof n === "number") return n < 0 || 1 / n < 0;
  const sign = getSign(n);
  return sign === 0 ? toBigFloat(n).negative : sign < 0;
}

/** Returns -1, 0 or 1, as for `<` and `>`. Use `isAtMost` for `<=`, which can differ if the precisions do. */
export function compareNumbers(a: HclNumber, b: HclNumber): number {
  const x = approximateDouble(a);
  const y = approximateDouble(b);
  if (x > y) return 1;
  if (x < y) return -1;
  return a === b
    ? 0
    : (x === y ? 0 : compareByEstimate(a, b)) || compareExactly(toFullPrecision(a), toFullPrecision(b));
}

/**
 * Returns the order of `a` and `b` if double estimates prove it, in which case their decimal strings differ. Otherwise
 * 0.
 */
function compareByEstimate(a: HclNumber, b: HclNumber): number {
  if (typeof a === "bigint" || typeof b === "bigint") return 0;
  estimateInDouble(SUBTRACT, a as Operand, b as Operand);
  return getProvenSign();
}

function compareExactly(a: HclNumber, b: HclNumber): number {
  if (a === b) return 0;
  if (a === Infinity || b === -Infinity) return 1;
  if (a === -Infinity || b === Infinity) return -1;
  if (isNativelyComparable(a) && isNativelyComparable(b)) return a > b ? 1 : -1;
  const forwards = (a as FiniteNumber).compareByResidue?.(b);
  if (forwards !== undefined) return forwards;
  const backwards = (b as FiniteNumber).compareByResidue?.(a);
  return backwards === undefined ? compareFloats(toBigFloat(a), toBigFloat(b)) : 0 - backwards;
}

/** Whether JavaScript's comparison operators are exact for `n`. */
function isNativelyComparable(n: HclNumber): n is number | bigint {
  return typeof n === "number" || (typeof n === "bigint" && fitsPrecision(n));
}

/** Implements `==`, which compares integers by value and other numbers by their shortest decimal strings. */
export function numbersEqual(a: HclNumber, b: HclNumber): boolean {
  if (typeof a === "number" && typeof b === "number") return a === b;
  const difference = approximateDouble(a) - approximateDouble(b);
  if (!Number.isNaN(difference)) return difference === 0 && compareExactly(a, b) === 0;
  return compareByEstimate(a, b) === 0 && areCloseNumbersEqual(toFullPrecision(a), toFullPrecision(b));
}

/**
 * Implements `<=`. Unlike `compareNumbers(a, b) <= 0`, it is true for numbers with the same shortest decimal string.
 */
export function isAtMost(a: HclNumber, b: HclNumber): boolean {
  if (typeof a === "number" && typeof b === "number") return a <= b;
  return compareNumbers(a, b) < 0 || numbersEqual(a, b);
}

function areCloseNumbersEqual(a: HclNumber, b: HclNumber): boolean {
  const isSameValue = compareExactly(a, b) === 0;
  if (typeof a !== "object" && typeof b !== "object") return isSameValue;
  if (a === Infinity || a === -Infinity || b === Infinity || b === -Infinity) return false;
  if (getPrecision(a) === PRECISION && getPrecision(b) === PRECISION) {
    // At equal precision, two numbers share a decimal string only next to a power of two with too many digits to print.
    if (isSameValue || compareByEstimate(a, 1e-50) > 0 || compareByEstimate(a, -1e-50) < 0) return isSameValue;
  }
  const x = toBigFloat(a);
  const y = toBigFloat(b);
  if (!hasFraction(x) || !hasFraction(y)) return isSameValue;
  return Math.abs(getTopBit(x) - getTopBit(y)) < 2 && numberToString(a) === numberToString(b);
}
