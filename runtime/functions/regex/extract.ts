import type { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { quoteString } from "../../support/message-format.js";
import { setOwnProperty } from "../../support/records.js";
import type { Type, UnboxedValue } from "../../values/model.js";
import { objectOf, stringType, tupleOf } from "../../values/types.js";
import { createArgumentFailure, createCallFailure } from "../core/define.js";
import { forEachMatch, type GroupNames, type Match, type Pattern } from "./pattern.js";

/** Returns the result type of `regex` for a pattern with the capture groups `names`. */
export function getMatchType(names: GroupNames): Type | EvaluationFailure {
  if (names.length === 0) return stringType;
  if (names.every((name) => name === null)) return tupleOf(names.map(() => stringType));
  if (names.includes(null))
    return createArgumentFailure(0, "the pattern must not mix named and unnamed capture groups");
  return objectOf(Object.fromEntries(names.map((name) => [name, stringType])));
}

function convertMatchToValue(names: GroupNames, match: Match): UnboxedValue {
  if (names.length === 0) return match[0];
  if (names[0] === null) {
    const groups: UnboxedValue[] = new Array(names.length);
    for (let offset = 0; offset < names.length; offset++) groups[offset] = match[offset + 1] ?? null;
    return groups;
  }
  const groups: Record<string, UnboxedValue> = {};
  for (let offset = 0; offset < names.length; offset++)
    setOwnProperty(groups, names[offset]!, match[offset + 1] ?? null);
  return groups;
}

export function findFirstMatch(pattern: Pattern, text: string): UnboxedValue | EvaluationFailure {
  pattern.consumeSearchBudget(text);
  const match = pattern.find(text, 0);
  return match
    ? convertMatchToValue(pattern.names, match)
    : createCallFailure(() => `the pattern does not match the "string" argument; received ${quoteString(text)}`);
}

export function findAllMatches(pattern: Pattern, text: string): UnboxedValue[] {
  const { names, global } = pattern;
  pattern.consumeSearchBudget(text);
  if (global && names.length === 0 && text.length <= evaluationState.remainingBudget) {
    const found = text.match(global) ?? [];
    consumeBudget(found.length);
    return found;
  }
  const matches: UnboxedValue[] = [];
  forEachMatch(pattern, text, (match) => matches.push(convertMatchToValue(names, match)));
  return matches;
}
