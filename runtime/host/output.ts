import { ArbitraryPrecisionNumber, toHostNumber } from "../numbers/hcl-number.js";
import { consumeBudget } from "../support/budget.js";
import { setOwnProperty } from "../support/records.js";
import { ON_UNLISTED_READ, type OpenObject } from "../values/blocks.js";
import { BoxedValue, Marked, Unknown, type UnboxedValue } from "../values/model.js";
import { enterNestedValue } from "../values/values.js";
import { unmarkDeep } from "../values/walk.js";
import { createSensitiveValue, createUnknownValue } from "./opaque.js";

const SENSITIVE_WRAPPER_COST = 16;

/** Converts a boxed or unboxed value to its host representation. Unchanged children are shared, not copied. */
export function toHostValue(value: UnboxedValue, depth = 0): unknown {
  return typeof value !== "object" || value === null ? value : convertObjectToHost(value, depth);
}

function convertObjectToHost(value: UnboxedValue & object, depth: number): unknown {
  if (Array.isArray(value)) {
    const childDepth = enterNestedValue(value.length, depth);
    let result: unknown[] = value;
    for (let index = 0; index < value.length; index++) {
      const item = value[index];
      const converted = toHostValue(item, childDepth);
      if (converted === item) continue;
      if (result === value) result = value.slice();
      result[index] = converted;
    }
    return result;
  }
  if (value.constructor === Object) return convertRecordToHost(value as Record<string, UnboxedValue>, depth);
  if (value instanceof BoxedValue) return toHostValue(value.contents, depth);
  if (value instanceof ArbitraryPrecisionNumber) return toHostNumber(value);
  if (value instanceof Unknown) return createUnknownValue();
  if (value instanceof Marked) {
    consumeBudget(SENSITIVE_WRAPPER_COST);
    return createSensitiveValue(toHostValue(unmarkDeep(value), depth));
  }
  return convertRecordToHost(value, depth);
}

function convertRecordToHost(value: Record<string, UnboxedValue>, depth: number): unknown {
  const childDepth = enterNestedValue(0, depth);
  let result: Record<string, unknown> = value;
  let count = 0;
  for (const key in value) {
    if (!Object.prototype.hasOwnProperty.call(value, key)) continue;
    count++;
    const item = value[key];
    const converted = toHostValue(item, childDepth);
    if (converted === item) continue;
    if (result === value) result = { ...value };
    setOwnProperty(result, key, converted);
  }
  consumeBudget(count);
  if ((value as OpenObject)[ON_UNLISTED_READ]) return Object.fromEntries(Object.entries(result));
  return result;
}
