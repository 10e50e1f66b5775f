// Constructors for the failures of expressions at run time.
import {
  ATTEMPT_TO_GET_ATTRIBUTE_FROM_NULL_VALUE,
  ATTEMPT_TO_INDEX_NULL_VALUE,
  DUPLICATE_OBJECT_KEY,
  ERROR_IN_FUNCTION_CALL,
  INVALID_INDEX,
  ITERATION_OVER_NON_ITERABLE_VALUE,
  ITERATION_OVER_NULL_VALUE,
  MISSING_MAP_ELEMENT,
  NO_VALUE_FOR_REQUIRED_VARIABLE,
  SPLAT_OF_NULL_VALUE,
  UNKNOWN_VARIABLE,
  UNSUPPORTED_ATTRIBUTE,
} from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { HclError, type DiagnosticKind, type SourceLocation } from "../support/error.js";
import { quoteString } from "../support/message-format.js";
import { isRecord } from "../support/records.js";
import { formatSuggestion } from "../support/suggest.js";
import { describeValue, isUnmarkedNull } from "../values/describe.js";

const suggestKey = (name: string, fields: unknown): string =>
  isRecord(fields) ? formatSuggestion(name, Object.keys(fields)) : "";

export function createUnknownVariableFailure(scope: unknown, name: string): EvaluationFailure {
  return new EvaluationFailure(
    UNKNOWN_VARIABLE,
    () => `The scope has no ${quoteString(name)}.${suggestKey(name, scope)}`,
  );
}

export const getAttributeHint = (target: unknown, name: string): string =>
  Array.isArray(target) ? ` To read it from each element, use [*].${name}.` : suggestKey(name, target);

export function createMissingVariableFailure(address: string, rejectsNull = false): EvaluationFailure {
  const detail = `${address} has no default, so the scope must supply a ${rejectsNull ? "non-null " : ""}value.`;
  return new EvaluationFailure(NO_VALUE_FOR_REQUIRED_VARIABLE, detail);
}

// Where only null can fail, generated code calls a `createNull...` constructor, which omits the hints from a bundle.

export function createNullAttributeFailure(name: string): EvaluationFailure {
  const detail = `Cannot read attribute ${quoteString(name)} of null.`;
  return new EvaluationFailure(ATTEMPT_TO_GET_ATTRIBUTE_FROM_NULL_VALUE, detail);
}

export function createNullIndexFailure(): EvaluationFailure {
  return new EvaluationFailure(ATTEMPT_TO_INDEX_NULL_VALUE, "Cannot index null.");
}

export function createNullIterationFailure(): EvaluationFailure {
  return new EvaluationFailure(ITERATION_OVER_NULL_VALUE, "The value must be a collection; received null.");
}

export function createMissingAttributeFailure(target: unknown, name: string): EvaluationFailure {
  if (isUnmarkedNull(target)) return createNullAttributeFailure(name);
  return new EvaluationFailure(
    UNSUPPORTED_ATTRIBUTE,
    () => `Cannot read attribute ${quoteString(name)} of ${describeValue(target)}.${getAttributeHint(target, name)}`,
  );
}

export function createMissingMapElementFailure(map: unknown, name: string): EvaluationFailure {
  return new EvaluationFailure(
    MISSING_MAP_ELEMENT,
    () => `The map has no key ${quoteString(name)}.${suggestKey(name, map)}`,
  );
}

export function createInvalidIndexFailure(target: unknown, key: unknown): EvaluationFailure {
  if (isUnmarkedNull(target)) return createNullIndexFailure();
  return new EvaluationFailure(INVALID_INDEX, () => {
    const formattedKey =
      typeof key === "string" ? quoteString(key) : typeof key === "number" ? key : describeValue(key);
    const hint = Array.isArray(target) ? ` Its length is ${target.length}.` : suggestKey(`${key}`, target);
    return `Cannot read element ${formattedKey} of ${describeValue(target)}.${hint}`;
  });
}

export function createNotIterableFailure(value: unknown): EvaluationFailure {
  const errorKind = isUnmarkedNull(value) ? ITERATION_OVER_NULL_VALUE : ITERATION_OVER_NON_ITERABLE_VALUE;
  return createTypeFailure(errorKind, "a collection", value);
}

export function createNullSplatFailure(): EvaluationFailure {
  return new EvaluationFailure(SPLAT_OF_NULL_VALUE, "Cannot apply a splat to a null list, set or tuple.");
}

/** Omit `key` if it may be sensitive. */
export function createDuplicateKeyFailure(key?: string): EvaluationFailure {
  const detail = (): string =>
    `Two elements have ${key === undefined ? "the same key" : `the key ${quoteString(key)}`}. ` +
    'To group them, put "..." after the value.';
  return new EvaluationFailure(DUPLICATE_OBJECT_KEY, detail);
}

/** Reports that `value` is null or is not convertible to `expected`, a phrase such as "a string". */
export function createTypeFailure(errorKind: DiagnosticKind, expected: string, value: unknown): EvaluationFailure {
  return new EvaluationFailure(
    errorKind,
    () => `${errorKind.subject ?? "The value"} must be ${expected}; received ${describeValue(value)}.`,
  );
}

export function createTryError(lastError: HclError, location: SourceLocation): HclError {
  const detail = `Every argument of try failed. The last: ${lastError.summary}: ${lastError.detail}`;
  const error = new HclError(ERROR_IN_FUNCTION_CALL, detail, location);
  // The error is located at the `try` call, so append the stack that locates the failure of its last argument.
  error.stack += `\nCaused by ${lastError.stack}`;
  return error;
}
