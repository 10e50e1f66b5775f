// Terraform's arithmetic. Safe integers use doubles, and most other results are deferred until their bits are needed.
import { OPERATION_FAILED } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import {
  addFloats,
  divideFloats,
  fromBigInt,
  multiplyFloats,
  truncateToBigInt,
  withSign,
  type BigFloat,
} from "./big-float.js";
import { getSign, isNegative } from "./compare.js";
import { applyToBigFloats, COUNT_PRECISION, simplifyNumber, toBigFloat, toOperand } from "./convert.js";
import { DeferredOperation } from "./deferred-operation.js";
import {
  ADD,
  applyToDoubles,
  DIVIDE,
  estimate,
  estimateInDoubleDouble,
  MULTIPLY,
  SUBTRACT,
  type Operator,
} from "./estimate.js";
import { getPrecision, toFullPrecision } from "./finite.js";
import { getDecimalScale, scaleToInteger } from "./fraction.js";
import { fitsPrecision, fromHostNumber, PRECISION, type HclNumber } from "./hcl-number.js";
import { ceil, floor, isInfinite } from "./integer.js";
import { EstimatedNumber, LowPrecisionNumber } from "./lazy.js";
import { subtractResidues } from "./residue.js";

/** The maximum number of deferred operations in one number. It bounds memory, recursion and the cost of an estimate. */
const MAX_DEFERRED_COUNT = 32;
const MAX_FRACTION_SIZE = Number.MAX_SAFE_INTEGER;

export function add(a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  if (typeof a !== "number" || typeof b !== "number") return applyOperator(ADD, a, b);
  const result = a + b;
  const areIntegers = Number.isInteger(a) && Number.isInteger(b);
  if (areIntegers) return Number.isSafeInteger(result) ? result : applyOperatorSlow(ADD, a, b);
  return result === 0 || a === 0 || b === 0 ? result : applyOperator(ADD, a, b);
}

export function subtract(a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  return typeof b === "number" ? add(a, -b) : applyOperator(SUBTRACT, a, b);
}

export function multiply(a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  if (typeof a === "number" && typeof b === "number" && Number.isInteger(a) && Number.isInteger(b)) {
    const result = a * b;
    return Number.isSafeInteger(result) ? result : applyOperatorSlow(MULTIPLY, a, b);
  }
  return a === 0 || b === 0 ? applyToZeroOrInfinity(MULTIPLY, a, b) : applyOperator(MULTIPLY, a, b);
}

export function divide(a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a) && Number.isInteger(b)) {
    const result = a / b;
    if (Number.isInteger(result)) return result;
  }
  return a === 0 || (typeof b === "number" ? b : getSign(b)) === 0
    ? applyToZeroOrInfinity(DIVIDE, a, b)
    : applyOperator(DIVIDE, a, b);
}

export function modulo(a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  const areIntegers = typeof a === "number" && typeof b === "number" && Number.isInteger(a) && Number.isInteger(b);
  // A remainder of zero has no sign, unless the dividend is -0.
  return areIntegers && b !== 0 && !Object.is(a, -0) ? (a % b) + 0 : computeModuloSlow(a, b);
}

export function negate(a: HclNumber): HclNumber {
  if (typeof a !== "object") return -a;
  if (a instanceof LowPrecisionNumber) return new LowPrecisionNumber(-a.value, a.precision);
  if (getPrecision(a) === PRECISION) return applyOperator(MULTIPLY, a, -1) as HclNumber;
  const x = toBigFloat(a);
  return withSign(x, !x.negative);
}

export function abs(a: HclNumber): HclNumber {
  if (typeof a === "number") return Math.abs(a);
  return isNegative(a) ? negate(a) : a;
}

