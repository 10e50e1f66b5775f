import { ConversionFailure, convert } from "../values/convert.js";
import { applyDefaults } from "../values/defaults.js";
import type { Type, Value } from "../values/model.js";
import { decodeAny } from "./decode-deep.js";
import { createInputTypeError, InputTypeError, type Decoder } from "./input-error.js";

/** Creates a decoder for a `type` such as `list(any)`, whose element type depends on the entire value. */
export function createConvertingDecoder(type: Type, decode: Decoder<Value> = decodeAny): Decoder<Value> {
  return (value) => {
    if (value === undefined) throw createInputTypeError(value, "a value");
    const converted = convert(applyDefaults(decode(value), type), type);
    if (!(converted instanceof ConversionFailure)) return converted;
    throw Object.assign(new InputTypeError(converted.getReason()), { path: converted.path });
  };
}
