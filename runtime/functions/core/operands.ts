// Helpers that function bodies share to inspect and validate their arguments.
import { INVALID_EXPANDING_ARGUMENT_VALUE } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { hasFraction, truncateToBigInt, type FiniteNumber } from "../../numbers/big-float.js";
import { toHostNumber, type HclNumber } from "../../numbers/hcl-number.js";
import { describeValue } from "../../values/describe.js";
import { BoxedValue, Unknown, type Type, type UnboxedValue, type Value } from "../../values/model.js";
import { anyType, hasAny, isSameType, schemaAttributeType } from "../../values/types.js";
import { getType, NOT_NULL } from "../../values/values.js";
import { createCallFailure } from "./define.js";

/** Returns the lazily formatted reason for an argument failure whose value has the wrong type. */
export function describeExpectedType(expected: string, actual: Value, subject = "the argument"): () => string {
  return () => `${subject} must be ${expected}; received ${describeValue(actual)}`;
}

/** A type error that Terraform attributes to the call, so the reason names the parameter. */
export function createParameterTypeFailure(parameterName: string, expected: string, actual: Value): EvaluationFailure {
  return createCallFailure(describeExpectedType(expected, actual, `the "${parameterName}" argument`));
}

export function createNotExpandableFailure(value: Value, index: number): EvaluationFailure {
  const reason = describeExpectedType("a list, set or tuple", value, 'the argument before "..."');
  return new EvaluationFailure(INVALID_EXPANDING_ARGUMENT_VALUE, reason, index);
}

/** Creates the unknown result of a function that never returns null. */
export function createNonNullUnknown(type: Type): Unknown {
  return new Unknown(type, type === anyType ? {} : NOT_NULL);
}

/** Whether `value` is a resource or nested block without a schema: an object with an unknown set of attributes. */
export function isOpenBlock(value: Value): boolean {
  return value instanceof Unknown && value.refinement.configuredAttributes !== undefined;
}

export function isUntypedUnknown(value: Value): boolean {
  return value instanceof Unknown && value.type.kind === "any";
}

/** Creates an unknown result of unknown type. It is schema-dependent if the type of `cause` is. */
export function createUntypedResult(cause: Unknown): Unknown {
  return new Unknown(cause.type.kind === "any" && cause.type.schema ? schemaAttributeType : anyType);
}

/** Whether `value` is unknown and its type has `any`, so that unifying it could infer too specific a type. */
export function hasUnresolvedType(value: Value): boolean {
  return value instanceof Unknown && hasAny(value.type);
}

/** Returns the type that all `values` share, or `any` if they differ. */
export function getCommonType(values: readonly Value[]): Type {
  const [first = anyType, ...others] = values.map((value) => getType(value));
  return others.every((type) => isSameType(type, first)) ? first : anyType;
}

/** Returns the unboxed elements of a known tuple or list, or `undefined` for any other value. */
export function getIndexedElements(value: Value): UnboxedValue[] | undefined {
  if (Array.isArray(value)) return value;
  return value instanceof BoxedValue && value.type.kind === "list" ? (value.contents as UnboxedValue[]) : undefined;
}

/** Returns the unboxed elements of a known tuple, list or set, or `undefined` for any other value. */
export function getSequenceElements(value: Value): UnboxedValue[] | undefined {
  const contents = value instanceof BoxedValue ? value.contents : value;
  return Array.isArray(contents) ? contents : undefined;
}

/** Returns `undefined` for a non-integer. Calls `toBigFloat` as a method so that bundles can omit the arithmetic. */
export function toExactBigInt(number: HclNumber): bigint | undefined {
  if (typeof number === "number") return Number.isInteger(number) ? BigInt(number) : undefined;
  if (typeof number === "bigint") return toHostNumber(number) as bigint;
  const bits = (number as FiniteNumber).toBigFloat();
  return hasFraction(bits) ? undefined : truncateToBigInt(bits);
}

/** Converts `number` to Go's `int`. Returns `undefined` if it has a fraction or needs more than 64 bits. */
export function toInt64(number: HclNumber): number | bigint | undefined {
  if (Number.isSafeInteger(number)) return (number as number) + 0;
  const integer = toExactBigInt(number);
  if (integer === undefined || BigInt.asIntN(64, integer) !== integer) return undefined;
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

/** Returns the lazily formatted reason for a failure whose number is outside the `expected` range. */
export function describeExpectedNumber(expected: string, actual: HclNumber, subject = "the argument"): () => string {
  return () => {
    const hostNumber = toHostNumber(actual);
    const digits = `${hostNumber}`;
    const isRounded = Number.isInteger(hostNumber) && toExactBigInt(actual) === undefined;
    const received = digits.length > 40 ? `${digits.slice(0, 40)}...` : isRounded ? `approximately ${digits}` : digits;
    return `${subject} must be ${expected}; received ${received}`;
  };
}

/** `toInt64` for the argument of `parameterName`. It fails the call for a number that Go's `int` cannot represent. */
export function toInt64Argument(number: HclNumber, parameterName: string): number | bigint | EvaluationFailure {
  return toInt64(number) ?? createParameterRangeFailure(parameterName, "a 64-bit integer", number);
}

/** A range error that Terraform attributes to the call, so the reason names the parameter. */
export function createParameterRangeFailure(
  parameterName: string,
  expected: string,
  actual: HclNumber,
): EvaluationFailure {
  return createCallFailure(describeExpectedNumber(expected, actual, `the "${parameterName}" argument`));
}
