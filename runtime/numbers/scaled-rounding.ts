// Rounds a product such as `price * 100`, which is usually within rounding error of an integer, without allocation.
// This is the residue computation of residue.ts for one exact factor, where it needs only integers.
import { filterRounding } from "./floating-point-filter.js";
import { getDecimalScale, scaleToInteger } from "./fraction.js";
import { getModularPowerOfTwo, getRemainder } from "./residue.js";

/** Returns the binary exponent of `magnitude`, which must be at least 2^-30 and below 2^32. */
const getExponent = (magnitude: number): number =>
  magnitude >= 1 ? 31 - Math.clz32(magnitude) : 1 - Math.clz32(magnitude * 2 ** 30);

/**
 * Returns a double with the same floor and ceiling as the 512-bit product of `n` and `factor`, or NaN if inconclusive.
 * `factor` must be a positive integer below 2^24.
 */
export function estimateScaledNumber(n: number, factor: number): number {
  const magnitude = Math.abs(n);
  const product = Math.floor(magnitude * factor + 0.5);
  const scale = getDecimalScale(n);
  const numerator = scaleToInteger(magnitude, scale);
  const isInRange = scale > 1 && product < 2 ** 31 && (numerator + product) * scale < 2 ** 52;
  if (!isInRange || numerator * factor !== product * scale) return filterRounding(n * factor, magnitude * factor);

  // `scale` is `odd * 2^twoCount`, and parsing rounds `magnitude` up by `error / odd` ulps.
  const twoCount = 31 - Math.clz32(scale & -scale);
  const odd = scale >> twoCount;
  const exponent = getExponent(magnitude);
  const remainder = getRemainder(numerator * getModularPowerOfTwo(511 - exponent - twoCount, odd), odd);
  const error = remainder * 2 > odd ? odd - remainder : -remainder;
  // The product rounds back to the integer if its error is at most half an ulp. Below a power of two, ulps are halved.
  const ulpRatio = 1 << (getExponent(error < 0 ? product - 0.5 : product) - exponent);
  const rounded = Math.abs(error) * factor * 2 <= odd * ulpRatio ? product : product + (error < 0 ? -0.5 : 0.5);
  return n < 0 ? -rounded : rounded;
}
