// Out-of-line element access with all of its checks, for generated code that is not in a hot loop.
import type { EvaluationFailure } from "../errors/failure.js";
import { getOwnProperty } from "../support/records.js";
import type { Value } from "../values/model.js";
import { createInvalidIndexFailure } from "./failures.js";

/** `list` is a validated and unboxed sequence, and `index` is a non-negative integer. */
export function readListElement(list: Value[] | null, index: number): Value | EvaluationFailure {
  return list !== null && index < list.length ? list[index] : createInvalidIndexFailure(list, index);
}

/** `map` is a validated and unboxed mapping. */
export function readMapElement(map: Record<string, Value> | null, key: string): Value | EvaluationFailure {
  const element = map === null ? undefined : getOwnProperty(map, key);
  return element === undefined ? createInvalidIndexFailure(map, key) : element;
}
