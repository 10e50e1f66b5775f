import { isRecord } from "../../../runtime/support/records.js";
import { BoxedValue } from "../../../runtime/values/model.js";

/**
 * Compares constants, static types and records of them, including the order of their keys. An instance of any class
 * but `BoxedValue` may have private state, so it equals only itself.
 */
export function isStructurallyEqual(left: unknown, right: unknown): boolean {
  if (Object.is(left, right)) return true;
  const isSameKind = (test: (value: unknown) => boolean): boolean => test(left) && test(right);
  if (![Array.isArray, isRecord, (value: unknown) => value instanceof BoxedValue].some(isSameKind)) return false;
  const [leftEntries, rightEntries] = [Object.entries(left as object), Object.entries(right as object)];
  return (
    leftEntries.length === rightEntries.length &&
    leftEntries.every(
      ([key, value], index) => key === rightEntries[index][0] && isStructurallyEqual(value, rightEntries[index][1]),
    )
  );
}
