import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { createCallFailure } from "../core/define.js";

/** Both fields have the sign of the duration. */
export interface Duration {
  readonly seconds: number;
  readonly nanoseconds: number;
}

/** In nanoseconds. Both the micro sign and the Greek letter are accepted. */
const UNITS: Readonly<Record<string, number>> = {
  ns: 1,
  us: 1e3,
  "\u00b5s": 1e3,
  "\u03bcs": 1e3,
  ms: 1e6,
  s: 1e9,
  m: 6e10,
  h: 3.6e12,
};

/** A duration is a signed 64-bit count of nanoseconds. */
const MAX_MAGNITUDE = 0x8000_0000_0000_0000n;

/**
 * Returns the fraction `digits` of `unit` in nanoseconds. Go truncates the digits to 63 bits and scales them as
 * doubles, which determines the last nanosecond.
 */
function scaleFraction(digits: string, unit: number): bigint {
  let significand = 0n;
  let scale = 1;
  for (let index = 0; index < digits.length && scale < Infinity; index++) {
    const extended = significand * 10n + BigInt(digits[index]);
    if (extended > MAX_MAGNITUDE) break;
    significand = extended;
    scale *= 10;
  }
  return BigInt(Math.trunc(Number(significand) * (unit / scale)));
}

/** Reads a duration as Go's `time.ParseDuration` does. */
export function parseDuration(text: string): Duration | EvaluationFailure {
  if (/^[+-]?\d{1,6}[hms]$/.test(text)) {
    return { seconds: Number(text.slice(0, -1)) * (UNITS[text[text.length - 1]] / 1e9), nanoseconds: 0 };
  }
  if (/^[+-]?0$/.test(text)) return { seconds: 0, nanoseconds: 0 };
  consumeBudget(text.length * 2);
  const isNegative = text[0] === "-";
  const term = /(?=\.?\d)0*(\d*)(?:\.(\d*))?([^\d.]*)/y;
  term.lastIndex = isNegative || text[0] === "+" ? 1 : 0;
  let total = 0n;
  do {
    const [, integerDigits, fraction = "", unit = ""] = term.exec(text) ?? [];
    if (!Object.hasOwn(UNITS, unit)) {
      return createCallFailure(
        () =>
          `the "duration" argument must be numbers with the units ns, us, ms, s, m or h, such as "1h30m"; received ${quoteString(text)}`,
      );
    }
    if (integerDigits!.length > 19) return createRangeFailure(text);
    const amount = BigInt(integerDigits!) * BigInt(UNITS[unit]) + scaleFraction(fraction, UNITS[unit]);
    total = BigInt.asUintN(64, total + amount);
    if (amount > MAX_MAGNITUDE || total > MAX_MAGNITUDE) return createRangeFailure(text);
  } while (term.lastIndex < text.length);
  if (isNegative) total = -total;
  if (total === MAX_MAGNITUDE) return createRangeFailure(text);
  return { seconds: Number(total / 1_000_000_000n), nanoseconds: Number(total % 1_000_000_000n) };
}

function createRangeFailure(text: string): EvaluationFailure {
  return createCallFailure(
    () => `the "duration" argument must not exceed about 292 years; received ${quoteString(text)}`,
  );
}
