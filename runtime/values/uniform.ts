// Fast checks that values already have a given type, which let conversion and unification be skipped.
import { consumeBudget } from "../support/budget.js";
import { isRecord } from "../support/records.js";
import type { Type, Value } from "./model.js";
import { getNestedTypes, isPrimitiveType } from "./types.js";
import { getType } from "./values.js";

type Predicate = (value: Value) => boolean;

const isString: Predicate = (value) => typeof value === "string";
const isDouble: Predicate = (value) => typeof value === "number";
const isBool: Predicate = (value) => typeof value === "boolean";

function createTuplePredicate(predicates: readonly Predicate[]): Predicate {
  return (value) => {
    consumeBudget(predicates.length + 1);
    if (!Array.isArray(value) || value.length !== predicates.length) return false;
    for (let index = 0; index < value.length; index++) if (!predicates[index](value[index])) return false;
    return true;
  };
}

function createObjectPredicate(names: readonly string[], predicates: readonly Predicate[]): Predicate {
  let byName: Map<string, Predicate> | undefined;
  return (value) => {
    consumeBudget(predicates.length + 1);
    if (!isRecord<Value>(value)) return false;
    let count = 0;
    for (const name in value) {
      if (!Object.prototype.hasOwnProperty.call(value, name)) continue;
      // Objects of one type usually have the same key order, so `byName` is rarely needed.
      const predicate =
        name === names[count]
          ? predicates[count]
          : (byName ??= new Map(names.map((key, index) => [key, predicates[index]]))).get(name);
      if (!predicate?.(value[name])) return false;
      count++;
    }
    return count === predicates.length;
  };
}

/** Returns a predicate for known, unmarked values of exactly `type`, or undefined if such values need boxing. */
function createTypePredicate(type: Type): Predicate | undefined {
  if (isPrimitiveType(type)) return type.kind === "string" ? isString : type.kind === "number" ? isDouble : isBool;
  if (type.kind !== "tuple" && (type.kind !== "object" || type.optional)) return undefined;
  const predicates = getNestedTypes(type).map(createTypePredicate);
  if (!predicates.every((predicate) => predicate !== undefined)) return undefined;
  return type.kind === "tuple"
    ? createTuplePredicate(predicates)
    : createObjectPredicate(Object.keys(type.attributes), predicates);
}

/** Whether all `items` are known, unmarked, of `type` and unchanged by unboxing. False negatives are possible. */
export function areUniform(items: readonly Value[], type: Type, allowsNull = true): boolean {
  consumeBudget(items.length >> 3);
  if (type.kind === "string") {
    for (let index = 0; index < items.length; index++)
      if (typeof items[index] !== "string" && !(allowsNull && items[index] === null)) return false;
    return true;
  }
  const predicate = createTypePredicate(type);
  return predicate !== undefined && items.every(predicate);
}

/** Returns the type of all children of two tuples or two objects, if there is a child and all are uniform and non-null. */
export function getSharedElementType(left: Value, right: Value): Type | undefined {
  if (Array.isArray(left) ? !Array.isArray(right) : !isRecord(left) || !isRecord(right)) return undefined;
  const leftChildren = getChildren(left);
  const rightChildren = getChildren(right);
  const first = leftChildren.length > 0 ? leftChildren[0] : rightChildren[0];
  const type = first === undefined ? undefined : getType(first);
  return type && areUniformAndNonNull(leftChildren, type) && areUniformAndNonNull(rightChildren, type)
    ? type
    : undefined;
}

const getChildren = (container: Value): Value[] =>
  Array.isArray(container) ? container : Object.values(container as object);

function areUniformAndNonNull(items: Value[], type: Type): boolean {
  consumeBudget(items.length);
  return items.length === 0 || areUniform(items, type, false);
}
