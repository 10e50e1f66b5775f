// The conditional operator: unifies the types of both results, and selects one.
import { INCONSISTENT_CONDITIONAL_RESULT_TYPES } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { compareNumbers, numbersEqual } from "../numbers/index.js";
import { hasKey } from "../support/records.js";
import { ConversionFailure } from "../values/convert.js";
import { BoxedValue, describeType, Unknown, type Refinement, type Type, type Value } from "../values/model.js";
import { anyType, isSameType, numberType, schemaAttributeType } from "../values/types.js";
import { getSharedElementType } from "../values/uniform.js";
import { unifyTypes } from "../values/unify.js";
import {
  box,
  createRefinedUnknown,
  DYNAMIC,
  getKind,
  getMarks,
  getNumberBounds,
  getType,
  isNull,
  unmark,
  withMarks,
} from "../values/values.js";
import { isWhollyKnown } from "../values/walk.js";
import { convertConditionalResult } from "./conditional-conversion.js";

function createInconsistentTypesFailure(getReason: () => string): EvaluationFailure {
  return new EvaluationFailure(
    INCONSISTENT_CONDITIONAL_RESULT_TYPES,
    () => `Both results must convert to one type, but ${getReason()}.`,
    0,
  );
}

export function unifyResultTypes(whenTrue: Value, whenFalse: Value): Type | EvaluationFailure {
  if (whenTrue === null) return getType(whenFalse);
  if (whenFalse === null) return getType(whenTrue);
  if (getKind(whenTrue) === "any" || getKind(whenFalse) === "any") return anyType;
  const types = [getType(whenTrue), getType(whenFalse)];
  const describe = (): string => {
    const [first, second] = types.map(describeType);
    return first === second
      ? `the two ${first}s have incompatible contents`
      : `one is of type ${first} and the other ${second}`;
  };
  return unifyTypes(types) ?? createInconsistentTypesFailure(describe);
}

/** Selects the result for a known `condition`, converted to the unified type of both branches. */
export function selectResult(condition: boolean, whenTrue: Value, whenFalse: Value): Value | EvaluationFailure {
  const taken = condition ? whenTrue : whenFalse;
  const other = condition ? whenFalse : whenTrue;
  const isSamePrimitiveType =
    typeof taken === "string" ? typeof other === "string" : typeof taken === typeof other && typeof taken !== "object";
  return isSamePrimitiveType || other === null || other === DYNAMIC
    ? taken
    : unifyTakenResult(taken, other, whenTrue, whenFalse);
}

function haveSameKeys(one: object, other: object): boolean {
  if (Array.isArray(one)) return one.length === (other as Value[]).length;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => hasKey(other, key));
}

function unifyTakenResult(taken: Value, other: Value, whenTrue: Value, whenFalse: Value): Value | EvaluationFailure {
  const element = getSharedElementType(taken, other);
  if (element) {
    if (haveSameKeys(taken as object, other as object)) return taken;
    return new BoxedValue({ kind: Array.isArray(taken) ? "list" : "map", element }, taken as Value[]);
  }
  const type = unifyResultTypes(whenTrue, whenFalse);
  if (type instanceof EvaluationFailure) return type;
  const converted = convertConditionalResult(taken, other, type);
  return converted instanceof ConversionFailure
    ? createInconsistentTypesFailure(() => converted.detail)
    : withMarks(converted, getMarks(other));
}

function getRefinement(value: Value): Refinement {
  if (value instanceof Unknown) return value.refinement;
  if (isNull(value)) return {};
  const size = value instanceof BoxedValue ? Object.keys(value.contents!).length : undefined;
  const mayShrink = getKind(value) === "set" && !isWhollyKnown(value);
  return { notNull: true, minLength: mayShrink ? 1 : size, maxLength: size };
}

/**
 * Merges the bounds of `a` and `b`. Of two equal bounds, Terraform keeps the second, with its precision and sign of
 * zero.
 */
function mergeNumbers(a: Value, b: Value, notNull?: boolean): Value {
  const [[lowerA, upperA], [lowerB, upperB]] = [a, b].map((value) => getNumberBounds(isNull(value) ? DYNAMIC : value));
  const lowerBound = compareNumbers(lowerA, lowerB) < 0 ? lowerA : lowerB;
  const upperBound = compareNumbers(upperA, upperB) > 0 ? upperA : upperB;
  return notNull && numbersEqual(lowerBound, upperBound)
    ? lowerBound
    : new Unknown(numberType, { notNull, lowerBound, upperBound });
}

function mergeResults(type: Type, a: Value, b: Value): Value {
  if (isNull(a) && isNull(b)) return box(type, null);
  const lacksSchema = [a, b].some(
    (value) => value instanceof Unknown && value.type.kind === "any" && value.type.schema,
  );
  if (type.kind === "any") return lacksSchema ? new Unknown(schemaAttributeType) : DYNAMIC;
  const [first, second] = [getRefinement(a), getRefinement(b)];
  const notNull = first.notNull && second.notNull;
  if (!isSameType(getType(a), getType(b))) return new Unknown(type, { notNull });
  if (type.kind === "number") return mergeNumbers(a, b, notNull);
  const minLength = Math.min(first.minLength ?? -Infinity, second.minLength ?? -Infinity);
  const maxLength = Math.max(first.maxLength ?? Infinity, second.maxLength ?? Infinity);
  return createRefinedUnknown(type, { notNull, minLength, maxLength });
}

/** `selectResult` for a `condition` from `convertToBoolPreservingMarks`, or `DYNAMIC` if its error was suppressed. */
export function selectDynamicResult(condition: Value, whenTrue: Value, whenFalse: Value): Value | EvaluationFailure {
  if (typeof condition === "boolean" && typeof whenTrue === typeof whenFalse && typeof whenTrue !== "object") {
    return condition ? whenTrue : whenFalse;
  }
  const unmarkedCondition = unmark(condition);
  const marks = getMarks(condition) | getMarks(whenTrue) | getMarks(whenFalse);
  if (typeof unmarkedCondition === "boolean") {
    const result = selectResult(unmarkedCondition, whenTrue, whenFalse);
    return result instanceof EvaluationFailure ? result : withMarks(result, marks);
  }
  const type = unifyResultTypes(whenTrue, whenFalse);
  if (type instanceof EvaluationFailure) return type;
  return unmarkedCondition === DYNAMIC
    ? new Unknown(type)
    : withMarks(mergeResults(type, unmark(whenTrue), unmark(whenFalse)), marks);
}

/**
 * `selectDynamicResult` within an untaken branch, where a failed conversion yields an unknown value of the unified
 * type.
 */
export function selectResultWithRecovery(condition: Value, whenTrue: Value, whenFalse: Value): Value {
  const result = selectDynamicResult(condition, whenTrue, whenFalse);
  if (!(result instanceof EvaluationFailure)) return result;
  const type = unifyResultTypes(whenTrue, whenFalse);
  if (type instanceof EvaluationFailure) return DYNAMIC;
  return withMarks(new Unknown(type), getMarks(condition) | getMarks(whenTrue) | getMarks(whenFalse));
}
