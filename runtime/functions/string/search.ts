// Substring search, splitting and replacement, in linear time and within the evaluation budget.
import { checkLengthLimit, consumeBudget, consumeStringBudget, growBudget } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { checkStringLength, isBelowCombiningRange, mayCompose, normalizeString } from "../../support/strings.js";
import { isAscii } from "../core/bytes.js";
import { MAX_REPLACEMENT_LENGTH, replaceByte } from "./replace-byte.js";

/** Up to this length, an `indexOf` loop is faster than `String.prototype.split`, which has a high fixed cost. */
const MAX_SHORT_STRING_LENGTH = 256;

/** Concatenation is faster than `replaceAll`, but above this length the rope would use too much memory. */
const MAX_CONCATENATED_LENGTH = 65_536;

/** V8's search computes skips from a bounded suffix of the pattern, and can be quadratic for a longer pattern. */
const MAX_NATIVE_SEARCH_LENGTH = 250;

/** Splits in linear time with the Knuth-Morris-Pratt algorithm. */
function splitAtLongSeparator(string: string, separator: string): string[] {
  if (separator.length > string.length) return [string];
  consumeBudget(string.length >> 3);
  const failureTable = new Int32Array(separator.length + 1);
  const advance = (matched: number, unit: number): number => {
    while (matched > 0 && separator.charCodeAt(matched) !== unit) matched = failureTable[matched];
    return separator.charCodeAt(matched) === unit ? matched + 1 : 0;
  };
  for (let offset = 1; offset < separator.length; offset++)
    failureTable[offset + 1] = advance(failureTable[offset], separator.charCodeAt(offset));
  const substrings: string[] = [];
  let start = 0;
  for (let offset = 0, matched = 0; offset < string.length;) {
    matched = advance(matched, string.charCodeAt(offset++));
    if (matched < separator.length) continue;
    substrings.push(string.slice(start, offset - matched));
    start = offset;
    matched = 0;
  }
  substrings.push(string.slice(start));
  return substrings;
}

export function containsSubstring(string: string, substring: string): boolean {
  return substring.length > MAX_NATIVE_SEARCH_LENGTH
    ? splitAtLongSeparator(string, substring).length > 1
    : checkStringLength(string).includes(substring);
}

export function splitString(string: string, separator: string): string[] {
  if (separator === "") {
    consumeBudget(string.length);
    return isBelowCombiningRange(string) ? string.split("") : Array.from(string);
  }
  if (separator.length > MAX_NATIVE_SEARCH_LENGTH) return splitAtLongSeparator(string, separator);
  let substrings: string[] = [];
  if (string.length > MAX_SHORT_STRING_LENGTH) {
    consumeStringBudget(string.length);
    // One substring more than the budget allows is enough to exceed the limit.
    const maxSubstringCount =
      string.length <= evaluationState.remainingBudget ? string.length : Math.min(growBudget(), string.length);
    substrings = string.split(separator, maxSubstringCount + 1);
  } else {
    let start = 0;
    for (let index; (index = string.indexOf(separator, start)) >= 0; start = index + separator.length) {
      substrings.push(string.slice(start, index));
    }
    substrings.push(string.slice(start));
  }
  consumeBudget(substrings.length);
  return substrings;
}

/** `replaceByte` is faster only if `search` is frequent. An early occurrence is the heuristic for that. */
function shouldReplaceBytes(string: string, search: string, replacement: string): boolean {
  if (string.length <= MAX_SHORT_STRING_LENGTH || search.length !== 1 || replacement.length > MAX_REPLACEMENT_LENGTH)
    return false;
  return isAscii(search + replacement) && string.slice(0, 128).includes(search);
}

/** Go's `strings.ReplaceAll`: an empty `search` is found between all code points, and at both ends. */
export function replaceSubstring(string: string, search: string, replacement: string): string {
  if (shouldReplaceBytes(string, search, replacement)) return replaceByte(string, search.charCodeAt(0), replacement);
  if (string.length > MAX_CONCATENATED_LENGTH || search === "" || search.length > MAX_NATIVE_SEARCH_LENGTH) {
    const substrings = search === "" ? ["", ...splitString(string, ""), ""] : splitString(string, search);
    if (substrings.length === 1) return string;
    consumeStringBudget(string.length + (substrings.length - 1) * (replacement.length - search.length));
    return normalizeString(substrings.join(replacement));
  }
  let offset = checkStringLength(string).indexOf(search);
  if (offset < 0) return string;
  let result = "";
  let start = 0;
  let composes = mayCompose(replacement);
  do {
    consumeBudget(1);
    result += string.slice(start, offset) + replacement;
    checkLengthLimit(result.length);
    start = offset + search.length;
    composes ||= start < string.length && string.charCodeAt(start) >= 0x300;
  } while ((offset = string.indexOf(search, start)) >= 0);
  result = checkStringLength(result + string.slice(start));
  return composes ? normalizeString(result) : result;
}
