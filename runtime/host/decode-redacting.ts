import { InputTypeError, type Decoder } from "./input-error.js";

/** Wraps `decode` for sensitive input, so that its errors contain neither the value nor its path. */
export function createRedactingDecoder<T>(decode: Decoder<T>): Decoder<T> {
  return (value) => {
    try {
      return decode(value);
    } catch (thrown) {
      if (!(thrown instanceof InputTypeError)) throw thrown;
      const reason = thrown.quotesData ? "the sensitive value is not convertible to its type" : thrown.reason;
      throw new InputTypeError(reason, false);
    }
  };
}
