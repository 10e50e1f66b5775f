// Conversions between `BigFloat` and the other representations of a number.
import {
  addFloats,
  BigFloat,
  checkSize,
  compareFloats,
  divideFloats,
  fromBigInt,
  getBitLengthFast,
  getTopBit,
  hasFraction,
  multiplyFloats,
  multiplyWidening,
  roundToPrecision,
  toNearestDouble,
  truncateToBigInt,
  withSign,
  type FiniteNumber,
} from "./big-float.js";
import { getBitLength, getDoubleDigits } from "./digits.js";
import { ADD, DIVIDE, MULTIPLY, type Operator } from "./estimate.js";
import type { Operand } from "./finite.js";
import { fromHostNumber, MAX_EXACT_INTEGER, PRECISION, type HclNumber } from "./hcl-number.js";

/** The precision of Go's machine integers, and so of counts. */
export const COUNT_PRECISION = 64;

/** `n` must be finite. */
export function toBigFloat(n: HclNumber): BigFloat {
  if (typeof n === "object") return (n as FiniteNumber).toBigFloat();
  if (typeof n === "bigint") return checkSize(fromBigInt(n, PRECISION));
  if (Number.isInteger(n)) return roundToPrecision(1 / n < 0, BigInt(Math.abs(n)), 0, PRECISION);
  const millionths = Math.round(Math.abs(n) * 1e6);
  if (millionths < 1e15 && millionths / 1e6 === Math.abs(n)) return fromDecimal(n < 0, BigInt(millionths), -6, -6);
  const [digits, power] = getDoubleDigits(n);
  return fromDecimal(n < 0, BigInt(digits), power, power);
}

export function toOperand(n: HclNumber): Operand {
  return typeof n === "bigint" ? toBigFloat(n) : (n as Operand);
}

/** Computes ±`digits`·2^`twos`·5^`fives` as Go's parser does: with one rounding, after rounding the power of five. */
export function fromDecimal(negative: boolean, digits: bigint, twos: number, fives: number): BigFloat {
  if (fives === 0 || digits === 0n) return roundToPrecision(negative, digits, twos, PRECISION);
  const integer = createExactFloat(negative, digits, twos);
  return (fives < 0 ? divideFloats : multiplyFloats)(integer, getPowerOfFive(Math.abs(fives)), PRECISION);
}

function createExactFloat(negative: boolean, magnitude: bigint, exponent: number): BigFloat {
  return new BigFloat(negative, magnitude, exponent, getBitLengthFast(magnitude));
}

const exactPowersOfFive: BigFloat[] = [];

function getPowerOfFive(count: number): BigFloat {
  // Up to 5^248, the power is exact in the 576 bits that Go uses.
  if (count <= 248) return (exactPowersOfFive[count] ??= createExactFloat(false, 5n ** BigInt(count), 0));
  let result = getPowerOfFive(27);
  let square = getPowerOfFive(1);
  for (let remaining = count - 27; remaining > 0; remaining = Math.floor(remaining / 2)) {
    if (remaining % 2) result = multiplyFloats(result, square, PRECISION + 64);
    square = multiplyFloats(square, square, PRECISION + 128);
  }
  return result;
}

export function applyToBigFloats(operator: Operator, left: HclNumber, right: HclNumber): BigFloat {
  const x = toBigFloat(left);
  const y = toBigFloat(right);
  if (operator === MULTIPLY) return checkSize(multiplyWidening(x, y));
  if (operator === DIVIDE) return checkSize(divideFloats(x, y));
  return checkSize(addFloats(x, operator === ADD ? y : withSign(y, !y.negative)));
}

/** Returns `n` as a `number` or `bigint` if one represents exactly the same bits. */
export function simplifyNumber(n: HclNumber): HclNumber {
  if (typeof n !== "object") return n;
  const x = checkSize(toBigFloat(n));
  if (x.precision !== PRECISION || getTopBit(x) > PRECISION) return x;
  if (!hasFraction(x)) return x.mantissa === 0n ? toNearestDouble(x) : fromHostNumber(truncateToBigInt(x));
  const nearest = toNearestDouble(x);
  return Math.abs(nearest) < MAX_EXACT_INTEGER && compareFloats(x, toBigFloat(nearest)) === 0 ? nearest : x;
}

/**
 * Converts `integer` at its own bit length and at least 64 bits, as `parseint` does. Within ±2^53 it returns a
 * `number`.
 */
export function fromInteger(integer: bigint): HclNumber {
  if (integer >= -MAX_EXACT_INTEGER && integer <= MAX_EXACT_INTEGER) return Number(integer);
  return checkSize(fromBigInt(integer, Math.max(getBitLength(integer < 0n ? -integer : integer), COUNT_PRECISION)));
}
