import type { BigFloat } from "./big-float.js";
import { applyToBigFloats, toBigFloat } from "./convert.js";
import { DeferredOperation } from "./deferred-operation.js";
import {
  ADD,
  DOUBLE_DOUBLE_ERROR,
  estimate,
  getProductError,
  getProvenDouble,
  getSumError,
  loadEstimate,
  setEstimate,
} from "./estimate.js";
import { getPrecision, type Operand } from "./finite.js";
import { getDecimalScale, isExactFraction, scaleToInteger } from "./fraction.js";
import { ArbitraryPrecisionNumber, MAX_EXACT_INTEGER, PRECISION, type HclNumber } from "./hcl-number.js";
import { EstimatedNumber } from "./lazy.js";

/** Up to this many terms are added as `DeferredOperation`s, whose residues decide near-ties cheaply. */
export const MAX_DEFERRED_TERM_COUNT = 8;

/**
 * Estimates a sum without storing its terms. A run of fractions whose denominators divide one another is added exactly.
 */
export class SumAccumulator {
  // The current run sums to `units / scale`. `size` is the sum of the magnitudes of its terms, at the same scale.
  private units = 0;
  private scale = 1;
  private size = 0;
  // The sum of all other terms is within `error` of `high + low`.
  private high = 0;
  private low = 0;
  private error = 0;

  /** Adds `numerator / denominator`, or returns false if the fraction is not exact. */
  addFraction(numerator: number, denominator: number): boolean {
    const factor = denominator === this.scale ? 1 : this.scale / denominator;
    const size = this.size + Math.abs(numerator * factor);
    if (!(Math.floor(factor) === factor && factor > 0 && size < 9e15)) return this.startRun(numerator, denominator);
    this.units += numerator * factor;
    this.size = size;
    return true;
  }

  /** Adds `value`. Anything other than a 512-bit number invalidates the estimate. */
  add(value: unknown): void {
    if (typeof value === "number") {
      const scale = getDecimalScale(value);
      if (this.addFraction(scaleToInteger(value, scale), scale)) return;
    }
    this.addOther(value);
  }

  private addOther(value: unknown): void {
    if (value instanceof DeferredOperation && this.addFraction(value.numerator, value.denominator)) return;
    if ((typeof value === "number" || value instanceof ArbitraryPrecisionNumber) && getPrecision(value) === PRECISION) {
      loadEstimate(value as Operand);
      this.addPair(estimate[0], estimate[1], estimate[2]);
    } else this.error = NaN;
  }

  private startRun(numerator: number, denominator: number): boolean {
    if (!isExactFraction(numerator, denominator)) return false;
    const factor = denominator / this.scale;
    if (!(Math.floor(factor) === factor && this.size * factor + Math.abs(numerator) < 9e15)) this.endRun();
    this.units = this.units * factor + numerator;
    this.size = this.size * factor + Math.abs(numerator);
    this.scale = denominator;
    return true;
  }

  private endRun(): void {
    const { units, scale } = this;
    const high = units / scale;
    const product = high * scale;
    // Each term is within 2^-140 of its fraction.
    this.addPair(high, (units - product - getProductError(high, scale, product)) / scale, (this.size / scale) * 1e-42);
    this.units = this.size = 0;
  }

  private addPair(high: number, low: number, error: number): void {
    const sum = this.high + high;
    const rest = getSumError(this.high, high, sum) + (this.low + low);
    this.error += error + (Math.abs(this.high) + Math.abs(high)) * DOUBLE_DOUBLE_ERROR;
    this.high = sum + rest;
    this.low = rest - (this.high - sum);
  }

  /** Returns the double nearest to the sum, or undefined if the estimate is too imprecise. */
  getNearestDouble(): number | undefined {
    if (this.error === 0 && this.high === 0 && this.size < Math.abs(this.units) * 1e6) return this.units / this.scale;
    this.endRun();
    setEstimate(this.high, this.low, this.error);
    const nearest = getProvenDouble();
    return Math.abs(nearest) < MAX_EXACT_INTEGER ? nearest : undefined;
  }

  /**
   * Returns terms with the same sum as the `count` values added. `getAllTerms` is called only if the estimate is
   * insufficient.
   */
  getTerms<Term>(count: number, getAllTerms: () => readonly Term[]): readonly (Term | HclNumber)[] {
    this.endRun();
    const { high, low, error } = this;
    if (count <= MAX_DEFERRED_TERM_COUNT || !Number.isFinite(high + error)) return getAllTerms();
    const computeExact = (): BigFloat =>
      toBigFloat((getAllTerms() as readonly HclNumber[]).reduce((total, term) => applyToBigFloats(ADD, total, term)));
    return [new EstimatedNumber(high, low, error, PRECISION, computeExact)];
  }
}

/** Creates an accumulator whose initial value is the safe integer `total`. */
export function createSumAccumulator(total: number): SumAccumulator {
  const accumulator = new SumAccumulator();
  accumulator.add(total);
  return accumulator;
}
