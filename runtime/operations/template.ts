import { getStablePrefix } from "../support/graphemes.js";
import { checkStringLength, normalizeString } from "../support/strings.js";
import { Unknown, type Value } from "../values/model.js";
import { stringType } from "../values/types.js";
import { getMarks, isNull, unmark, withMarks } from "../values/values.js";

/** Checks the length of a template's result, and normalizes it if its parts may compose. */
export function finishTemplate(result: string, mayNeedComposing?: boolean): string {
  return mayNeedComposing ? normalizeString(checkStringLength(result)) : checkStringLength(result);
}

const MAX_PREFIX_LENGTH = 128;

/**
 * Concatenates results of `convertToStringPreservingMarks`. If one is unknown, so is the result, with a known prefix.
 */
export function joinTemplateParts(parts: readonly Value[]): Value {
  let result = "";
  let marks = 0;
  let isKnown = true;
  for (const part of parts) {
    marks |= getMarks(part);
    const value = unmark(part);
    if (value instanceof Unknown) isKnown = false;
    else if (isKnown) result += value as string;
  }
  return withMarks(
    isKnown
      ? finishTemplate(result, true)
      : new Unknown(stringType, {
          notNull: true,
          prefix: getStablePrefix(normalizeString(result).slice(0, MAX_PREFIX_LENGTH).toWellFormed()),
        }),
    marks,
  );
}

/** Concatenates the result of a `%{ for }` directive: a tuple of strings, or an unknown value. */
export function joinTemplateIterations(iterations: Value): Value {
  const parts = unmark(iterations);
  if (parts instanceof Unknown) return new Unknown(stringType);
  const result = joinTemplateParts(parts as Value[]);
  return unmark(result) instanceof Unknown
    ? withMarks(new Unknown(stringType), getMarks(iterations))
    : withMarks(result, getMarks(iterations));
}

/** Adds the marks of `part`, which is not convertible to a string, unless it is null. */
export function withMarksOfPart(result: Value, part: Value): Value {
  return isNull(part) ? result : withMarks(result, getMarks(part));
}

/** Returns the value that `part` contributes after the template has failed. */
export function getFailedPartPlaceholder(part: Value): Value {
  return unmark(part) instanceof Unknown ? part : withMarks("", getMarks(part));
}