/** Defers an operation and computes its exact fraction. Manually inlined, because a call would box each double. */
function applyOperator(operator: Operator, a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  let size = 1;
  let aNumerator, aDenominator, bNumerator, bDenominator;
  if (typeof a === "number") {
    aDenominator = getDecimalScale(a);
    aNumerator = scaleToInteger(a, aDenominator);
  } else if (a instanceof DeferredOperation) {
    ({ numerator: aNumerator, denominator: aDenominator } = a);
    size += a.size;
  } else return applyOperatorSlow(operator, a, b);
  if (typeof b === "number") {
    bDenominator = getDecimalScale(b);
    bNumerator = scaleToInteger(b, bDenominator);
  } else if (b instanceof DeferredOperation) {
    ({ numerator: bNumerator, denominator: bDenominator } = b);
    size += b.size;
  } else return applyOperatorSlow(operator, a, b);

  let numerator;
  let denominator = aDenominator * bDenominator;
  if (operator === MULTIPLY) numerator = aNumerator * bNumerator;
  else if (operator === DIVIDE) {
    numerator = aNumerator * (bNumerator < 0 ? -bDenominator : bDenominator);
    denominator = aDenominator * Math.abs(bNumerator);
  } else {
    // Powers of ten divide one another, which keeps the denominator of a sum of decimals small.
    let aFactor = bDenominator;
    let bFactor = aDenominator;
    const ratio = aDenominator > bDenominator ? aDenominator / bDenominator : bDenominator / aDenominator;
    if (Number.isInteger(ratio)) {
      aFactor = aDenominator > bDenominator ? 1 : ratio;
      bFactor = aDenominator > bDenominator ? ratio : 1;
      denominator = aDenominator * aFactor;
    }
    const first = aNumerator * aFactor;
    const second = (operator === ADD ? bNumerator : -bNumerator) * bFactor;
    numerator = Math.abs(first) + Math.abs(second) < MAX_FRACTION_SIZE ? first + second : NaN;
    if (numerator === 0 && denominator > 0) return computeCancellation(operator, a, b);
    // Cancellation can lose 53 bits of agreement between the result and its fraction, so allow at most six of these.
    if (Math.abs(numerator) * 16 < Math.abs(first)) size += 4;
  }
  if (size > MAX_DEFERRED_COUNT) return applyOperatorSlow(operator, a, b);
  if (!(denominator > 0 && Math.abs(numerator) + denominator < MAX_FRACTION_SIZE)) {
    if (Math.abs(aNumerator) === Infinity || Math.abs(bNumerator) === Infinity)
      return applyToZeroOrInfinity(operator, a, b);
    numerator = denominator = 0;
  }
  return new DeferredOperation(operator, a, b, size, numerator, denominator);
}

/** Adds or subtracts operands whose fractions cancel, leaving only rounding error: 0.3 - 0.1 - 0.2 is not zero. */
function computeCancellation(operator: Operator, a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  const difference = subtractResidues(a, operator === ADD ? negate(b) : b);
  if (Number.isNaN(difference)) return applyOperatorSlow(operator, a, b);
  return difference === 0
    ? 0
    : new EstimatedNumber(difference * 2 ** -512, 0, 0, PRECISION, () => applyToBigFloats(operator, a, b));
}

/** The slow path of `applyOperator`: infinities, large integers, other precisions and long chains. */
function applyOperatorSlow(operator: Operator, a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  if (isInfinite(a) || isInfinite(b)) return applyToZeroOrInfinity(operator, a, b);
  const precision = Math.max(getPrecision(a), getPrecision(b));
  const left = toFullPrecision(a);
  const right = toFullPrecision(b);
  if (isExactInteger(left) && isExactInteger(right)) {
    const result = tryApplyToIntegers(operator, left, right, precision);
    if (result !== undefined) return result;
  }
  if (precision !== PRECISION) return applyToBigFloats(operator, a, b);
  if (left !== a || right !== b) return applyOperator(operator, left, right);
  const size = limitDeferredSize(left) + limitDeferredSize(right) + 1;
  return new DeferredOperation(operator, toOperand(left), toOperand(right), size, 0, 0);
}

/** Returns the number of deferred operations in `n`, after evaluating it if there are too many to extend. */
function limitDeferredSize(n: HclNumber): number {
  if (!(n instanceof DeferredOperation)) return 0;
  if (n.size >= MAX_DEFERRED_COUNT / 2) n.toBigFloat();
  return n.size;
}

