// Fast path of `format` for a constant format string with a few simple verbs.
import type { EvaluationFailure } from "../../errors/failure.js";
import { checkStringLength, mayCompose } from "../../support/strings.js";
import type { Value } from "../../values/model.js";
import type { FormatTemplate, Verb } from "./template.js";

/** A simple verb: null for `%s` or `%v` without modifiers, or the zero-padded width of a `%d`. */
export type Slot = number | null;

/** The literal before the first verb, then each verb and the literal after it. */
export type ShortTemplate = [head: string, ...rest: (Slot | string)[]];

const MAX_SLOT_COUNT = 4;

function getSlot({ copiesString, copiesInteger, letter, flags, width, precision }: Verb): Slot | undefined {
  if (copiesString || copiesInteger) return copiesString ? null : 0;
  return letter === "d" && flags === "0" && precision < 0 && width < 16 ? width : undefined;
}

/** Returns `undefined` unless the template has at most `MAX_SLOT_COUNT` simple verbs, with sequential arguments. */
export function toShortTemplate({ head, verbs, mayCompose, errorMessage }: FormatTemplate): ShortTemplate | undefined {
  if (errorMessage || mayCompose || verbs.length === 0 || verbs.length > MAX_SLOT_COUNT) return undefined;
  if (verbs.some((verb, offset) => verb.index !== offset || getSlot(verb) === undefined)) return undefined;
  return [head, ...verbs.flatMap((verb) => [getSlot(verb)!, verb.trailingText])];
}

/** Appends `value` and `trailingText` to `result`. Returns `undefined` if `value` needs the generic formatter. */
function appendValue(result: string | undefined, value: Value, slot: Slot, trailingText: string): string | undefined {
  if (result === undefined) return result;
  let formatted: string;
  if (typeof value === "string") {
    if (slot !== null || mayCompose(value)) return undefined;
    formatted = value;
  } else {
    // `%s` prints the sign of -0, and `%v` uses an exponent from 1e6.
    if (typeof value !== "number" || !Number.isInteger(value)) return undefined;
    if (slot === null ? !(1 / value > 1e-6) : value < 0) return undefined;
    formatted = slot ? `${value}`.padStart(slot, "0") : `${value}`;
  }
  return trailingText === "" ? result + formatted : result + formatted + trailingText;
}

type Formatter = (source: string, values: Value[]) => Value | EvaluationFailure;

/**
 * Returns a formatter for a short template, which calls `fallback` for unsupported values. The slots and literals are
 * closure constants, not array elements, so that the engine can inline a call almost to a template literal.
 */
export function createUnrolledFormatter(
  head: string,
  slotsAndLiterals: (Slot | string)[],
  fallback: Formatter,
): Formatter {
  const count = slotsAndLiterals.length / 2;
  const [slot0, , slot1, , slot2, , slot3] = slotsAndLiterals as Slot[];
  const [, after0, , after1, , after2, , after3] = slotsAndLiterals as string[];
  return (source, values) => {
    let result = appendValue(values.length === count ? head : undefined, values[0], slot0, after0);
    if (count > 1) result = appendValue(result, values[1], slot1, after1);
    if (count > 2) result = appendValue(result, values[2], slot2, after2);
    if (count > 3) result = appendValue(result, values[3], slot3, after3);
    return result === undefined ? fallback(source, values) : checkStringLength(result);
  };
}
