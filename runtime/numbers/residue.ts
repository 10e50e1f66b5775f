// Decides near-ties between short decimals, such as whether 19.99 * 100 is less than 1999, without big integers. The
// residue of a number is its accumulated rounding error relative to the exact fraction, in units of 2^-512. Each
// rounding depends only on the bits around the 512th, which modular arithmetic computes. NaN means that the residue
// cannot be computed this way.

import { ADD, DIVIDE, MULTIPLY, type Operator } from "./estimate.js";
import { approximateDouble, type Operand } from "./finite.js";
import { getDecimalScale, scaleToInteger } from "./fraction.js";
import type { HclNumber } from "./hcl-number.js";

/** The fields of a `DeferredOperation`, whose methods call this module. */
interface OperationNode {
  readonly operator: Operator;
  readonly left: Operand;
  readonly right: Operand;
  readonly numerator: number;
  readonly denominator: number;
}

const isOperationNode = (n: HclNumber): n is HclNumber & OperationNode => typeof n === "object" && "operator" in n;

/** Residues are limited to 2^18 ulps (units in the last place), so that their own error stays below 2^-32 ulp. */
const MAX_RESIDUE_ULPS = 262144;
/** A number within 2^-29 ulps of a tie is a tie if it is known to be a multiple of 2^-26 ulps. */
const TIE_MARGIN = 0.4999999981373549;
const MIN_GRANULARITY = 1.4901161193847656e-8;

const doubleBits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));
/** A direct-mapped cache for `getModularPowerOfTwo`: pairs of a key and a result. */
const powerCache = /* @__PURE__ */ new Float64Array(1024);

/** Returns `a - b` exactly, in units of 2^-512, if both have the same exact fraction. Otherwise NaN. */
export function subtractResidues(a: HclNumber, b: HclNumber): number {
  const aDenominator = getDenominator(a);
  const bDenominator = getDenominator(b);
  const cross = getNumerator(a, aDenominator) * bDenominator;
  if (cross === 0 || cross !== getNumerator(b, bDenominator) * aDenominator || !Number.isSafeInteger(cross)) return NaN;
  // Both are multiples of the ulp of a slightly smaller number.
  const granularity = getLeadingBit(approximateDouble(a));
  return Math.round((getResidue(a) - getResidue(b)) / granularity) * granularity;
}

function getDenominator(n: HclNumber): number {
  return typeof n === "number" ? getDecimalScale(n) : isOperationNode(n) ? n.denominator : 0;
}

function getNumerator(n: HclNumber, denominator: number): number {
  return typeof n === "number" ? scaleToInteger(n, denominator) : isOperationNode(n) ? n.numerator : 0;
}

/** Returns the greatest power of two that is at most the magnitude of `value` (Rump's method). */
function getLeadingBit(value: number): number {
  const scaled = Math.abs(value) * 4503599627370497;
  return scaled - scaled * 0.9999999999999999;
}

/** Returns the ulp of a 512-bit number, in units of 2^-512. */
function getUlp(value: number, residue: number): number {
  const bit = getLeadingBit(value);
  return bit === Math.abs(value) && residue * value < 0 ? bit : 2 * bit;
}

export function getResidue(n: HclNumber): number {
  return Number.isInteger(n) ? 0 : computeResidue(n);
}

function computeResidue(n: HclNumber): number {
  const denominator = getDenominator(n);
  if (denominator === 0) return NaN;
  const numerator = getNumerator(n, denominator);
  const value = numerator / denominator;

  // `first` and `second` are the operands' contributions to the residue. The unrounded result is a multiple of
  // `granularity`.
  let first = 0;
  let second = 0;
  let granularity = 0;
  if (isOperationNode(n)) {
    const a = approximateDouble(n.left);
    const b = approximateDouble(n.right);
    const aResidue = getResidue(n.left);
    const bResidue = getResidue(n.right);
    if (n.operator === MULTIPLY) {
      first = aResidue * b;
      second = bResidue * a;
      // With an exact 24-bit factor, rounding discards at most 24 bits.
      if ((aResidue === 0 && Math.fround(a) === a) || (bResidue === 0 && Math.fround(b) === b)) granularity = Infinity;
    } else if (n.operator === DIVIDE) {
      first = aResidue / b;
      second = (-bResidue * value) / b;
    } else {
      first = aResidue;
      second = n.operator === ADD ? bResidue : -bResidue;
      granularity = Math.min(
        aResidue === 0 ? Infinity : getLeadingBit(a),
        bResidue === 0 ? Infinity : getLeadingBit(b),
      );
    }
  }
  const ulp = getUlp(value, first + second);
  if (!(Math.abs(first) + Math.abs(second) <= ulp * MAX_RESIDUE_ULPS)) return NaN;

  // `offset / odd` is the position of the fraction between two even multiples of the ulp.
  let odd = 1;
  let offset = 0;
  if (Math.floor(value) !== value) {
    const twos = denominator & -denominator;
    odd = denominator / twos;
    if (twos <= 0 || odd > 6e7) return NaN;
    doubleBits.setFloat64(0, ulp * twos);
    const shift = 511 + 1023 - (doubleBits.getUint16(0) >> 4);
    // A negative number rounds as its magnitude does.
    offset =
      Math.sign(numerator) *
      2 *
      getRemainder(getRemainder(Math.abs(numerator), odd) * getModularPowerOfTwo(shift, odd), odd);
  }

  const position = offset / odd + (first + second) / ulp;
  let nearest = Math.floor(position + 0.5);
  if (Math.abs(position - nearest) > TIE_MARGIN) {
    if (granularity < ulp * MIN_GRANULARITY) return NaN;
    nearest = 2 * Math.round(position / 2);
  }
  return ((nearest * odd - offset) / odd) * ulp;
}

/** Several times as fast as `%` on doubles. */
export function getRemainder(dividend: number, divisor: number): number {
  return dividend - Math.floor(dividend / divisor) * divisor;
}

/** 2^`exponent` modulo `modulus`, for an exponent below 1024. */
export function getModularPowerOfTwo(exponent: number, modulus: number): number {
  const key = modulus * 1024 + exponent;
  const slot = ((modulus * 37 + exponent) & 511) * 2;
  if (powerCache[slot] !== key) cachePowerOfTwo(exponent, modulus, slot);
  return powerCache[slot + 1];
}

function cachePowerOfTwo(exponent: number, modulus: number, slot: number): void {
  let result = 1;
  for (let bit = 512; bit > 0; bit >>= 1) result = getRemainder(result * result * (exponent & bit ? 2 : 1), modulus);
  powerCache[slot] = modulus * 1024 + exponent;
  powerCache[slot + 1] = result;
}
