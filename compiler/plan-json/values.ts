// The JSON representation of values, of their types, and of the masks that say which parts are unknown or sensitive.
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { catchFailure } from "../../runtime/functions/core/define.js";
import { encodeJson } from "../../runtime/functions/json/encode.js";
import { isRecord, setOwnProperty } from "../../runtime/support/records.js";
import { Marked, Unknown, type Value } from "../../runtime/values/model.js";
import { isMappingKind, isSequenceKind } from "../../runtime/values/types.js";
import { enterNestedValue, EPHEMERAL, getContents, unmark } from "../../runtime/values/values.js";
import { replaceMarked } from "../../runtime/values/walk.js";
import { createJsonOutputError } from "../diagnostics/messages/cli.js";

/** An object of the document. Its numbers are exact, and it contains no marked or unknown value. */
export type JsonObject = Record<string, Value>;

/** Removes the marks from the values that may be printed. */
export type Reveal = (value: Value) => Value;

/** An ephemeral value stays marked. */
function revealSensitive(value: Value): Value {
  return replaceMarked(value, (marked) => (marked.marks & EPHEMERAL ? marked : revealSensitive(marked.value)));
}

export const createReveal = (showSensitive = false): Reveal => (showSensitive ? revealSensitive : (value) => value);

/** Formats `value` as `jsonencode` does. It must contain no marked or unknown value. */
export function formatJson(value: Value): string {
  const text = catchFailure(() => encodeJson(value));
  if (text instanceof EvaluationFailure) throw createJsonOutputError(text.detail);
  return text;
}

/**
 * Copies `value` with `replace` applied to each leaf: a primitive, a marked value or an unknown value. Where `replace`
 * returns undefined, an object omits the key and an array has `filler`.
 */
export function mapLeaves(
  value: Value,
  replace: (leaf: Value) => Value | undefined,
  filler: Value = null,
  depth = 0,
): Value | undefined {
  const contents = getContents(value);
  const mapChild = (child: Value): Value | undefined => mapLeaves(child, replace, filler, enterNestedValue(0, depth));
  if (Array.isArray(contents)) return contents.map((item) => mapChild(item) ?? filler);
  if (!isRecord<Value>(contents)) return replace(contents);
  const result: JsonObject = {};
  for (const key of Object.keys(contents)) {
    const child = mapChild(contents[key]);
    if (child !== undefined) setOwnProperty(result, key, child);
  }
  return result;
}

const isUnknown = (leaf: Value): boolean => unmark(leaf) instanceof Unknown;

/** Omits the unknown values in `value`, and replaces the marked ones with null. */
export function encodeValue(value: Value): Value | undefined {
  return mapLeaves(value, (leaf) => (isUnknown(leaf) ? undefined : leaf instanceof Marked ? null : leaf));
}

export function createUnknownMask(value: Value): Value {
  return mapLeaves(value, (leaf) => isUnknown(leaf) || undefined, false) ?? false;
}

/** As in Terraform, a collection that is unknown until apply has an empty mask. */
export function createSensitiveMask(value: Value): Value {
  const getMask = (leaf: Value): Value | undefined => {
    if (!(leaf instanceof Unknown)) return leaf instanceof Marked || undefined;
    if (leaf.refinement.isUnset) return undefined;
    return isSequenceKind(leaf.type.kind) ? [] : isMappingKind(leaf.type.kind) ? {} : undefined;
  };
  return mapLeaves(value, getMask, false) ?? false;
}

function isEmptyField(value: Value | undefined): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return !value || (isRecord(value) && Object.keys(value).length === 0);
}

/** Returns `fields` without those that are undefined, false or empty, which Terraform omits. */
export function omitEmptyFields(fields: Record<string, Value | undefined>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmptyField(value))) as JsonObject;
}
