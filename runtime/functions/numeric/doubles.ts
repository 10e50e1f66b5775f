// `Math.log` and `Math.pow` differ from Go's in the last bit, and between engines. These implementations round at the
// same steps as Go on x86-64, and use only operations that IEEE 754 specifies exactly.

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** 2^exponent, for an exponent from -1022 to 1023. */
function getPowerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** Returns the exponent e for which 0.5 <= |x| / 2^e < 1, like C's `frexp`. `x` must be finite and non-zero. */
function getBinaryExponent(x: number): number {
  bits.setFloat64(0, x);
  const biased = (bits.getUint16(0) >> 4) & 0x7ff;
  return biased === 0 ? getBinaryExponent(x * getPowerOfTwo(64)) - 64 : biased - 1022;
}

/** x·2^exponent, rounded once. */
function scaleByPowerOfTwo(x: number, exponent: number): number {
  if (exponent >= -1022 && exponent <= 1023) return x * getPowerOfTwo(exponent);
  const clamped = Math.max(-2044, Math.min(exponent, 2046));
  const last = clamped < 0 ? -1022 : 1023;
  return x * getPowerOfTwo(clamped - last) * getPowerOfTwo(last);
}

/** The natural logarithm, by the series and coefficients of FreeBSD's libm. */
export function computeLogarithm(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  let exponent = Math.max(getBinaryExponent(x), -1022);
  // Go reads a subnormal number as if it had the hidden bit of a normal one.
  let fraction = x < getPowerOfTwo(-1022) ? 0.5 + scaleByPowerOfTwo(x, 1021) : scaleByPowerOfTwo(x, -exponent);
  if (fraction <= Math.SQRT1_2) {
    fraction *= 2;
    exponent--;
  }
  const excess = fraction - 1;
  const ratio = excess / (2 + excess);
  const square = ratio * ratio;
  const fourth = square * square;
  const odd =
    0.6666666666666735 + fourth * (0.2857142874366239 + fourth * (0.1818357216161805 + fourth * 0.14798198605116586));
  const even = 0.3999999999940942 + fourth * (0.22222198432149784 + fourth * 0.15313837699209373);
  const series = square * odd + fourth * even;
  const halfSquare = 0.5 * excess * excess;
  return (
    exponent * 0.6931471803691238 -
    (halfSquare - (ratio * (halfSquare + series) + exponent * 1.9082149292705877e-10) - excess)
  );
}

/** The upper 26 bits of a double. */
function getHighBits(x: number): number {
  const split = x * 134217729;
  return split - (split - x);
}

/** Emulates fused multiply-add, a·b + c, by adding back the rounding errors of the product and the sum. */
function multiplyAdd(a: number, b: number, c: number): number {
  const product = a * b;
  const highA = getHighBits(a);
  const highB = getHighBits(b);
  const productError = highA * highB - product + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
  const total = product + c;
  const roundedAddend = total - product;
  return total + (product - (total - roundedAddend) + (c - roundedAddend) + productError);
}

/** 1.5·2^52. Adding and then subtracting it rounds a double to an integer, ties to even. */
const ROUNDING_CONSTANT = 6755399441055744;

/** e^x for |x| <= 373. Reduces `x` to r = (x - k·ln 2) / 16, sums the Taylor series of e^r, and squares it 4 times. */
function computeExponential(x: number): number {
  const exponent = x * Math.LOG2E + ROUNDING_CONSTANT - ROUNDING_CONSTANT;
  const reduced = multiplyAdd(-exponent, 2.8235290563031577e-13, multiplyAdd(-exponent, 0.693147180559663, x)) / 16;
  let series = 1 / 40320;
  for (let term = 8, factorial = 40320; term > 1; term--)
    series = multiplyAdd(series, reduced, 1 / (factorial /= term));
  let expMinusOne = reduced * series;
  for (let iteration = 0; iteration < 3; iteration++) expMinusOne *= expMinusOne + 2;
  return scaleByPowerOfTwo(multiplyAdd(expMinusOne, expMinusOne + 2, 1), exponent);
}

/** Beyond this binary exponent, repeated squaring can only underflow to zero or overflow to infinity. */
const MAX_SQUARE_EXPONENT = 4096;

export function computePower(x: number, y: number): number {
  if (x === 1 || (x === -1 && Math.abs(y) === Infinity)) return 1;
  if (y === 1) return x;
  // These results are exact, and JavaScript has the same rules for them.
  if (x === 0 || y === 0 || !Number.isFinite(x) || !Number.isFinite(y) || Math.abs(y) >= 2 ** 63) return x ** y;
  if (Math.abs(y) === 0.5) return y > 0 ? Math.sqrt(x) : 1 / Math.sqrt(x);

  let integer = Math.floor(Math.abs(y));
  let fraction = Math.abs(y) - integer;
  if (fraction !== 0 && x < 0) return NaN;
  if (fraction > 0.5) [integer, fraction] = [integer + 1, fraction - 1];

  // Exponentiation by squaring. The binary exponents are tracked separately to avoid intermediate overflow.
  let result = fraction === 0 ? 1 : computeExponential(fraction * computeLogarithm(x));
  let resultExponent = 0;
  let squareExponent = getBinaryExponent(x);
  let square = scaleByPowerOfTwo(x, -squareExponent);
  for (; integer > 0 && Math.abs(squareExponent) <= MAX_SQUARE_EXPONENT; integer = Math.floor(integer / 2)) {
    if (integer % 2 === 1) {
      result *= square;
      resultExponent += squareExponent;
    }
    square *= square;
    squareExponent *= 2;
    if (square < 0.5) {
      square *= 2;
      squareExponent--;
    }
  }
  if (integer > 0) resultExponent += squareExponent;
  return y < 0 ? scaleByPowerOfTwo(1 / result, -resultExponent) : scaleByPowerOfTwo(result, resultExponent);
}
