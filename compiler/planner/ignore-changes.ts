import { getOwnProperty, setOwnProperty } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { BoxedValue, Unknown, type Value } from "../../runtime/values/model.js";
import { isMappingKind, isSequenceKind } from "../../runtime/values/types.js";
import { getElements, getEntries, getKind, getMarks, isNull, unmark, withMarks } from "../../runtime/values/values.js";
import { getContentFlags, MARKS } from "../../runtime/values/walk.js";
import type { AttributePath } from "../config/index.js";

function getChild(container: Value | undefined, key: string | number): Value | undefined {
  if (container === undefined || isNull(container)) return undefined;
  const value = unmark(container);
  const kind = getKind(value);
  let child: Value | undefined;
  if (isSequenceKind(kind)) child = getOwnProperty(getElements(value) as never, `${key}`);
  // A state stores a single nested block as an object, where the configuration has an array.
  else if (isMappingKind(kind)) child = getOwnProperty(getEntries(value), `${key}`) ?? (key === 0 ? value : undefined);
  return child === undefined ? undefined : withMarks(child, getMarks(container));
}

/** Returns `configured` with the value at `path` taken from `prior`. Undefined stands for an absent value. */
export function restorePath(
  configured: Value | undefined,
  prior: Value | undefined,
  path: AttributePath,
): Value | undefined {
  if (path.length === 0) {
    // The previous value of a sensitive argument is sensitive too.
    return prior === undefined ? undefined : withMarks(prior, getContentFlags(configured ?? null) & MARKS);
  }
  const [key, ...rest] = path;
  const priorChild = getChild(prior, key);
  const isAbsent = configured === undefined || isNull(configured);
  if (isAbsent && (priorChild === undefined || typeof key === "number")) return configured;
  const container = isAbsent ? {} : unmark(configured);
  const kind = getKind(container);
  if (container instanceof Unknown || kind === "set") return configured;

  let updated: Value;
  if (isSequenceKind(kind)) {
    const elements = getElements(container);
    if (!Object.hasOwn(elements, key) || priorChild === undefined) return configured;
    updated = elements.with(Number(key), restorePath(elements[Number(key)], priorChild, rest) ?? null);
  } else if (isMappingKind(kind)) {
    updated = { ...getEntries(container) };
    const child = restorePath(getOwnProperty(updated, `${key}`), priorChild, rest);
    if (child === undefined) delete updated[key];
    else setOwnProperty(updated, `${key}`, child);
  } else return configured;
  const typed = container instanceof BoxedValue ? convert(updated, container.type) : updated;
  return withMarks(typed instanceof ConversionFailure ? updated : typed, getMarks(configured ?? null));
}