function isExactInteger(n: HclNumber): n is number | bigint {
  return typeof n === "bigint" ? fitsPrecision(n) : Number.isInteger(n);
}

/** Fast path for integer operands. Returns undefined if it does not apply. */
function tryApplyToIntegers(
  operator: Operator,
  a: number | bigint,
  b: number | bigint,
  precision: number,
): HclNumber | undefined {
  if (typeof a === "number" && typeof b === "number") {
    const result = applyToDoubles(operator, a, b);
    if (Number.isSafeInteger(result) && (operator !== DIVIDE || a % b === 0)) {
      return precision === PRECISION ? result : new LowPrecisionNumber(result, precision);
    }
    if (operator === DIVIDE && precision === COUNT_PRECISION) return divideCounts(a, b);
  }
  if (operator === DIVIDE || precision !== PRECISION) return undefined;
  const x = BigInt(a);
  const y = BigInt(b);
  const result = operator === MULTIPLY ? x * y : operator === ADD ? x + y : x - y;
  // A product of zero has a sign.
  return fitsPrecision(result) && (result !== 0n || operator !== MULTIPLY) ? fromHostNumber(result) : undefined;
}

function divideCounts(a: number, b: number): HclNumber {
  estimateInDoubleDouble(DIVIDE, a, b);
  // Rounding to 64 bits and formatting the shortest decimal each add a relative error of up to 2^-64.
  const error = Math.abs(estimate[0]) * 2 ** -62;
  const computeExact = (): BigFloat =>
    applyToBigFloats(DIVIDE, new LowPrecisionNumber(a, COUNT_PRECISION), new LowPrecisionNumber(b, COUNT_PRECISION));
  return new EstimatedNumber(estimate[0], estimate[1], error, COUNT_PRECISION, computeExact);
}

/** Handles an infinite operand, a zero factor or a zero divisor, where only the signs affect the result. */
function applyToZeroOrInfinity(operator: Operator, a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  const result = applyToDoubles(operator, toSignedDouble(a), toSignedDouble(b));
  const precision = Math.max(getPrecision(a), getPrecision(b));
  if (result === 0 && precision !== PRECISION) return new LowPrecisionNumber(result, precision);
  if (!Number.isNaN(result)) return result;
  const reason =
    operator === DIVIDE
      ? "Zero cannot be divided by zero, nor infinity by infinity."
      : operator === MULTIPLY
        ? "Infinity cannot be multiplied by zero."
        : "Opposite infinities cannot be added, nor equal ones subtracted.";
  return new EvaluationFailure(OPERATION_FAILED, reason);
}

/** Returns a double with the sign of `n` that is zero or infinite if and only if `n` is. */
function toSignedDouble(n: HclNumber): number {
  if (typeof n === "number") return n;
  return getSign(n) || (isNegative(n) ? -0 : 0);
}

/** Computes `a - b * trunc(a / b)`, rounding each step to the precision of `a`, as Terraform does. */
function computeModuloSlow(a: HclNumber, b: HclNumber): HclNumber | EvaluationFailure {
  if (getSign(b) === 0) return a;
  if (isInfinite(a) || isInfinite(b))
    return new EvaluationFailure(OPERATION_FAILED, "The operands of % must be finite.");
  const left = toFullPrecision(a);
  const right = toFullPrecision(b);
  const precision = getPrecision(a);
  if (Number.isInteger(left) && Number.isInteger(right) && !Object.is(left, -0)) {
    const result = modulo(left, right) as number;
    return precision === PRECISION ? result : new LowPrecisionNumber(result, precision);
  }
  if (precision === PRECISION && getPrecision(b) <= PRECISION) {
    const ratio = divide(a, b) as HclNumber;
    return subtract(a, multiply(b, getSign(ratio) < 0 ? ceil(ratio) : floor(ratio)) as HclNumber);
  }
  const x = toBigFloat(a);
  const y = toBigFloat(b);
  const product = multiplyFloats(y, fromBigInt(truncateToBigInt(divideFloats(x, y)), precision), precision);
  return simplifyNumber(addFloats(x, withSign(product, !product.negative)));
}
