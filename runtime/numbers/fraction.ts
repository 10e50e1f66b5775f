// Evaluates a short arithmetic expression on short decimals as one fraction of integers, without allocation. An
// overflowing product stays out of range, and any other inexact operation yields NaN or a zero denominator.
//
// Terraform's result has a relative error below 2^-140, since each of the few sums can cancel at most 53 of its 512
// bits. No midpoint between doubles is that close to the fraction, so one division yields the nearest double.

const MAX_FRACTION_SIZE = 9e15;

/**
 * Returns a power of ten that scales the shortest decimal form of `n` to an integer, or 0 if it has too many digits.
 */
export function getDecimalScale(n: number): number {
  if (Math.floor(n) === n) return 1;
  // No two decimals of up to 15 digits round to the same double.
  for (let scale = 100; scale <= 1e8 && Math.abs(n) * scale < 1e15; scale *= 100) {
    if (Math.floor(n * scale + 0.5) / scale === n) return scale;
  }
  return 0;
}

/** Returns the integer `n * scale`, where `scale` is from `getDecimalScale`. */
export function scaleToInteger(n: number, scale: number): number {
  return scale === 1 ? n : Math.floor(n * scale + 0.5);
}

/** Returns the larger of the scales `a` and `b`, which is a multiple of the other, or NaN on overflow. */
export function getCommonScale(a: number, b: number): number {
  return a + b < MAX_FRACTION_SIZE ? Math.max(a, b) : NaN;
}

/** Returns NaN on overflow, or if `a` and `b` cancel, since Terraform's result is then their rounding error. */
export function addExactly(a: number, b: number): number {
  const sum = a + b;
  return Math.abs(a) + Math.abs(b) < MAX_FRACTION_SIZE && (sum !== 0 || a === 0) ? sum : NaN;
}

/** Like `Math.min`, but returns `a` if both are zeros. */
export function getMinimum(a: number, b: number): number {
  return a <= b ? a : a > b ? b : NaN;
}

export function getMaximum(a: number, b: number): number {
  return a >= b ? a : a < b ? b : NaN;
}

export function isExactFraction(numerator: number, denominator: number): boolean {
  return denominator > 0 && Math.abs(numerator) + denominator < MAX_FRACTION_SIZE;
}

/** Returns the double nearest to the fraction, or NaN if the fraction is not exact. */
export function fractionToDouble(numerator: number, denominator: number): number {
  return isExactFraction(numerator, denominator) ? numerator / denominator : NaN;
}
