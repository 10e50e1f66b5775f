import { HclError, type SourceLocation } from "../support/error.js";
import { LIMIT_EXCEEDED } from "./catalogue.js";

/** Adds `location` to an `HclError` that has none, and converts an engine `RangeError` to a limit error. */
export function attachLocation(error: unknown, location: SourceLocation): unknown {
  if (error instanceof HclError) return error.range ? error : new HclError(error, error.detail, location);
  if (!(error instanceof RangeError)) return error;
  return new HclError(LIMIT_EXCEEDED, `Exceeded an engine limit: ${error.message}.`, location);
}
