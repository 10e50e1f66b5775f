import { Marked, type Value } from "../../runtime/values/model.js";
import { mapLeaves } from "../plan-json/values.js";

/** Replaces each marked value with the placeholder that `JSON.stringify` prints for a `SensitiveValue`. */
export function redactMarkedValues(value: Value): Value {
  return mapLeaves(value, (leaf) => (leaf instanceof Marked ? "(sensitive value)" : leaf))!;
}
