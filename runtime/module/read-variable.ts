import { getNormalizedProperty } from "../host/decode-shallow.js";
import type { Decoder } from "../host/input-error.js";
import type { ModuleInstance } from "./instance.js";

/** Returns the decoded value that the host supplied for the root variable `name`, or else `defaultValue`. */
export function readVariable<T>(
  { evaluation }: ModuleInstance,
  name: string,
  decode: Decoder<T>,
  defaultValue: T,
): T | null {
  const input = getNormalizedProperty(evaluation.variables, name);
  return input === undefined ? defaultValue : decode(input);
}
