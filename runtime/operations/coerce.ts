// Implicit conversions to the primitive types that operators, conditions, keys and templates require.
import {
  CONDITION_IS_NULL,
  INCORRECT_CONDITION_TYPE,
  INCORRECT_KEY_TYPE,
  INVALID_FOR_CONDITION,
  INVALID_FUNCTION_ARGUMENT,
  INVALID_OPERAND,
  NULL_CONDITION,
  NULL_VALUE_AS_KEY,
  OPERATION_FAILED,
} from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { isNumber, numberToString, type HclNumber } from "../numbers/hcl-number.js";
import { parseNumber } from "../numbers/index.js";
import type { DiagnosticKind } from "../support/error.js";
import { parseBool } from "../support/strings.js";
import { isUnmarkedNull } from "../values/describe.js";
import { Marked, Unknown, type PrimitiveType, type Value } from "../values/model.js";
import { boolType, numberType, stringType } from "../values/types.js";
import { getKind, isNull, withMarks } from "../values/values.js";
import { createTypeFailure } from "./failures.js";

/** Terraform converts an operand before it rejects a null, so a null of an inconvertible type is an invalid operand. */
export function isConvertibleNull(value: Value, kind: PrimitiveType["kind"]): boolean {
  return isNull(value) && ["any", "string", kind].includes(getKind(value));
}

export function convertToString(value: Value, errorKind: DiagnosticKind): string | EvaluationFailure {
  if (typeof value === "string") return value;
  if (isNumber(value)) return numberToString(value);
  if (typeof value === "boolean") return `${value}`;
  return createTypeFailure(
    errorKind === INCORRECT_KEY_TYPE && isUnmarkedNull(value) ? NULL_VALUE_AS_KEY : errorKind,
    "a string",
    value,
  );
}

export function convertToNumber(value: Value, errorKind: DiagnosticKind): HclNumber | EvaluationFailure {
  if (isNumber(value)) return value;
  const parsed = typeof value === "string" ? parseNumber(value) : undefined;
  return parsed ?? createTypeFailure(selectOperandErrorKind(errorKind, value, "number"), "a number", value);
}

function selectOperandErrorKind(errorKind: DiagnosticKind, value: Value, kind: PrimitiveType["kind"]): DiagnosticKind {
  return errorKind === INVALID_OPERAND && isConvertibleNull(value, kind) ? OPERATION_FAILED : errorKind;
}

/** A null condition, of any type, has its own summary in a conditional and in the precheck of a `for`. */
function selectConditionErrorKind(errorKind: DiagnosticKind, value: Value): DiagnosticKind {
  if (errorKind === CONDITION_IS_NULL) return isNull(value) ? errorKind : INVALID_FOR_CONDITION;
  if (errorKind === INCORRECT_CONDITION_TYPE && isNull(value)) return NULL_CONDITION;
  return selectOperandErrorKind(errorKind, value, "bool");
}

export function convertToBool(value: Value, errorKind: DiagnosticKind): boolean | EvaluationFailure {
  if (typeof value === "boolean") return value;
  const parsed = typeof value === "string" ? parseBool(value) : undefined;
  return parsed ?? createTypeFailure(selectConditionErrorKind(errorKind, value), "a bool", value);
}

export type Conversion = (
  value: Value,
  errorKind: DiagnosticKind,
  takesAnyUnknown?: boolean,
) => Value | EvaluationFailure;

/** Extends `convert` to preserve marks, and to accept unknown values whose type is convertible to `type`. */
function liftConversion(convert: Conversion, type: PrimitiveType): Conversion {
  return function convertLifted(
    value: Value,
    errorKind: DiagnosticKind,
    takesAnyUnknown?: boolean,
  ): Value | EvaluationFailure {
    if (value instanceof Marked) {
      const converted = convertLifted(value.value, errorKind, takesAnyUnknown);
      return converted instanceof EvaluationFailure
        ? createTypeFailure(converted.errorKind, `a ${type.kind}`, value)
        : withMarks(converted, value.marks);
    }
    if (!(value instanceof Unknown)) return convert(value, errorKind);
    const kind = getKind(value);
    if (kind === type.kind) return value;
    const isConvertible =
      kind === "any" || kind === "string" || (type.kind === "string" && (kind === "number" || kind === "bool"));
    return isConvertible || takesAnyUnknown
      ? new Unknown(type, { notNull: value.refinement.notNull })
      : createTypeFailure(selectConditionErrorKind(errorKind, value), `a ${type.kind}`, value);
  };
}

export const convertToStringPreservingMarks = /* @__PURE__ */ liftConversion(convertToString, stringType);
export const convertToNumberPreservingMarks = /* @__PURE__ */ liftConversion(convertToNumber, numberType);
export const convertToBoolPreservingMarks = /* @__PURE__ */ liftConversion(convertToBool, boolType);

/** Converts the argument at `index` with `convert`. It adds less to a bundle than the general `prepareArgument`. */
export function convertPrimitiveArgument(convert: Conversion, index: number, value: Value): Value | EvaluationFailure {
  const converted = convert(value, INVALID_FUNCTION_ARGUMENT);
  if (!(converted instanceof EvaluationFailure)) return converted;
  return new EvaluationFailure(converted.errorKind, converted.reason, index);
}

export function createNullArgumentFailure(index: number): EvaluationFailure {
  return new EvaluationFailure(INVALID_FUNCTION_ARGUMENT, "the argument must not be null", index);
}
