// The errors of `eval --raw`.
import { HclError } from "../../../runtime/support/error.js";

/** `reason` is a sentence without its period. */
export function createRawOutputError(reason: string): HclError {
  return new HclError({ code: "unprintable-raw-value", summary: "Unsupported value for raw output" }, `${reason}.`);
}
