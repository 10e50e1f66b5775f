import { consumeDigitBudget } from "../../numbers/hcl-number.js";
import { fromInteger, toInt64Precision, type HclNumber } from "../../numbers/index.js";
import { consumeStringBudget } from "../../support/budget.js";

/** A double represents this many digits exactly, in every base up to 62. */
const DIGITS_PER_CHUNK = 8;

/** Returns at least `base` for an invalid digit. Above base 36, digits are case-sensitive: a-z precede A-Z. */
function getDigitValue(code: number, base: number): number {
  if (code >= 48 && code <= 57) return code - 48;
  if (code >= 97 && code <= 122) return code - 87;
  if (code >= 65 && code <= 90) return code - (base <= 36 ? 55 : 29);
  return base;
}

/** The result is exact up to 2^53, and NaN if a character is not a digit in `base`. */
function parseDigits(string: string, start: number, end: number, base: number): number {
  let value = 0;
  for (let index = start; index < end; index++) {
    const digit = getDigitValue(string.charCodeAt(index), base);
    if (digit >= base) return NaN;
    value = value * base + digit;
  }
  return value;
}

/** Parses an optional sign and digits, or returns `undefined`. The result has at least 64 bits of precision. */
export function parseInteger(string: string, base: number): HclNumber | undefined {
  consumeStringBudget(string.length);
  const isNegative = string[0] === "-";
  let start = isNegative || string[0] === "+" ? 1 : 0;
  const approximation = parseDigits(string, start, string.length, base);
  if (start === string.length || Number.isNaN(approximation)) return undefined;
  if (approximation <= Number.MAX_SAFE_INTEGER) return toInt64Precision(isNegative ? 0 - approximation : approximation);

  while (string[start] === "0") start++;
  consumeDigitBudget((string.length - start - 1) * Math.log10(base));
  let integer = 0n;
  for (; start < string.length; start += DIGITS_PER_CHUNK) {
    const end = Math.min(start + DIGITS_PER_CHUNK, string.length);
    integer = integer * BigInt(base) ** BigInt(end - start) + BigInt(parseDigits(string, start, end, base));
  }
  return fromInteger(isNegative ? -integer : integer);
}
