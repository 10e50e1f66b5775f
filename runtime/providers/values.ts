// Reads the arguments of a rule. They are converted here too, since a provider's schema may be absent or inexact.
import { ConversionFailure, convert } from "../values/convert.js";
import type { Type, Value } from "../values/model.js";
import { isMappingKind, isSequenceKind, listOf, mapOf, stringType } from "../values/types.js";
import { getContents, getElements, getEntries, getKind, isNull } from "../values/values.js";
import { isWhollyKnown } from "../values/walk.js";

/** Returns null if `value` is unset, and undefined if it is unknown or is not convertible to `type`. */
function readValue(value: Value | undefined, type: Type): unknown {
  if (value === undefined || isNull(value)) return null;
  const converted = isWhollyKnown(value) ? convert(value, type) : undefined;
  return converted === undefined || converted instanceof ConversionFailure ? undefined : getContents(converted);
}

export const readString = (value: Value | undefined): string | null | undefined =>
  readValue(value, stringType) as string | null | undefined;

/** An unset list is empty. Returns undefined if `value` is unknown or has another type. */
export function readStringList(value: Value | undefined): (string | null)[] | undefined {
  const list = readValue(value, listOf(stringType));
  return list === null ? [] : (list as (string | null)[] | undefined);
}

/** An unset map is empty. Returns undefined if `value` is unknown or has another type. */
export function readStringMap(value: Value | undefined): Record<string, string | null> | undefined {
  const map = readValue(value, mapOf(stringType));
  return map === null ? {} : (map as Record<string, string | null> | undefined);
}

/** Returns the bodies of the blocks of one type, or undefined if they are unknown. JSON may give a single object. */
export function readBlocks(value: Value | undefined): Record<string, Value>[] | undefined {
  if (value === undefined || isNull(value)) return [];
  if (!isWhollyKnown(value)) return undefined;
  const blocks = isSequenceKind(getKind(value)) ? getElements(value) : [value];
  return blocks.every((block) => !isNull(block) && isMappingKind(getKind(block))) ? blocks.map(getEntries) : undefined;
}
