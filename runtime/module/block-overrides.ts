// Pairs the nested blocks of a configuration with those that the `known` option or a state supplies.
import { INVALID_KNOWN_VALUE } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { convertToString } from "../operations/coerce.js";
import { consumeBudget } from "../support/budget.js";
import { getOwnProperty, isRecord } from "../support/records.js";
import type { Value } from "../values/model.js";
import { getMarks, unmark, withMarks } from "../values/values.js";
import type { Body } from "./arguments.js";
import type { Attributes } from "./known.js";

/** Whether each primitive argument of `block` is consistent with the attribute of that name in `override`. */
function mayMatchOverride(block: Body, overrides: Value): boolean {
  if (!isRecord<Value>(overrides)) return false;
  return Object.keys(block).every((name) => {
    const [configured, supplied] = [block[name], getOwnProperty(overrides, name) ?? null].map((value) =>
      convertToString(unmark(value), INVALID_KNOWN_VALUE),
    );
    return configured instanceof EvaluationFailure || supplied instanceof EvaluationFailure || configured === supplied;
  });
}

/** Returns the element of `overrides` for `block`. A provider may reorder blocks, so `index` is only tried first. */
export function findBlockOverrides(block: Body, index: number, overrides: Value | undefined): Attributes | undefined {
  if (overrides === undefined) return undefined;
  const unmarked = unmark(overrides);
  const elements = Array.isArray(unmarked) ? unmarked : [unmarked];
  let match = elements[index];
  if (match === undefined || !mayMatchOverride(block, unmark(match))) {
    consumeBudget(elements.length * (1 + Object.keys(block).length));
    const candidates = elements.filter((candidate) => mayMatchOverride(block, unmark(candidate)));
    if (candidates.length !== 1) return undefined;
    [match] = candidates;
  }
  const marks = getMarks(overrides) | getMarks(match);
  return Object.fromEntries(
    Object.entries(unmark(match) as Body).map(([name, value]) => [name, withMarks(value, marks)]),
  );
}
