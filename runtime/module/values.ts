// Converts and checks the values of input variables and outputs.
import {
  INVALID_OUTPUT_VALUE,
  INVALID_VALUE_FOR_INPUT_VARIABLE,
  NO_VALUE_FOR_REQUIRED_VARIABLE,
  OUTPUT_REFERS_TO_SENSITIVE_VALUES,
  REQUIRED_VARIABLE_NOT_SET,
} from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { InputTypeError } from "../host/input-error.js";
import type { DiagnosticKind } from "../support/error.js";
import { ConversionFailure, convert } from "../values/convert.js";
import { applyDefaults } from "../values/defaults.js";
import { areEqual } from "../values/equality.js";
import type { Type, Value } from "../values/model.js";
import { SENSITIVE } from "../values/values.js";
import { getContentFlags } from "../values/walk.js";

/** An invalid variable value that has its own diagnostic kind. Its `reason` never quotes the value. */
export class VariableValueError extends InputTypeError {
  constructor(
    readonly errorKind: DiagnosticKind,
    reason: string,
  ) {
    super(reason, false);
  }
}

export function throwMissingVariable(): never {
  throw new VariableValueError(NO_VALUE_FOR_REQUIRED_VARIABLE, "the variable has no default, so a value is required");
}

export function throwNullVariable(): never {
  throw new VariableValueError(
    REQUIRED_VARIABLE_NOT_SET,
    "the variable is not nullable and has no default; received null",
  );
}

/** Checks that a `const` variable that selected a child module's source still has its compile-time value. */
export function requireConstant(value: Value, compileTimeValue: Value): void {
  if (areEqual(value, compileTimeValue)) return;
  const reason =
    "the variable selects a child module, so it must equal its compile-time value, which the constants option sets";
  throw new VariableValueError(INVALID_VALUE_FOR_INPUT_VARIABLE, reason);
}

export function convertVariable(value: Value, type: Type): Value {
  const converted = convert(applyDefaults(value, type), type);
  if (converted instanceof ConversionFailure)
    throw Object.assign(new InputTypeError(converted.getReason()), { path: converted.path });
  return converted;
}

export function convertOutput(value: Value, type: Type, isSensitive: boolean): Value | EvaluationFailure {
  const converted = convert(applyDefaults(value, type), type);
  if (!(converted instanceof ConversionFailure)) return converted;
  const cause = isSensitive ? "" : `: ${converted.detail}`;
  return new EvaluationFailure(
    INVALID_OUTPUT_VALUE,
    `The output value is not convertible to its declared type${cause}.`,
  );
}

/** Checks an output of the root module that is not declared sensitive. */
export function rejectSensitive(value: Value): Value | EvaluationFailure {
  if (!(getContentFlags(value) & SENSITIVE)) return value;
  const detail = "A root module output that contains a sensitive value must set sensitive = true.";
  return new EvaluationFailure(OUTPUT_REFERS_TO_SENSITIVE_VALUES, detail);
}
