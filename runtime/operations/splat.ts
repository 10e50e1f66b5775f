import { INVALID_NESTED_SPLAT_EXPRESSIONS } from "../errors/catalogue.js";
import { EvaluationFailure } from "../errors/failure.js";
import { evaluationState } from "../support/evaluation-state.js";
import { createCollection, getSharedType } from "../values/convert.js";
import { BoxedValue, Unknown, type Value } from "../values/model.js";
import { anyType, isSequenceKind, listOf, tupleOf } from "../values/types.js";
import {
  createRefinedUnknown,
  DYNAMIC,
  getElements,
  getElementType,
  getKind,
  getMarks,
  getType,
  isNull,
  unmark,
  withMarks,
} from "../values/values.js";
import { createNullSplatFailure } from "./failures.js";

/** Returns the elements to traverse. An empty or unknown list yields one unknown element, to infer the result type. */
export function getSplatElements(target: Value): readonly Value[] | EvaluationFailure {
  const value = unmark(target);
  if (value !== target) evaluationState.markedLoopDepth++;
  if (value instanceof Unknown && value.type === anyType) return [];
  if (!isSequenceKind(getKind(value))) return isNull(value) ? [] : [target];
  if (isNull(value)) return createNullSplatFailure();
  if (value instanceof Unknown) {
    const { type } = value;
    return (type.kind === "tuple" ? type.elements : [getElementType(value as never)]).map(
      (elementType) => new Unknown(elementType),
    );
  }
  const items = getElements(value);
  return value instanceof BoxedValue && items.length === 0 ? [new Unknown(getElementType(value))] : items;
}

/** Returns an unknown value of the type of `target`, which Terraform splats instead after a traversal fails. */
export function createUnknownSplatTarget(target: Value): Value {
  const type = getType(target);
  const value = unmark(target);
  if (isNull(value)) return DYNAMIC;
  // An unknown non-sequence may be null, so the result may have zero elements or one.
  if (value instanceof Unknown && !value.refinement.notNull && !isSequenceKind(type.kind))
    return withMarks(DYNAMIC, getMarks(target));
  return withMarks(new Unknown(isSequenceKind(type.kind) ? type : tupleOf([type])), getMarks(target));
}

function collectResults(value: Value, results: Value[]): Value | EvaluationFailure {
  const kind = getKind(value);
  if (value instanceof Unknown) {
    const { notNull, minLength, maxLength } = value.refinement;
    if (kind === "tuple") return new Unknown(tupleOf(results.map((result) => getType(result))), { notNull: true });
    if (isSequenceKind(kind))
      return createRefinedUnknown(listOf(getType(results[0])), { notNull: true, minLength, maxLength });
    const isSingle = kind === "any" ? value.refinement.configuredAttributes : notNull;
    return isSingle ? results : kind === "any" && value.type !== anyType ? new Unknown(value.type) : DYNAMIC;
  }
  if (kind !== "list" && kind !== "set") return results;
  const type = getSharedType(results);
  if (!type)
    return new EvaluationFailure(
      INVALID_NESTED_SPLAT_EXPRESSIONS,
      "The splat results differ in type, so they cannot form a list.",
    );
  return createCollection("list", type, (value as BoxedValue).contents!.length === 0 ? [] : results);
}

/** Collects `results` in a list if `target` is a list or set, and otherwise in a tuple. */
export function createSplatResult(target: Value, results: Value[]): Value | EvaluationFailure {
  if (getMarks(target) !== 0) evaluationState.markedLoopDepth--;
  const result = collectResults(unmark(target), results);
  return result instanceof EvaluationFailure ? result : withMarks(result, getMarks(target));
}
