// Arbitrary-precision binary floating point, and the base class of the numbers that can be converted to it.
import { consumeBudget } from "../support/budget.js";
import { dropBits, getBitLength, getShortestDigits, insertDecimalPoint } from "./digits.js";
import { getProvenDouble, setEstimate, type Estimable } from "./estimate.js";
import {
  ArbitraryPrecisionNumber,
  checkDigits,
  consumeDigitBudget,
  fromHostNumber,
  MAX_EXACT_INTEGER,
  PRECISION,
  type HclNumber,
} from "./hcl-number.js";

/** The base of every `ArbitraryPrecisionNumber`: a finite number that offers approximations of increasing cost. */
export abstract class FiniteNumber extends ArbitraryPrecisionNumber implements Estimable {
  abstract readonly precision: number;

  abstract toBigFloat(): BigFloat;
  abstract estimateDoubleDouble(): void;

  estimateDouble(): void {
    this.estimateDoubleDouble();
  }

  // Fast paths are methods, so that a bundle includes only those of the subclasses that it constructs.

  /** Returns the nearest double if one operation computes it, and otherwise NaN. */
  toDoubleFast(): number {
    return NaN;
  }

  /** Returns a low-precision integer as a `number`, for uses where precision is irrelevant, and otherwise `this`. */
  toFullPrecision(): HclNumber {
    return this;
  }

  /** Compares with a nearly equal finite number without computing a `BigFloat`. Returns undefined if inconclusive. */
  compareByResidue?(other: HclNumber): number | undefined;

  toHostValue(): number | bigint {
    this.estimateDoubleDouble();
    const nearest = getProvenDouble();
    return Math.abs(nearest) < MAX_EXACT_INTEGER ? nearest : this.toBigFloat().toHostValue();
  }

  toDecimalString(): string {
    return this.toBigFloat().toDecimalString();
  }
}

/** ±`mantissa`·2^`exponent`, where the mantissa is zero or has exactly `precision` bits. It follows Go's `big.Float`. */
export class BigFloat extends FiniteNumber {
  private decimalString: string | undefined = undefined;
  private leadingDoubles: [high: number, low: number] | undefined = undefined;

  constructor(
    readonly negative: boolean,
    readonly mantissa: bigint,
    readonly exponent: number,
    readonly precision: number,
  ) {
    super();
  }

  toBigFloat(): BigFloat {
    return this;
  }

  estimateDoubleDouble(): void {
    if (Math.abs(getTopBit(this)) > 800) return setEstimate(NaN, 0, Infinity);
    const [high, low] = (this.leadingDoubles ??= getLeadingDoubles(this));
    setEstimate(high, low, 0);
  }

  toDecimalString(): string {
    if (this.decimalString === undefined) {
      const [digits, power] = getShortestDecimal(this);
      checkDigits(power < 0 ? Math.max(digits.length, 1 - power) : digits.length + power);
      this.decimalString = (this.negative ? "-" : "") + insertDecimalPoint(digits, power);
    }
    return this.decimalString;
  }

  /**
   * Terraform outputs numbers as decimal strings, which differ from the value at low precision or very large magnitude.
   */
  toHostValue(): number | bigint {
    if (hasFraction(this)) return this.precision < 256 ? Number(this.toDecimalString()) : toNearestDouble(this);
    if (getTopBit(this) <= 53) return toNearestDouble(this);
    return fromHostNumber(this.exponent > 0 ? BigInt(this.toDecimalString()) : truncateToBigInt(this)) as
      number | bigint;
  }
}

/** Returns the top 106 bits as two doubles. The truncation error is within the margin of every estimate. */
function getLeadingDoubles(x: BigFloat): [high: number, low: number] {
  const top = x.mantissa << BigInt(106 - x.precision);
  const unit = (x.negative ? -1 : 1) * 2 ** (getTopBit(x) - 106);
  consumeBudget(3);
  return [Number(top >> 53n) * 2 ** 53 * unit, Number(BigInt.asUintN(53, top)) * unit];
}

