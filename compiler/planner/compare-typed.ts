// Compares configured arguments with a state's attributes, by the resource's schema.
import { mapObjects } from "../../runtime/module/arguments.js";
import type { BlockDescriptor, FieldDescriptor } from "../../runtime/module/descriptors.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import { areEqual } from "../../runtime/values/equality.js";
import type { Value } from "../../runtime/values/model.js";
import { isPrimitiveType } from "../../runtime/values/types.js";
import { getEntries, getKind, isNull } from "../../runtime/values/values.js";
import { isWhollyKnown, unmarkDeep } from "../../runtime/values/walk.js";
import { isEmpty, matchesPrimitive, matchesUnordered, matchesValue } from "./compare.js";

function matchesUnset({ unset, default: defaultValue, type }: FieldDescriptor, prior: Value): boolean {
  if (unset === "computed" || isEmpty(prior)) return true;
  if (defaultValue !== undefined) return prior === defaultValue;
  // The prior value may be a default that the schema does not state. Only a primitive attribute can have one.
  return unset === "undetermined" && type !== undefined && isPrimitiveType(type);
}

function matchesBlock({ fields }: BlockDescriptor, configured: Value, prior: Value): boolean {
  if (isNull(configured) || isNull(prior)) return isNull(configured) && isNull(prior);
  const getChild = (object: Value, name: string): Value => getOwnProperty(getEntries(object), name) ?? null;
  return Object.entries(fields).every(([name, field]) =>
    matchesField(field, getChild(configured, name), getChild(prior, name)),
  );
}

function matchesObjects({ block, nesting, isBlock }: FieldDescriptor, configured: Value, prior: Value): boolean {
  const listObjects = (value: Value, valueNesting: FieldDescriptor["nesting"]): Record<string, Value> | undefined => {
    const objects = mapObjects(value, valueNesting, (object) => object);
    return objects === undefined ? undefined : { ...((valueNesting === "single" ? [objects] : objects) as object) };
  };
  const [objects, priorObjects] = [listObjects(configured, isBlock ? "list" : nesting), listObjects(prior, nesting)];
  // The state may be from a provider version with another nesting.
  if (!objects || !priorObjects) return matchesValue(configured, prior, false);
  if (Object.keys(objects).length !== Object.keys(priorObjects).length) return false;
  const matches = (object: Value, priorObject: Value): boolean => matchesBlock(block!, object, priorObject);
  return nesting === "set"
    ? matchesUnordered(Object.values(objects), Object.values(priorObjects), matches)
    : Object.entries(objects).every(([key, object]) => matches(object, getOwnProperty(priorObjects, key) ?? null));
}

function matchesField(field: FieldDescriptor, configured: Value, prior: Value): boolean {
  consumeBudget(1);
  if (field.isWriteOnly) return true;
  if (isNull(configured) || (field.isBlock && isEmpty(configured))) return matchesUnset(field, prior);
  if (isNull(prior)) return isEmpty(configured);
  const { type } = field;
  if (!type) return matchesObjects(field, configured, prior);
  if (type.kind === "any") return matchesValue(configured, prior, false);
  const typedPrior = convert(prior, type);
  if (typedPrior instanceof ConversionFailure || getKind(configured) !== type.kind)
    return matchesValue(configured, prior, false);
  if (isPrimitiveType(type)) return matchesPrimitive(configured, typedPrior);
  // Providers drop the null elements of a map.
  return type.kind === "map" ? matchesValue(configured, typedPrior, false) : areEqual(configured, typedPrior);
}

/** Whether the converted argument `configured`, which is null if unset, leaves the attribute `prior` as it is. */
export function isFieldUnchanged(field: FieldDescriptor, configured: Value, prior: Value): boolean {
  return isWhollyKnown(configured) && matchesField(field, unmarkDeep(configured), unmarkDeep(prior));
}
