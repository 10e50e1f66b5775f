// OpenTofu's `enabled` argument, which gives a resource or a module call one instance or none.
import { INVALID_ENABLED_ARGUMENT } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { convert } from "../values/convert.js";
import { describeValue } from "../values/describe.js";
import type { Value } from "../values/model.js";
import { boolType } from "../values/types.js";

/** Returns the number of instances, 0 or 1. */
export function countEnabledInstances(argument: Value): number | EvaluationFailure {
  const isEnabled = convert(argument, boolType);
  if (typeof isEnabled === "boolean") return Number(isEnabled);
  return new EvaluationFailure(
    INVALID_ENABLED_ARGUMENT,
    `The enabled argument must be a known bool that is not sensitive or ephemeral; received ${describeValue(argument)}.`,
  );
}