/** Returns the shortest digits that identify the magnitude of `x`, without trailing zeros, and their power of ten. */
export function getShortestDecimal(x: BigFloat): [digits: string, power: number] {
  if (x.mantissa === 0n) return ["0", 0];
  checkSize(x);
  consumeDigitBudget(Math.max(x.precision, Math.abs(getTopBit(x)) - 1) * Math.log10(2));
  return stripTrailingZeros(...getShortestDigits(x.mantissa, x.exponent));
}

export function stripTrailingZeros(digits: string, power: number): [digits: string, power: number] {
  let end = digits.length;
  while (end > 1 && digits.charCodeAt(end - 1) === 48) end--;
  return [digits.slice(0, end), power + digits.length - end];
}

/** The magnitude lies between 2^(topBit-1) and 2^topBit. */
export function getTopBit(x: BigFloat): number {
  return x.exponent + x.precision;
}

export function checkSize(x: BigFloat): BigFloat {
  checkDigits((Math.abs(getTopBit(x)) - 1) * Math.log10(2));
  return x;
}

/** Rounds ±`magnitude`·2^`exponent` to `precision` bits, ties to even. */
export function roundToPrecision(
  negative: boolean,
  magnitude: bigint,
  exponent: number,
  precision: number,
  length = getBitLengthFast(magnitude),
): BigFloat {
  if (magnitude === 0n) return new BigFloat(negative, 0n, -precision, precision);
  consumeBudget(3 + (length >> 8));
  const excess = length - precision;
  if (excess <= 0) return new BigFloat(negative, magnitude << BigInt(-excess), exponent + excess, precision);
  const mantissa = dropBits(magnitude, excess);
  return mantissa >> BigInt(precision)
    ? new BigFloat(negative, mantissa >> 1n, exponent + excess + 1, precision)
    : new BigFloat(negative, mantissa, exponent + excess, precision);
}

export function getBitLengthFast(magnitude: bigint): number {
  const logarithm = Math.log2(Number(magnitude));
  if (!Number.isFinite(logarithm)) return getBitLength(magnitude);
  const nearest = Math.round(logarithm);
  if (Math.abs(logarithm - nearest) > 1e-9) return Math.ceil(logarithm);
  return magnitude >> BigInt(nearest) ? nearest + 1 : nearest;
}

export function fromBigInt(integer: bigint, precision: number): BigFloat {
  return roundToPrecision(integer < 0n, integer < 0n ? -integer : integer, 0, precision);
}

/** The binary value of a finite double. */
export function fromDouble(value: number, precision: number): BigFloat {
  // Any exponent is valid that is low enough to make the mantissa an integer.
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))) - 54, -1074);
  return roundToPrecision(value < 0 || 1 / value < 0, BigInt(Math.abs(value) / 2 ** exponent), exponent, precision);
}

export function withPrecision(x: BigFloat, precision: number): BigFloat {
  return precision === x.precision ? x : roundToPrecision(x.negative, x.mantissa, x.exponent, precision, x.precision);
}

export function withSign(x: BigFloat, negative: boolean): BigFloat {
  return new BigFloat(negative, x.mantissa, x.exponent, x.precision);
}

export function addFloats(x: BigFloat, y: BigFloat, precision = Math.max(x.precision, y.precision)): BigFloat {
  if (y.mantissa === 0n) return withPrecision(x.mantissa === 0n && !y.negative ? y : x, precision);
  if (x.mantissa === 0n) return withPrecision(y, precision);
  // An addend far below the last bit has no effect, and aligning it would allocate `gap` bits.
  const gap = getTopBit(x) - getTopBit(y);
  if (Math.abs(gap) > precision + 2) return withPrecision(gap > 0 ? x : y, precision);
  const shift = x.exponent - y.exponent;
  const left = shift > 0 ? x.mantissa << BigInt(shift) : x.mantissa;
  const right = shift < 0 ? y.mantissa << BigInt(-shift) : y.mantissa;
  const exponent = Math.min(x.exponent, y.exponent);
  if (x.negative === y.negative) return roundToPrecision(x.negative, left + right, exponent, precision);
  if (left > right) return roundToPrecision(x.negative, left - right, exponent, precision);
  return roundToPrecision(y.negative && left !== right, right - left, exponent, precision);
}

