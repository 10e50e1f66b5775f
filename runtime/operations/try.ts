// Run-time support for `try` and `can`.
import {
  ERROR_IN_FUNCTION_CALL,
  NOT_ENOUGH_FUNCTION_ARGUMENTS,
  TOO_MANY_FUNCTION_ARGUMENTS,
} from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { isRecord } from "../support/records.js";
import { Unknown, type Value } from "../values/model.js";
import { boolType } from "../values/types.js";
import { DYNAMIC, enterNestedValue, getContents, unmark } from "../values/values.js";
import { isWhollyKnown } from "../values/walk.js";

/** Whether Terraform would know all of `input`, even if it contains resource attributes that are unknown here. */
function isKnownToTerraform(input: Value, depth = 0): boolean {
  const value = getContents(unmark(input));
  if (value instanceof Unknown)
    return !!value.refinement.isRead && isKnownToTerraform(value.refinement.configuredAttributes ?? null, depth);
  const children = (Array.isArray(value) ? value : isRecord(value) ? Object.values(value) : []) as Value[];
  const childDepth = enterNestedValue(children.length, depth);
  return children.every((child) => isKnownToTerraform(child, childDepth));
}

/**
 * Returns the result of `try` for a successful argument: `DYNAMIC` if it is partly unknown, since it may fail later.
 */
export function getTryResult(value: Value): Value {
  return isWhollyKnown(value) || isKnownToTerraform(value) ? value : DYNAMIC;
}

/** Returns the result of `can` for a successful argument: unknown if the argument is partly unknown. */
export function getCanResult(value: Value): Value {
  return isWhollyKnown(value) || isKnownToTerraform(value) || new Unknown(boolType);
}

/** Returns the result of `try(values...)`. */
export function getExpandedTryResult(values: Value): Value | EvaluationFailure {
  if (!Array.isArray(values)) return values;
  return values.length > 0
    ? values[0]
    : new EvaluationFailure(ERROR_IN_FUNCTION_CALL, "try requires at least one argument.");
}

/** Returns the single argument of `can(values...)`. */
export function getExpandedCanArgument(values: Value): Value | EvaluationFailure {
  return !Array.isArray(values) ? values : values.length === 1 ? values[0] : createCanArityFailure(values.length);
}

export function createCanArityFailure(count: number): EvaluationFailure {
  return new EvaluationFailure(
    count === 0 ? NOT_ENOUGH_FUNCTION_ARGUMENTS : TOO_MANY_FUNCTION_ARGUMENTS,
    `can requires one argument; received ${count}.`,
  );
}
