// Compares configured arguments with a state's attributes, where no schema says how a provider converted them.
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { decodeJson } from "../../runtime/functions/json/decode.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { areEqual } from "../../runtime/values/equality.js";
import type { Value } from "../../runtime/values/model.js";
import { anyType, isMappingKind, isSequenceKind, setOf } from "../../runtime/values/types.js";
import { getElements, getEntries, getKind, getType, isNull } from "../../runtime/values/values.js";
import { isWhollyKnown, unmarkDeep } from "../../runtime/values/walk.js";

const isSequence = (value: Value): boolean => isSequenceKind(getKind(value));
const isMapping = (value: Value): boolean => isMappingKind(getKind(value));

/** Providers store an empty argument as null, and an omitted one as empty. */
export function isEmpty(value: Value): boolean {
  if (isNull(value) || value === "") return true;
  return isSequence(value)
    ? getElements(value).length === 0
    : isMapping(value) && !Object.keys(getEntries(value)).length;
}

export function matchesPrimitive(configured: Value, prior: Value): boolean {
  const converted = convert(configured, getType(prior));
  if (converted instanceof ConversionFailure) return false;
  if (areEqual(converted, prior)) return true;
  // Providers normalize the whitespace and key order of JSON documents.
  if (typeof converted !== "string" || !/^\s*[[{]/.test(converted)) return false;
  const [left, right] = [decodeJson(converted), decodeJson(prior as string)];
  return !(left instanceof EvaluationFailure) && !(right instanceof EvaluationFailure) && areEqual(left, right);
}

/** A state stores a set as an array, with primitive elements in sorted order. */
function mayBeSet(elements: Value[]): boolean {
  if (elements.some(isMapping)) return true;
  const set = convert(elements, setOf(anyType));
  return !(set instanceof ConversionFailure) && areEqual(getElements(set), elements);
}

function matchesSequence(configured: Value, priorElements: Value[]): boolean {
  const elements = getElements(configured);
  if (elements.length !== priorElements.length) return false;
  if (elements.every((element, index) => matchesValue(element, priorElements[index], true))) return true;
  return (
    mayBeSet(priorElements) &&
    matchesUnordered(elements, priorElements, (element, prior) => matchesValue(element, prior, true))
  );
}

/** Whether each of `elements` matches a distinct one of `priorElements`. */
export function matchesUnordered(
  elements: Value[],
  priorElements: Value[],
  matches: (element: Value, prior: Value) => boolean,
): boolean {
  const unmatched = new Set(priorElements.keys());
  return elements.every((element) => {
    const index = unmatched.values().find((index) => matches(element, priorElements[index]));
    return index !== undefined && unmatched.delete(index);
  });
}

/** `isBlock` permits attributes in `prior` that `configured` omits. In a map, such a key has been removed. */
export function matchesValue(configured: Value, prior: Value, isBlock: boolean): boolean {
  consumeBudget(1);
  if (isNull(configured) || isNull(prior)) return isEmpty(configured) && isEmpty(prior);
  if (isSequence(configured)) {
    // A single nested block is stored as an object.
    return isSequence(prior)
      ? matchesSequence(configured, getElements(prior))
      : isMapping(prior) && matchesSequence(configured, [prior]);
  }
  if (!isMapping(configured)) return matchesPrimitive(configured, prior);
  // JSON syntax writes a block as an object.
  if (isSequence(prior)) return matchesSequence([configured], getElements(prior));
  if (!isMapping(prior)) return false;
  const [entries, priorEntries] = [getEntries(configured), getEntries(prior)];
  const isNonNull = (value: Value | undefined): boolean => !isNull(value ?? null);
  return (
    Object.entries(entries).every(
      ([name, value]) => !isNonNull(value) || matchesValue(value, getOwnProperty(priorEntries, name) ?? null, false),
    ) &&
    (isBlock ||
      Object.entries(priorEntries).every(
        ([name, value]) => !isNonNull(value) || isNonNull(getOwnProperty(entries, name)),
      ))
  );
}

/** Whether the argument `configured` equals the attribute `prior`. With `isTyped`, both have their exact types. */
export function isUnchanged(configured: Value, prior: Value, isTyped: boolean): boolean {
  if (!isWhollyKnown(configured)) return false;
  const [left, right] = [unmarkDeep(configured), unmarkDeep(prior)];
  return isTyped ? areEqual(left, right) : matchesValue(left, right, false);
}
