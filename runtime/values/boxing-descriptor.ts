// Converts the representations that generated code uses to those that generic operations require.
import type { EvaluationFailure } from "../errors/failure.js";
import { modulo, toInt64Precision, type HclNumber } from "../numbers/index.js";
import { consumeBudget } from "../support/budget.js";
import { updateArray, updateRecord } from "../support/records.js";
import { BoxedValue, Marked, type Type, type UnboxedValue, type Value } from "./model.js";
import { isPrimitiveType } from "./types.js";
import { box, isPrimitiveArrayBoxed } from "./values.js";

/** Describes how to box a value whose exact type is known only at run time, such as the tuple that a `for` returns. */
export type BoxingDescriptor =
  | Type
  | { readonly kind: "elements"; readonly element: BoxingDescriptor }
  | { readonly kind: "fields"; readonly fields: Readonly<Record<string | number, BoxingDescriptor>> };

export function boxByDescriptor(descriptor: BoxingDescriptor, unboxed: UnboxedValue): Value {
  if (descriptor.kind !== "elements" && descriptor.kind !== "fields") return box(descriptor, unboxed);
  if (descriptor.kind === "elements" && isPrimitiveType(descriptor.element) && isPrimitiveArrayBoxed(unboxed)) {
    consumeBudget((unboxed as UnboxedValue[]).length >> 3);
    return unboxed;
  }
  const boxChild = (child: UnboxedValue, key: string | number): Value => {
    if (descriptor.kind === "elements") return boxByDescriptor(descriptor.element, child);
    return Object.hasOwn(descriptor.fields, key) ? boxByDescriptor(descriptor.fields[key], child) : child;
  };
  if (unboxed === null) return null;
  if (!Array.isArray(unboxed)) return updateRecord(unboxed as Record<string, UnboxedValue>, boxChild);
  // Allocating a wrapper for each element costs more than visiting it.
  consumeBudget(3 * unboxed.length);
  return updateArray(unboxed, boxChild);
}

/**
 * Computes `count % divisor`. The 64-bit precision of `count` affects the result only if `divisor` is not an integer.
 */
export function computeCountModulo(count: HclNumber, divisor: HclNumber): HclNumber | EvaluationFailure {
  return modulo(Number.isInteger(divisor) ? count : toInt64Precision(count as number), divisor);
}

/** Converts a count, or each count in a list, to the 64-bit precision that it has in Terraform. */
export function applyCountPrecision(value: UnboxedValue): UnboxedValue {
  if (typeof value === "number") return toInt64Precision(value);
  if (value instanceof Marked) return new Marked(applyCountPrecision(value.value), value.marks);
  if (value instanceof BoxedValue)
    return new BoxedValue(value.type, applyCountPrecision(value.contents) as UnboxedValue[]);
  return Array.isArray(value) ? value.map(applyCountPrecision) : value;
}