export function multiplyFloats(x: BigFloat, y: BigFloat, precision: number): BigFloat {
  const magnitude = x.mantissa * y.mantissa;
  const minLength = x.precision + y.precision - 1;
  const length = magnitude >> BigInt(minLength) ? minLength + 1 : minLength;
  return roundToPrecision(x.negative !== y.negative, magnitude, x.exponent + y.exponent, precision, length);
}

/** Terraform multiplies at 512 bits, then keeps the operands' precision or as much more as the product needs. */
export function multiplyWidening(x: BigFloat, y: BigFloat): BigFloat {
  const result = multiplyFloats(x, y, PRECISION);
  const precision = Math.max(x.precision, y.precision);
  if (precision >= PRECISION || result.mantissa === 0n) return withPrecision(result, precision);
  const requiredPrecision = PRECISION + 1 - getBitLengthFast(result.mantissa & -result.mantissa);
  return withPrecision(result, Math.max(precision, requiredPrecision));
}

/** The divisor must not be zero. */
export function divideFloats(x: BigFloat, y: BigFloat, precision = Math.max(x.precision, y.precision)): BigFloat {
  const shift = Math.max(precision + 2 + y.precision - x.precision, 0);
  consumeBudget(4 + Math.floor((precision * y.precision) / 100_000));
  const dividend = x.mantissa << BigInt(shift);
  const quotient = dividend / y.mantissa;
  // The lowest bit is a sticky bit for the remainder, so that an inexact result is never rounded as a tie.
  const magnitude = quotient & 1n || quotient * y.mantissa === dividend ? quotient : quotient + 1n;
  return roundToPrecision(x.negative !== y.negative, magnitude, x.exponent - y.exponent - shift, precision);
}

export function getFloatSign(x: BigFloat): number {
  return x.mantissa === 0n ? 0 : x.negative ? -1 : 1;
}

export function compareFloats(x: BigFloat, y: BigFloat): number {
  const sign = getFloatSign(x);
  if (sign !== getFloatSign(y) || sign === 0) return Math.sign(sign - getFloatSign(y));
  if (getTopBit(x) !== getTopBit(y)) return getTopBit(x) > getTopBit(y) ? sign : -sign;
  consumeBudget(3 + ((x.precision + y.precision) >> 9));
  const left = x.mantissa << BigInt(y.precision);
  const right = y.mantissa << BigInt(x.precision);
  return left === right ? 0 : left > right ? sign : -sign;
}

export function hasFraction(x: BigFloat): boolean {
  if (x.exponent >= 0 || x.mantissa === 0n) return false;
  return getTopBit(x) <= 0 || BigInt.asUintN(-x.exponent, x.mantissa) !== 0n;
}

export function truncateToBigInt(x: BigFloat): bigint {
  if (x.exponent > 0) consumeBudget(x.exponent >> 8);
  const magnitude = x.mantissa << BigInt(x.exponent);
  return x.negative ? -magnitude : magnitude;
}

export function toNearestDouble(x: BigFloat): number {
  // Below 2^-1022 doubles have fewer bits, and rounding must happen only once.
  const exponent = Math.max(getTopBit(x) - 53, -1074);
  const excess = exponent - x.exponent;
  const magnitude = Number(excess > 0 ? dropBits(x.mantissa, excess) : x.mantissa) * 2 ** exponent;
  consumeBudget(3);
  return x.negative ? -magnitude : magnitude;
}
