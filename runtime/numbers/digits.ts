// Bit and decimal-digit operations on `bigint` magnitudes and doubles.

/** The number of bits in a magnitude. */
export function getBitLength(magnitude: bigint): number {
  const hex = magnitude.toString(16);
  return hex.length * 4 + 28 - Math.clz32(parseInt(hex[0], 16));
}

/** Drops the lowest `bits` bits of a magnitude, rounding to nearest and ties to even. */
export function dropBits(magnitude: bigint, bits: number): bigint {
  const shift = BigInt(bits - 1);
  const halves = magnitude >> shift;
  const roundsUp = halves & 1n && (halves & 2n || halves << shift !== magnitude);
  return (roundsUp ? halves + 1n : halves) >> 1n;
}

/**
 * The fewest decimal digits within half a unit of `mantissa`·2^`exponent`, and the power of ten that scales them.
 * This is Go's rule, which allows the same distance below a power of two as above it.
 */
export function getShortestDigits(mantissa: bigint, exponent: number): [digits: string, power: number] {
  // Multiples of this power are further apart than the rounding interval is wide, so no higher power need be tried.
  let power = Math.floor(exponent * Math.log10(2)) + 1;
  let half = exponent < 0 ? 10n ** BigInt(-power) : 1n << BigInt(exponent);
  const unit = exponent < 0 ? 2n << BigInt(-exponent) : 2n * 10n ** BigInt(power);
  const odd = mantissa & 1n;
  for (let digits = 0n, remainder = 2n * mantissa * half; ; power--, half *= 10n, digits *= 10n, remainder *= 10n) {
    const quotient = remainder / unit;
    digits += quotient;
    remainder -= quotient * unit;
    const canRoundDown = remainder + odd <= half;
    // Go does not round up after the last digit of an exclusive upper bound.
    const canRoundUp =
      unit - remainder + odd <= half && (!odd || ((digits % 10n) * unit + remainder + half) % (10n * unit) > 0n);
    if (canRoundUp && (!canRoundDown || 2n * remainder + (digits & 1n) > unit)) return [`${digits + 1n}`, power];
    if (canRoundDown) return [`${digits}`, power];
  }
}

/** Formats `digits`·10^`power` without an exponent, preserving every digit. */
export function insertDecimalPoint(digits: string, power: number): string {
  if (power >= 0) return digits + "0".repeat(power);
  const padded = digits.padStart(1 - power, "0");
  return `${padded.slice(0, power)}.${padded.slice(power)}`;
}

/** Returns the digits and power of ten of the shortest decimal form of a finite `value`, without its sign. */
export function getDoubleDigits(value: number): [digits: string, power: number] {
  const [mantissa, power] = Math.abs(value).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  return [digits, +power + 1 - digits.length];
}
