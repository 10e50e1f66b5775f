// The numeric verbs of `format`, matching Go's `math/big` formatters.
import { insertDecimalPoint } from "../../numbers/digits.js";
import { formatNumber } from "../../numbers/format.js";
import { consumeDigitBudget, type HclNumber } from "../../numbers/hcl-number.js";
import { isInfinite, toBigInt } from "../../numbers/integer.js";
import { consumeStringBudget } from "../../support/budget.js";
import type { Verb } from "./template.js";

/** Go's `fmt` rejects a greater width or precision. */
const MAX_FIELD_WIDTH = 10_000_009;

/** Returns what Go's `fmt` prints when the width or precision exceeds `MAX_FIELD_WIDTH`. */
function formatOverflow(goType: string, formatted: string): string {
  return `%!(NOVERB)%!(EXTRA *big.${goType}=${formatted})`;
}

function isTooWide({ width, precision }: Verb): boolean {
  consumeStringBudget(width);
  return width > MAX_FIELD_WIDTH || precision > MAX_FIELD_WIDTH;
}

function getPositiveSign(flags: string): string {
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function padWithSpaces(formatted: string, { flags, width }: Verb): string {
  return flags.includes("-") ? formatted.padEnd(width) : formatted.padStart(width);
}

function formatMagnitude(number: HclNumber, radix: number): string {
  if (typeof number === "number") return Math.abs(number).toString(radix);
  const integer = toBigInt(number);
  const magnitude = integer < 0n ? -integer : integer;
  consumeDigitBudget(magnitude.toString(16).length);
  return magnitude.toString(radix);
}

/** Formats the integer `n` for `%b`, `%o`, `%d`, `%x` or `%X`, like Go's `big.Int`. */
export function formatInteger(verb: Verb, n: HclNumber): string {
  const { letter, flags, width, precision } = verb;
  if (typeof n === "number" && n >= 0 && letter === "d" && precision < 0 && width < 16 && (flags === "0" || !flags)) {
    return `${n}`.padStart(width, flags || " ");
  }
  consumeStringBudget(Math.max(precision, 0));
  if (isTooWide(verb)) return formatOverflow("Int", `${toBigInt(n)}`);
  let digits = formatMagnitude(n, letter === "d" ? 10 : letter === "b" ? 2 : letter === "o" ? 8 : 16);
  if (precision === 0 && digits === "0") return "";
  if (letter === "X") digits = digits.toUpperCase();
  let prefix = (typeof n === "number" ? n : toBigInt(n)) < 0 ? "-" : getPositiveSign(flags);
  if (letter !== "d" && flags.includes("#")) prefix += letter === "o" ? "0" : `0${letter}`;
  if (precision < 0 && flags.includes("0") && !flags.includes("-")) {
    return prefix + digits.padStart(width - prefix.length, "0");
  }
  return padWithSpaces(prefix + digits.padStart(precision, "0"), verb);
}

/** Fast path of `%f` in double arithmetic. Returns `undefined` if rounding error could change the digits. */
function tryFormatFixed(exact: HclNumber, fractionDigits: number): string | undefined {
  const n = typeof exact === "object" ? exact.toHostValue() : exact;
  if (typeof n !== "number" || n === 0) return undefined;
  let scaled = Math.abs(n);
  for (let digitIndex = 0; digitIndex < fractionDigits && scaled < 1e12; digitIndex++) scaled *= 10;
  const rounded = Math.round(scaled);
  if (fractionDigits > 12 || !(scaled < 1e12 && Math.abs(scaled - rounded) < 0.49)) return undefined;
  return (n < 0 ? "-" : "") + insertDecimalPoint(`${rounded}`, -fractionDigits);
}

/** Formats `n` for `%e`, `%E`, `%f`, `%g` or `%G`, like Go's `big.Float`. */
export function formatFloat(verb: Verb, n: HclNumber): string {
  const { flags, width, precision } = verb;
  const letter = verb.letter as "e" | "E" | "f" | "g" | "G";
  const isGeneral = letter === "g" || letter === "G";
  consumeStringBudget(Math.max(precision, 0));
  if (isTooWide(verb)) return formatOverflow("Float", formatNumber(n, "g", -1));
  const fractionDigits = precision < 0 && !isGeneral ? 6 : precision;
  const formatted = (letter === "f" && tryFormatFixed(n, fractionDigits)) || formatNumber(n, letter, fractionDigits);
  if (flags === "" && width === 0) return formatted;
  if (isInfinite(n)) return padWithSpaces(flags.includes(" ") ? formatted.replace("+", " ") : formatted, verb);
  const [sign, digits] = formatted[0] === "-" ? ["-", formatted.slice(1)] : [getPositiveSign(flags), formatted];
  return flags.includes("0") ? sign + digits.padStart(width - sign.length, "0") : padWithSpaces(sign + digits, verb);
}
