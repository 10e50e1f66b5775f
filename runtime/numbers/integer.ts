// Integer tests, rounding to integers, and equality keys.
import { fromBigInt, getTopBit, hasFraction, truncateToBigInt, type FiniteNumber } from "./big-float.js";
import { compareNumbers } from "./compare.js";
import { simplifyNumber, toBigFloat } from "./convert.js";
import { DeferredOperation } from "./deferred-operation.js";
import { estimate } from "./estimate.js";
import { getPrecision } from "./finite.js";
import { fromHostNumber, numberToString, PRECISION, type HclNumber } from "./hcl-number.js";
import { LowPrecisionNumber } from "./lazy.js";
import { getResidue } from "./residue.js";

export function isInfinite(n: HclNumber): boolean {
  return n === Infinity || n === -Infinity;
}

/** Returns a safe integer less than 1 from `n`, or NaN if the estimate is too imprecise. */
function estimateNearbyInteger(n: HclNumber): number {
  if (typeof n !== "object") return NaN;
  (n as FiniteNumber).estimateDouble();
  return Math.abs(estimate[0]) < 1e14 && estimate[2] < 0.25 ? Math.floor(estimate[0] + 0.5) : NaN;
}

/** Compares `n` with `nearby`, the result of `estimateNearbyInteger`, whose estimate must still be the latest. */
function compareWithNearby(n: HclNumber, nearby: number): number {
  const distance = estimate[0] - nearby;
  return Math.abs(distance) > 2 * estimate[2] + Math.abs(nearby) * 1e-15
    ? Math.sign(distance)
    : compareNumbers(n, nearby);
}

export function isInteger(n: HclNumber): boolean {
  if (typeof n !== "object") return typeof n === "bigint" || Number.isInteger(n);
  const nearby = estimateNearbyInteger(n);
  return Number.isNaN(nearby) ? !hasFraction(toBigFloat(n)) : compareWithNearby(n, nearby) === 0;
}

/** The number as a safe integer, never -0, or `undefined` if it has a fraction or is too large. */
export function toSafeInteger(n: HclNumber): number | undefined {
  if (typeof n === "number") return Number.isSafeInteger(n) ? n + 0 : undefined;
  const nearby = estimateNearbyInteger(n);
  if (!Number.isNaN(nearby)) return compareWithNearby(n, nearby) === 0 ? nearby : undefined;
  const x = toBigFloat(n);
  return hasFraction(x) || getTopBit(x) > 53 ? undefined : Number(truncateToBigInt(x));
}

/** Truncates a finite `n` toward zero. */
export function toBigInt(n: HclNumber): bigint {
  return typeof n === "number" ? BigInt(Math.trunc(n)) : truncateToBigInt(toBigFloat(n));
}

export function floor(n: HclNumber): HclNumber {
  return typeof n === "number" ? Math.floor(n) + 0 : roundToInteger(n, -1);
}

export function ceil(n: HclNumber): HclNumber {
  return typeof n === "number" ? Math.ceil(n) + 0 : roundToInteger(n, 1);
}

function roundToInteger(n: HclNumber, direction: number): HclNumber {
  if (n instanceof DeferredOperation && n.denominator > 0) {
    const value = n.numerator / n.denominator;
    const below = Math.floor(value);
    if (below !== value) return direction < 0 ? below : below + 1;
    const residue = getResidue(n);
    if (!Number.isNaN(residue)) return residue * direction > 0 ? value + direction : value;
  }
  return roundByEstimate(n, direction);
}

function roundByEstimate(n: HclNumber, direction: number): HclNumber {
  const nearby = estimateNearbyInteger(n);
  if (Number.isNaN(nearby)) return roundExactly(n, direction);
  const integer = compareWithNearby(n, nearby) === direction ? nearby + direction : nearby;
  const precision = getPrecision(n);
  return precision === PRECISION ? integer : new LowPrecisionNumber(integer, precision);
}

function roundExactly(n: HclNumber, direction: number): HclNumber {
  const x = toBigFloat(n);
  const step = hasFraction(x) && x.negative === direction < 0 ? direction : 0;
  return simplifyNumber(fromBigInt(truncateToBigInt(x) + BigInt(step), x.precision));
}

/** A key for a `Map` or `Set` that two numbers share exactly when they are equal. */
export function getNumberKey(n: HclNumber): string | number {
  if (typeof n === "number") return n;
  if (isInteger(n)) {
    const integer = toSafeInteger(n) ?? fromHostNumber(toBigInt(n));
    return typeof integer === "number" ? integer : (integer as bigint).toString(16);
  }
  const text = numberToString(n);
  const nearest = Number(text);
  return numberToString(nearest) === text ? nearest : text;
}
