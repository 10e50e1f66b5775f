import { EvaluationFailure } from "../errors/failure.js";
import { consumeBudget } from "../support/budget.js";
import { isPrototypePolluted } from "../support/records.js";
import { add } from "./arithmetic.js";
import { MAX_EXACT_INTEGER, type HclNumber } from "./hcl-number.js";
import { MAX_DEFERRED_TERM_COUNT, SumAccumulator } from "./sum-accumulator.js";

function accumulateValues(values: readonly HclNumber[]): SumAccumulator {
  const accumulator = new SumAccumulator();
  for (let index = 0; index < values.length; index++) accumulator.add(values[index]);
  return accumulator;
}

/** Adds from left to right. The result may retain `values`, which must not be mutated while it is in use. */
export function sumNumbers(values: readonly HclNumber[]): HclNumber | EvaluationFailure {
  if (values.length <= MAX_DEFERRED_TERM_COUNT) return sumSequentially(values);
  return trySumIntegers(values) ?? sumSequentially(accumulateValues(values).getTerms(values.length, () => values));
}

function sumSequentially(values: readonly HclNumber[]): HclNumber | EvaluationFailure {
  let total: HclNumber | EvaluationFailure = values.length > 0 ? values[0] : 0;
  for (let index = 1; index < values.length && !(total instanceof EvaluationFailure); index++)
    total = add(total, values[index]);
  return total;
}

/** Returns the sum if all `values`, which may be unvalidated input, and all partial sums are safe integers. */
function trySumIntegers(values: readonly unknown[]): number | undefined {
  let total = -0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (!Number.isSafeInteger(value)) return undefined;
    total += value as number;
    if (Math.abs(total) > Number.MAX_SAFE_INTEGER) return undefined;
  }
  return total;
}

/** Sums unvalidated input if it is an array of doubles within ±2^53. With `isResult`, the nearest double suffices. */
export function trySumInput(values: unknown, isResult: boolean): HclNumber | undefined {
  if (!Array.isArray(values) || values.length === 0 || isPrototypePolluted()) return undefined;
  consumeBudget(values.length);
  const integerSum = trySumIntegers(values);
  if (integerSum !== undefined) return integerSum;
  for (let index = 0; index < values.length; index++) {
    const value: unknown = values[index];
    if (typeof value !== "number" || !(Math.abs(value) <= MAX_EXACT_INTEGER)) return undefined;
  }
  return (
    (isResult ? accumulateValues(values as number[]).getNearestDouble() : undefined) ??
    (sumNumbers(values as number[]) as HclNumber)
  );
}
