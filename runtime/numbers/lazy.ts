// Representations other than `DeferredOperation` that compute their `BigFloat` on demand.

import { FiniteNumber, fromDouble, toNearestDouble, type BigFloat } from "./big-float.js";
import { COUNT_PRECISION, toOperand } from "./convert.js";
import { getProvenDouble, setEstimate } from "./estimate.js";
import { approximateDouble } from "./finite.js";
import { MAX_EXACT_INTEGER, numberToString, type HclNumber } from "./hcl-number.js";

/** A number with a precomputed estimate. `source` computes its exact value on first use. */
export class EstimatedNumber extends FiniteNumber {
  constructor(
    private readonly high: number,
    private readonly low: number,
    private readonly error: number,
    readonly precision: number,
    private source: BigFloat | (() => BigFloat),
  ) {
    super();
  }

  toBigFloat(): BigFloat {
    if (typeof this.source === "function") this.source = this.source();
    return this.source;
  }

  estimateDoubleDouble(): void {
    setEstimate(this.high, this.low, this.error);
  }
}

/** The binary value of a double at a low precision: a count at 64 bits, or a result of `pow` or `log` at 53. */
export class LowPrecisionNumber extends FiniteNumber {
  constructor(
    readonly value: number,
    readonly precision: number,
  ) {
    super();
  }

  toBigFloat(): BigFloat {
    return fromDouble(this.value, this.precision);
  }

  estimateDoubleDouble(): void {
    setEstimate(this.value, 0, 0);
  }

  toFullPrecision(): HclNumber {
    return Number.isSafeInteger(this.value) ? this.value : this;
  }

  toDecimalString(): string {
    return Number.isSafeInteger(this.value) ? numberToString(this.value) : this.toBigFloat().toDecimalString();
  }

  toHostValue(): number | bigint {
    const { value } = this;
    // The decimal form of a power of two can be that of the next lower double, but only if it has too many digits to be
    // exact.
    const keepsValue =
      Number.isSafeInteger(value) ||
      (this.precision === 53 && Math.abs(value) > 1e-6 && Math.abs(value) < MAX_EXACT_INTEGER);
    return keepsValue ? value : this.toBigFloat().toHostValue();
  }
}

/** Converts the integer `n` to the 64-bit precision of counts such as the result of `length`. */
export function toInt64Precision(n: number): HclNumber {
  return new LowPrecisionNumber(n, COUNT_PRECISION);
}

/** The binary value of a double at 53 bits, as `pow` and `log` return it. */
export function fromFloat64(value: number): HclNumber {
  return Number.isFinite(value) ? new LowPrecisionNumber(value, 53) : value;
}

export function toFloat64(n: HclNumber): number {
  const approximation = n instanceof LowPrecisionNumber ? n.value : approximateDouble(n);
  if (!Number.isNaN(approximation)) return approximation;
  const operand = toOperand(n) as FiniteNumber;
  operand.estimateDoubleDouble();
  const nearest = getProvenDouble();
  return Number.isNaN(nearest) ? toNearestDouble(operand.toBigFloat()) : nearest;
}
