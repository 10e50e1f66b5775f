import { fromDecimal, simplifyNumber } from "./convert.js";
import { checkDigits, consumeDigitBudget, MAX_EXACT_INTEGER, type HclNumber } from "./hcl-number.js";

/** Parses a numeric literal or string as Terraform does. Returns undefined if `text` is invalid. */
export function parseNumber(text: string): HclNumber | undefined {
  // A decimal of up to 15 digits is the shortest form of its double.
  if (text.length <= 15 && /^-?\d+(?:\.\d+)?$/.test(text)) return Number(text);
  const nearest = Number(text);
  if (Math.abs(nearest) < MAX_EXACT_INTEGER && `${nearest}` === text) return nearest;
  if (/^[+-]?[Ii]nf$/.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([EePp])([+-]?\d+))?$/.exec(text);
  if (!match) return undefined;
  const [, sign, integerDigits, fraction = "", marker = "e", exponentText = "0"] = match;
  const exponent = Number(exponentText);
  if (Math.abs(exponent) >= 2 ** 63) return undefined;

  const digits = (integerDigits + fraction).replace(/^0+/, "");
  if (digits === "") return sign === "-" ? -0 : 0;
  const twos = exponent - fraction.length;
  // Go keeps exponents in 32 bits.
  if (Math.abs(twos) >= 2 ** 31) return undefined;
  const fives = marker === "e" || marker === "E" ? twos : -fraction.length;
  consumeDigitBudget(digits.length);
  checkDigits(fraction.length);
  return simplifyNumber(fromDecimal(sign === "-", BigInt(digits), twos, fives));
}
