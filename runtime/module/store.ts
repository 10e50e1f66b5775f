import { Unknown, type Value } from "../values/model.js";
import { anyType } from "../values/types.js";
import { SENSITIVE, withMarks } from "../values/values.js";

/** Returns the `store` attribute of a `terraform_data` instance. Its `input` is write-only, so its outputs are unknown. */
export function createStoreValue(blocks: Value): Value {
  const output = new Unknown(anyType);
  if (!Array.isArray(blocks)) return output;
  if (blocks.length === 0) return null;
  const unsetArguments = { input: null, version: null, sensitive: null, replace: null };
  return { ...unsetArguments, ...(blocks[0] as object), output, sensitive_output: withMarks(output, SENSITIVE) };
}
