import { consumeStringBudget } from "../support/budget.js";
import { checkSize, getShortestDecimal, stripTrailingZeros, type BigFloat } from "./big-float.js";
import { isNegative } from "./compare.js";
import { toBigFloat } from "./convert.js";
import { getDoubleDigits, insertDecimalPoint } from "./digits.js";
import { approximateDouble } from "./finite.js";
import { consumeDigitBudget, numberToString, type HclNumber } from "./hcl-number.js";
import { isInfinite } from "./integer.js";
import { toFloat64 } from "./lazy.js";

/** Digits without trailing zeros, and their power of ten. Zero is `["0", 0]`. */
type Decimal = [digits: string, power: number];

/** Implements Go's `big.Float.Text`. A negative `precision` selects the shortest digits that identify `n`. */
export function formatNumber(n: HclNumber, verb: "e" | "E" | "f" | "g" | "G", precision: number): string {
  if (isInfinite(n) || (verb === "f" && precision < 0)) return numberToString(n);
  const isGeneral = verb === "g" || verb === "G";
  if (!isGeneral) consumeStringBudget(Math.max(precision, 0));
  const sign = isNegative(n) ? "-" : "";
  if (verb === "f")
    return sign + (tryFormatFixed(n, precision) ?? formatFixed(toRoundedDecimal(n, precision, false), precision));

  const significant = isGeneral ? Math.max(precision, 1) : precision + 1;
  const decimal = precision < 0 ? toShortestDecimal(n) : toRoundedDecimal(n, significant, true);
  const [digits, power] = decimal;
  const exponent = digits.length + power - 1;
  if (isGeneral && exponent >= -4 && exponent < (precision < 0 ? 6 : significant))
    return sign + insertDecimalPoint(...decimal);
  const paddedDigits = isGeneral ? digits : digits.padEnd(significant, "0");
  const marker = verb === "e" || verb === "g" ? "e" : "E";
  const scale = (exponent < 0 ? "-" : "+") + `${Math.abs(exponent)}`.padStart(2, "0");
  return sign + insertDecimalPoint(paddedDigits, 1 - paddedDigits.length) + marker + scale;
}

/** Fast path for up to 8 fraction digits: the nearest double suffices unless `n` is close to a tie. */
function tryFormatFixed(n: HclNumber, fractionDigitCount: number): string | undefined {
  let units = fractionDigitCount <= 8 ? Math.abs(approximateDouble(n)) : NaN;
  for (let index = 0; index < fractionDigitCount && index < 8; index++) units *= 10;
  const rounded = Math.floor(units + 0.5);
  return units < 1e12 && Math.abs(units - rounded) < 0.49
    ? insertDecimalPoint(`${rounded}`, -fractionDigitCount)
    : undefined;
}

function formatFixed([digits, power]: Decimal, fractionDigitCount: number): string {
  return insertDecimalPoint(
    digits === "0" ? digits : digits + "0".repeat(power + fractionDigitCount),
    -fractionDigitCount,
  );
}

function toShortestDecimal(n: HclNumber): Decimal {
  return typeof n === "number" ? getDoubleDigits(n) : getShortestDecimal(toBigFloat(n));
}

/** Rounds the magnitude of `n` to `count` significant digits, or to `count` fraction digits. */
function toRoundedDecimal(n: HclNumber, count: number, countsSignificant: boolean): Decimal {
  const getRetainedLength = ([digits, power]: Decimal): number =>
    countsSignificant ? count : digits.length + power + count;
  const nearest = toFloat64(n);
  if (typeof n === "number" || (Math.abs(nearest) > 1e-300 && Math.abs(nearest) < 1e300)) {
    // The shortest decimal of a `number` is accurate to 150 digits, and that of a nearest double to 15. With fewer
    // digits, it rounds like the exact value unless it is a tie.
    const decimal = getDoubleDigits(nearest);
    const length = getRetainedLength(decimal);
    if (length < (typeof n === "number" ? 150 : 15) && !isTie(decimal[0], length)) return roundDecimal(decimal, length);
  }
  const exact = toExactDecimal(toBigFloat(n));
  return roundDecimal(exact, getRetainedLength(exact));
}

function toExactDecimal(x: BigFloat): Decimal {
  const { mantissa, exponent, precision } = checkSize(x);
  if (mantissa === 0n) return ["0", 0];
  consumeDigitBudget(Math.max(precision, Math.abs(exponent)) * 0.3);
  const digits = exponent < 0 ? mantissa * 5n ** BigInt(-exponent) : mantissa << BigInt(exponent);
  return stripTrailingZeros(`${digits}`, Math.min(exponent, 0));
}

function isTie(digits: string, length: number): boolean {
  return digits.length === length + 1 && digits[length] === "5";
}

function roundDecimal([digits, power]: Decimal, length: number): Decimal {
  if (length >= digits.length) return [digits, power];
  if (length < 0) return ["0", 0];
  const head = digits.slice(0, length);
  const roundsUp = isTie(digits, length) ? /[13579]$/.test(head) : digits[length] >= "5";
  if (!roundsUp && head === "") return ["0", 0];
  const result = !roundsUp ? head : length < 16 ? `${Number(head) + 1}` : `${BigInt(head) + 1n}`;
  return stripTrailingZeros(result, power + digits.length - length);
}
