// Run-time support for `for` expressions and object constructors.
import { INVALID_OPERAND } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { evaluationState } from "../support/evaluation-state.js";
import { setOwnProperty } from "../support/records.js";
import { getSortedKeys, sortStrings } from "../support/sort.js";
import { Unknown, type Value } from "../values/model.js";
import { anyType, isMappingKind, isSequenceKind } from "../values/types.js";
import { DYNAMIC, getElements, getEntries, getKind, getMarks, isNull, unmark, withMarks } from "../values/values.js";
import { convertToBoolPreservingMarks, convertToStringPreservingMarks } from "./coerce.js";
import { createNotIterableFailure } from "./failures.js";

export interface CollectionEntries {
  /** Undefined if the keys are the indexes. */
  readonly keys: readonly Value[] | undefined;
  readonly values: readonly Value[];
}

/** Returns the keys and values to iterate over, which are empty if `collection` is unknown. */
export function getCollectionEntries(collection: Value, isOrdered: boolean): CollectionEntries | EvaluationFailure {
  const value = unmark(collection);
  const kind = getKind(value);
  if (isNull(value)) return createNotIterableFailure(null);
  if (!(kind === "any" || isSequenceKind(kind) || isMappingKind(kind))) return createNotIterableFailure(collection);
  if (value instanceof Unknown) return { keys: undefined, values: [] };
  if (isSequenceKind(kind)) {
    const values = getElements(value);
    return { keys: kind === "set" ? values : undefined, values };
  }
  const entries = getEntries(value);
  const keys = isOrdered ? getSortedKeys(entries) : Object.keys(entries);
  return { keys, values: keys.map((key) => entries[key]) };
}

/**
 * Tracks the collection, keys and conditions that determine a result's elements. If one is unknown or marked, so is the
 * result.
 */
export class ControlDependencies {
  isKnown = true;
  hasType = true;
  hasElements = true;
  marks = 0;

  /** Records `dependency`, and returns it unmarked, or undefined if it is unknown. */
  trackValue(dependency: Value): Value | undefined {
    if (this.marks === 0 && getMarks(dependency) !== 0) evaluationState.markedLoopDepth++;
    this.marks |= getMarks(dependency);
    const value = unmark(dependency);
    if (!(value instanceof Unknown)) return value;
    this.isKnown = false;
    return undefined;
  }

  /**
   * Once the result is unknown, Terraform ignores a null or inconvertible key or condition, so replace it with
   * `DYNAMIC`.
   */
  suppressErrorIfUnknown(dependency: Value, isKey: boolean): Value {
    if (
      this.isKnown ||
      !(
        (isKey ? convertToStringPreservingMarks : convertToBoolPreservingMarks)(dependency, INVALID_OPERAND) instanceof
        EvaluationFailure
      )
    )
      return dependency;
    return withMarks(DYNAMIC, isNull(dependency) ? 0 : getMarks(dependency));
  }

  /** Records `collection`. If its type is unknown, Terraform drops its marks and skips the condition's precheck. */
  trackCollection(collection: Value): void {
    const value = unmark(collection);
    this.hasType = !(value instanceof Unknown && value.type === anyType);
    this.trackValue(this.hasType ? collection : value);
    this.hasElements = this.isKnown;
  }

  /** Records the result of the condition's precheck, which substitutes for the conditions of unknown elements. */
  trackPrecheck(precheckResult: Value): void {
    if (!this.hasElements) this.trackValue(precheckResult);
  }

  /** Like `applyTo`, for an object constructor, whose result has no marks if a key is unknown. */
  applyToObject(result: Value): Value {
    return this.isKnown ? this.applyTo(result) : DYNAMIC;
  }

  applyTo(result: Value): Value {
    if (this.marks !== 0) evaluationState.markedLoopDepth--;
    return withMarks(this.isKnown ? result : DYNAMIC, this.marks);
  }
}

/**
 * Allocates the result of a filtered loop. A short array is faster to grow than to truncate, and a very long one is
 * expensive to allocate.
 */
export function preallocateArray(length: number): unknown[] {
  return length > 32 && length <= 16_000 ? new Array(length) : [];
}

/** Sets `key` and returns true, or returns false if `record` already has it. */
export function setIfAbsent<T>(record: Record<string, T>, key: string, value: T): boolean {
  if (Object.hasOwn(record, key)) return false;
  setOwnProperty(record, key, value);
  return true;
}

export function addToGroup<T>(groups: Record<string, T[]>, key: string, value: T): void {
  const group = groups[key];
  if (Array.isArray(group) && group !== (Object.prototype as typeof groups)[key]) group.push(value);
  else setOwnProperty(groups, key, [value]);
}

/** Sorts groups of keys, which is faster than sorting all keys before grouping. Indexes are already in order. */
export function sortGroups(groups: Record<string, unknown[]>): void {
  for (const group of Object.values(groups)) if (typeof group[0] === "string") sortStrings(group as string[]);
}
