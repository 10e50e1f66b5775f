import { consumeBudget, createLimitError } from "../support/budget.js";
import { evaluationState } from "../support/evaluation-state.js";
import { dropBits, getBitLength, getDoubleDigits, getShortestDigits, insertDecimalPoint } from "./digits.js";

/**
 * A Terraform number: a binary float with its own precision, which is nearly always 512 bits.
 *
 * - A `number` is its shortest decimal form parsed at 512 bits. It is infinite or within ±2^53, and never NaN.
 * - A `bigint` is an integer beyond ±2^53, rounded to 512 bits.
 * - An `ArbitraryPrecisionNumber` is any other number, or a deferred result that may equal one of the above.
 */
export type HclNumber = number | bigint | ArbitraryPrecisionNumber;

export const PRECISION = 512;

/** Every integer up to this magnitude is exactly representable as a double. */
export const MAX_EXACT_INTEGER = 2 ** 53;

export abstract class ArbitraryPrecisionNumber {
  get noun(): string {
    return "a number";
  }

  abstract toDecimalString(): string;
  abstract toHostValue(): number | bigint;
}

export function isNumber(value: unknown): value is HclNumber {
  return typeof value === "number" || typeof value === "bigint" || value instanceof ArbitraryPrecisionNumber;
}

/** A conservative check that `integer` is exactly representable in 512 bits. */
export function fitsPrecision(integer: bigint): boolean {
  return Math.abs(Number(integer)) < 1e154;
}

export function checkDigits(count: number): void {
  if (count > evaluationState.limits.numberDigits) throw createLimitError("numberDigits");
}

/** Checks `count` and consumes the budget for converting that many digits between decimal and binary. */
export function consumeDigitBudget(count: number): void {
  checkDigits(count);
  consumeBudget(Math.ceil(count / 6 + (count * count) / 50_000));
}

/** Formats `n` as `tostring` does. */
export function numberToString(n: HclNumber): string {
  if (typeof n === "object") return n.toDecimalString();
  if (typeof n === "bigint") return n < 0n ? `-${formatMagnitude(-n)}` : formatMagnitude(n);
  const magnitude = Math.abs(n);
  if (magnitude >= 1e-6 && magnitude < Infinity) return `${n}`;
  if (magnitude === Infinity) return n < 0 ? "-Inf" : "+Inf";
  const text = magnitude ? insertDecimalPoint(...getDoubleDigits(n)) : "0";
  checkDigits(text.length - 1);
  return 1 / n < 0 ? `-${text}` : text;
}

function formatMagnitude(magnitude: bigint): string {
  const excess = getBitLength(magnitude) - PRECISION;
  consumeDigitBudget((excess + PRECISION - 1) * Math.log10(2));
  if (excess <= 0) return `${magnitude}`;
  const mantissa = dropBits(magnitude, excess);
  const carry = mantissa >> BigInt(PRECISION);
  return insertDecimalPoint(...getShortestDigits(mantissa >> carry, excess + Number(carry)));
}

/** Returns the nearest double, or a `bigint` for an integer beyond ±2^53. */
export function toHostNumber(n: HclNumber): number | bigint {
  if (typeof n === "number") return n;
  if (typeof n === "object") return n.toHostValue();
  return fitsPrecision(n) ? n : BigInt(numberToString(n));
}

/** Converts a host number, which must not be NaN, to an `HclNumber`. */
export function fromHostNumber(value: number | bigint): HclNumber {
  if (value <= MAX_EXACT_INTEGER && value >= -MAX_EXACT_INTEGER) return Number(value);
  if (typeof value === "bigint" || !Number.isFinite(value)) return value;
  const magnitude = BigInt(insertDecimalPoint(...getDoubleDigits(value)));
  return value < 0 ? -magnitude : magnitude;
}
