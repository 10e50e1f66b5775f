// Errors in the arguments and options of an API call.
import { HclError, type DiagnosticKind } from "../../../runtime/support/error.js";
import { defaultLimits } from "../../../runtime/support/limit-options.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { describeInput } from "../../../runtime/values/describe.js";

export const INVALID_ARGUMENT: DiagnosticKind = { code: "invalid-argument", summary: "Invalid argument" };

export function createInvalidOptionError(subject: string, expected: string, value: unknown): HclError {
  const actual = typeof value === "number" ? value : Array.isArray(value) ? "an array" : describeInput(value);
  return new HclError(INVALID_ARGUMENT, `${subject} must be ${expected}; received ${actual}.`);
}

export function formatUnknownLimit(name: string): string {
  const names = Object.keys(defaultLimits);
  return `There is no limit named ${quoteString(name)}.${formatSuggestion(name, names) || ` The limits are ${names.join(", ")}.`}`;
}

export function createUnknownLimitError(name: string): HclError {
  return new HclError(INVALID_ARGUMENT, formatUnknownLimit(name));
}
