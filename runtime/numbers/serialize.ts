import { BigFloat } from "./big-float.js";
import { simplifyNumber, toBigFloat } from "./convert.js";
import type { HclNumber } from "./hcl-number.js";
import { LowPrecisionNumber } from "./lazy.js";

/** Encodes `n` for `deserializeNumber`, preserving its value and precision, in its fastest representation. */
export function serializeNumber(n: HclNumber): string {
  if (n instanceof LowPrecisionNumber) return `lowPrecision ${formatDouble(n.value)} ${n.precision}`;
  const simplified = simplifyNumber(n);
  if (typeof simplified === "number") return `number ${formatDouble(simplified)}`;
  if (typeof simplified === "bigint") return `bigint ${simplified}`;
  const { negative, mantissa, exponent, precision } = toBigFloat(simplified);
  return `${negative ? "-" : "+"} 0x${mantissa.toString(16)} ${exponent} ${precision}`;
}

function formatDouble(value: number): string {
  return Object.is(value, -0) ? "-0" : `${value}`;
}

/** Constants are decoded at module load, outside any call, so this consumes no budget and checks no limit. */
export function deserializeNumber(text: string): HclNumber {
  const [form, first, second, third] = text.split(" ");
  if (form === "number") return Number(first);
  if (form === "bigint") return BigInt(first);
  if (form === "lowPrecision") return new LowPrecisionNumber(Number(first), Number(second));
  return new BigFloat(form === "-", BigInt(first), Number(second), Number(third));
}
