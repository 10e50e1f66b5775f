import { INVALID_VALUE_FOR_INPUT_VARIABLE } from "../errors/catalogue.js";
import { HclError, type SourceLocation } from "../support/error.js";
import { formatPathStep } from "../support/message-format.js";
import { describeInput } from "../values/describe.js";
import { getOpaqueKind } from "./opaque.js";

/** Validates host input and converts it to the runtime's representation, or throws an `InputTypeError`. */
export type Decoder<T = unknown> = (value: unknown, depth?: number) => T;

/** Host input that violates its type constraint or is not an HCL value. It is thrown, so that `try` cannot catch it. */
export class InputTypeError {
  path = "";
  constructor(
    readonly reason: string,
    readonly quotesData = true,
  ) {}
}

export function createInputTypeError(value: unknown, expected: string): InputTypeError {
  if (getOpaqueKind(value)) {
    return new InputTypeError(
      "an unknown or sensitive value is not valid input; pass the actual value, or call reveal()",
      false,
    );
  }
  return new InputTypeError(`${expected} is required; received ${describeInput(value)}`);
}

/** Calls `decode` on a child, and prepends `key` to the path of any `InputTypeError`. */
export function decodeChild<T>(decode: Decoder<T>, value: unknown, key: string | number, depth?: number): T {
  try {
    return decode(value, depth);
  } catch (thrown) {
    if (thrown instanceof InputTypeError) thrown.path = formatPathStep(key) + thrown.path;
    throw thrown;
  }
}

/**
 * Calls `decode`, and converts an `InputTypeError` to an `HclError`. `keys` replace the nulls in the path of
 * `location`.
 */
export function decodeInput<T>(
  decode: Decoder<T>,
  value: unknown,
  location: SourceLocation,
  ...keys: (string | number)[]
): T {
  try {
    return decode(value);
  } catch (thrown) {
    if (!(thrown instanceof InputTypeError)) throw thrown;
    const path = location[6]!.map((key) => formatPathStep(key ?? keys.shift()!)).join("") + thrown.path;
    const detail = `At ${path.replace(/^\./, "") || "the root"}, ${thrown.reason}.`;
    throw new HclError(INVALID_VALUE_FOR_INPUT_VARIABLE, detail, location);
  }
}
