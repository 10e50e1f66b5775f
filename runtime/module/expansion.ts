// Validates the `count` and `for_each` arguments of resources, module calls and dynamic blocks.
import {
  INCORRECT_VALUE_TYPE,
  INVALID_COUNT_ARGUMENT,
  INVALID_DYNAMIC_FOR_EACH_VALUE,
  INVALID_FOR_EACH_ARGUMENT,
  INVALID_FOR_EACH_SET_ARGUMENT,
  INVALID_USE_OF_EPHEMERAL_VALUE,
} from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { isInteger, toFloat64 } from "../numbers/index.js";
import { convertToNumber, isConvertibleNull } from "../operations/coerce.js";
import { setOwnProperty } from "../support/records.js";
import { convert } from "../values/convert.js";
import { describeValue } from "../values/describe.js";
import { Unknown, type BoxedValue, type Value } from "../values/model.js";
import { anyType, isMappingKind, isSequenceKind, setOf } from "../values/types.js";
import {
  EPHEMERAL,
  getElementType,
  getEntries,
  getKind,
  getMarks,
  isNull,
  REDACTED,
  unmark,
} from "../values/values.js";
import { isWhollyKnown } from "../values/walk.js";
import type { ModuleInstance } from "./instance.js";

/** Thrown if `count` or `for_each` is unknown. `evaluateGraph` converts it to an `HclError` that names the cause. */
export class UnknownExpansionError {
  constructor(readonly argument: "count" | "for_each") {}
}

/** Converts the `count` argument to a number, and reserves that many instances against the `instances` limit. */
export function expandCount({ evaluation }: ModuleInstance, argument: Value): number | EvaluationFailure {
  const errorKind = INVALID_COUNT_ARGUMENT;
  if (getMarks(argument) & EPHEMERAL)
    return new EvaluationFailure(errorKind, "The count argument must not be ephemeral.");
  const value = unmark(argument);
  if (value instanceof Unknown) throw new UnknownExpansionError("count");
  const number = convertToNumber(value, errorKind);
  if (number instanceof EvaluationFailure && !isConvertibleNull(value, "number"))
    return new EvaluationFailure(
      INCORRECT_VALUE_TYPE,
      `The count argument must be a number; received ${describeValue(argument)}.`,
    );
  const count = number instanceof EvaluationFailure || !isInteger(number) ? -1 : toFloat64(number);
  if (count < 0) {
    const description = typeof argument === "number" ? argument : describeValue(argument);
    return new EvaluationFailure(
      errorKind,
      `The count argument must be a non-negative integer; received ${description}.`,
    );
  }
  evaluation.reserveInstances(count);
  return count + 0;
}

function getSetEntries(set: BoxedValue): Record<string, Value> | EvaluationFailure {
  const elements = set.contents as Value[];
  if (!isWhollyKnown(elements)) throw new UnknownExpansionError("for_each");
  const errorKind = INVALID_FOR_EACH_SET_ARGUMENT;
  if (elements.length > 0 && getElementType(set).kind !== "string") {
    return new EvaluationFailure(errorKind, `A for_each set must contain strings; received ${describeValue(set)}.`);
  }
  if (elements.includes(null))
    return new EvaluationFailure(
      errorKind,
      "A for_each set must not contain null, since its elements become instance keys.",
    );
  const entries: Record<string, Value> = {};
  for (const element of elements) setOwnProperty(entries, element as string, element);
  return entries;
}

/** Converts the `for_each` argument to a record of `each.value` by `each.key`. */
export function expandForEach({ evaluation }: ModuleInstance, input: Value): Record<string, Value> | EvaluationFailure {
  // `REDACTED` is inferred from an attribute's name. Terraform rejects a sensitive for_each, so in a valid module the
  // value is not sensitive.
  const argument = getMarks(input) === REDACTED ? unmark(input) : input;
  const asSet = evaluation.overrides.mayBeSet(argument) ? convert(argument, setOf(anyType)) : argument;
  const value = asSet instanceof EvaluationFailure ? argument : asSet;
  const errorKind = INVALID_FOR_EACH_ARGUMENT;
  if (getMarks(value)) {
    return new EvaluationFailure(
      errorKind,
      "The for_each argument must not be sensitive or ephemeral, since its keys appear in instance addresses.",
    );
  }
  if (value instanceof Unknown) throw new UnknownExpansionError("for_each");
  const kind = getKind(value);
  if (!isNull(value) && kind === "set") return getSetEntries(value as BoxedValue);
  if (!isNull(value) && isMappingKind(kind)) return getEntries(value);
  const suggestion = !isNull(value) && isSequenceKind(kind) ? " Convert it with toset." : "";
  return new EvaluationFailure(
    errorKind,
    `The for_each argument must be a map or a set of strings; received ${describeValue(value)}.${suggestion}`,
  );
}

/** Reserves an instance for each of `entries` against the `instances` limit. */
export function checkInstanceLimit({ evaluation }: ModuleInstance, entries: object): void {
  evaluation.reserveInstances(Object.keys(entries).length);
}

/** Returns `collection`, the `for_each` argument of a dynamic block, if it is valid. */
export function checkDynamicCollection(argument: Value, acceptsEphemeral = false): Value | EvaluationFailure {
  const kind = getKind(argument);
  if (getMarks(argument) & EPHEMERAL && !acceptsEphemeral) {
    return new EvaluationFailure(
      INVALID_USE_OF_EPHEMERAL_VALUE,
      "The for_each argument of a dynamic block must not be ephemeral.",
    );
  }
  if (!isNull(argument) && (kind === "any" || isSequenceKind(kind) || isMappingKind(kind))) return argument;
  return new EvaluationFailure(
    INVALID_DYNAMIC_FOR_EACH_VALUE,
    `The for_each argument of a dynamic block must be a collection; received ${describeValue(argument)}.`,
  );
}
