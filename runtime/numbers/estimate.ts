// Estimates of a result in doubles, with a bound on their error. Overflow makes an estimate or its bound NaN or
// infinite, so every test of one must be written to fail in that case.

export const ADD = 0;
export const SUBTRACT = 1;
export const MULTIPLY = 2;
export const DIVIDE = 3;
export type Operator = typeof ADD | typeof SUBTRACT | typeof MULTIPLY | typeof DIVIDE;

export interface Estimable {
  /** Stores a one-double estimate in `estimate`. Its error excludes the rounding of that double. */
  estimateDouble(): void;
  /** Stores a double-double estimate, accurate to about 96 bits, in `estimate`. */
  estimateDoubleDouble(): void;
}

/**
 * The latest estimate as `[high, low, error]`: the number is within `error` of `high + low`. Results are passed
 * here because a returned double would be allocated.
 */
const latest = /* @__PURE__ */ new Float64Array(3);
export const estimate = latest;

/** Relative errors of one operation, 2^-51 and 2^-96, with a margin for the rounding of the bounds themselves. */
const DOUBLE_ERROR = 4.440892098500626e-16;
export const DOUBLE_DOUBLE_ERROR = 1.262177448353619e-29;
/** An absolute bound on the error caused by underflow. */
const UNDERFLOW_ERROR = 1e-290;

export function setEstimate(high: number, low: number, error: number): void {
  const total = high + low;
  latest[0] = total;
  latest[1] = low - (total - high);
  latest[2] = error;
}

export function applyToDoubles(operator: Operator, a: number, b: number): number {
  return operator === MULTIPLY ? a * b : operator === ADD ? a + b : operator === SUBTRACT ? a - b : a / b;
}

/** Returns a bound on the error in the result that `aError` and `bError` can cause. */
function propagateError(operator: Operator, a: number, aError: number, b: number, bError: number): number {
  if (operator < MULTIPLY) return aError + bError;
  const magnitude = Math.abs(b);
  if (operator === MULTIPLY) return Math.abs(a) * bError + (magnitude + bError) * aError + UNDERFLOW_ERROR;
  return magnitude > 2 * bError
    ? (2 * (aError + (Math.abs(a) / magnitude) * bError)) / magnitude + UNDERFLOW_ERROR
    : Infinity;
}

export function estimateInDouble(operator: Operator, left: number | Estimable, right: number | Estimable): void {
  let a, b;
  let aError = UNDERFLOW_ERROR;
  let bError = UNDERFLOW_ERROR;
  if (typeof left === "number") a = +left;
  else {
    left.estimateDouble();
    a = latest[0];
    aError += latest[2];
  }
  if (typeof right === "number") b = +right;
  else {
    right.estimateDouble();
    b = latest[0];
    bError += latest[2];
  }
  latest[0] = applyToDoubles(operator, a, b);
  latest[2] = propagateError(operator, a, aError + Math.abs(a) * DOUBLE_ERROR, b, bError + Math.abs(b) * DOUBLE_ERROR);
}

export function estimateInDoubleDouble(operator: Operator, left: number | Estimable, right: number | Estimable): void {
  loadEstimate(left);
  const a = latest[0];
  const aLow = latest[1];
  const aError = latest[2];
  loadEstimate(right);
  combineEstimates(operator, a, aLow, aError);
}

export function loadEstimate(n: number | Estimable): void {
  if (typeof n !== "number") return n.estimateDoubleDouble();
  latest[0] = n;
  latest[1] = latest[2] = 0;
  if (Math.floor(n) !== n) loadFraction(n);
}

/** Applies `operator` to the estimate `a + aLow` and the latest estimate, and stores the result. */
function combineEstimates(operator: Operator, a: number, aLow: number, aError: number): void {
  const negation = operator === SUBTRACT ? -1 : 1;
  const b = latest[0] * negation;
  const bLow = latest[1] * negation;
  const error = propagateError(
    operator,
    a,
    aError + Math.abs(a) * DOUBLE_DOUBLE_ERROR,
    b,
    latest[2] + Math.abs(b) * DOUBLE_DOUBLE_ERROR,
  );
  if (operator === MULTIPLY) {
    const high = a * b;
    setEstimate(high, getProductError(a, b, high) + (a * bLow + aLow * b), error);
  } else if (operator === DIVIDE) {
    const high = a / b;
    const product = high * b;
    setEstimate(
      high,
      (a - product - getProductError(high, b, product) + aLow - high * bLow) / b,
      error + UNDERFLOW_ERROR / Math.abs(b),
    );
  } else {
    const high = a + b;
    setEstimate(high, getSumError(a, b, high) + (aLow + bLow), error);
  }
}

/** Returns the rounding error of `a + b` (Knuth's TwoSum). */
export function getSumError(a: number, b: number, sum: number): number {
  const bRounded = sum - a;
  return a - (sum - bRounded) + (b - bRounded);
}

/** The top 26 bits of a double (Veltkamp's split). */
function getUpperHalf(value: number): number {
  const scaled = value * 134217729;
  return scaled - (scaled - value);
}

/** Returns the rounding error of `a * b` (Dekker's product). */
export function getProductError(a: number, b: number, product: number): number {
  const aUpper = getUpperHalf(a);
  const bUpper = getUpperHalf(b);
  return aUpper * bUpper - product + aUpper * (b - bUpper) + (a - aUpper) * bUpper + (a - aUpper) * (b - bUpper);
}

/**
 * A non-integer `value` represents its shortest decimal form, so the low double is the difference from that decimal.
 */
function loadFraction(value: number): void {
  const millionths = Math.floor(value * 1e6 + 0.5);
  // No two decimals of up to 15 digits round to the same double.
  if (millionths / 1e6 !== value || Math.abs(value) >= 1e9) return loadLongFraction(value);
  const upper = getUpperHalf(value);
  latest[1] = (millionths - upper * 1e6 - (value - upper) * 1e6) * 1e-6;
}

/** Tries the nearest decimals of 15, 16 and 17 digits in turn. Sets an infinite error if the choice is ambiguous. */
function loadLongFraction(value: number): void {
  const magnitude = Math.abs(value);
  let scale = 1;
  while (magnitude * scale < 1e10 && scale < 1e18) scale *= 1e4;
  while (magnitude * scale < 1e14 && scale < 1e22) scale *= 10;
  const scaled = value * scale;
  let offset = scaled - Math.round(scaled) + getProductError(value, scale, scaled);
  // If `scale` reached its maximum, longer decimals cannot be located accurately enough.
  for (
    let attemptCount = magnitude * scale < 1e14 ? 1 : 3;
    attemptCount > 0;
    attemptCount--, offset *= 10, scale *= 10
  ) {
    offset -= Math.round(offset);
    const low = -offset / scale;
    if (value + low * 0.999999 !== value) continue;
    if (value + low * 1.000001 !== value || Math.abs(offset) > 0.499999) break;
    latest[1] = low;
    return;
  }
  latest[2] = Infinity;
}

/** Returns the double nearest to the latest double-double estimate, or NaN if its error is too large. */
export function getProvenDouble(): number {
  const high = latest[0];
  const error = latest[2] + Math.abs(high) * DOUBLE_DOUBLE_ERROR + UNDERFLOW_ERROR;
  return high + (latest[1] + error) === high && high + (latest[1] - error) === high ? high : NaN;
}

/** Returns the sign of the latest estimate, or 0 if its error is too large. */
export function getProvenSign(): number {
  const error = latest[2] * 1.001;
  return latest[0] > error ? 1 : latest[0] < -error ? -1 : 0;
}
