// Decodes host input of a type that is known only at run time. Generated code has a specialized decoder for each type.
import { getOwnProperty, setOwnProperty } from "../support/records.js";
import { convert } from "../values/convert.js";
import { applyDefaults } from "../values/defaults.js";
import type { ObjectType, Type, UnboxedValue, Value } from "../values/model.js";
import { hasAny } from "../values/types.js";
import { box, unbox } from "../values/values.js";
import { createConvertingDecoder } from "./decode-converting.js";
import {
  createListDecoder,
  createMapDecoder,
  createSetDecoder,
  createTupleDecoder,
  decodeAny,
  decodeBool,
  decodeNumber,
} from "./decode-deep.js";
import { decodeAttributes, decodeString, getDeclaredAttribute } from "./decode-shallow.js";
import { decodeChild, type Decoder } from "./input-error.js";

function createAttributeDecoder(type: Type, createDefault: (() => Value) | null | undefined): Decoder {
  const decode = createDecoder(type);
  if (createDefault === undefined) return decode;
  return (value) => {
    if (value !== undefined && value !== null) return decode(value);
    return createDefault && unbox(type, convert(applyDefaults(createDefault(), type), type) as Value);
  };
}

/** Undeclared attributes are dropped without being read. */
function createObjectDecoder({ attributes, optional = {} }: ObjectType): Decoder {
  const decoders = Object.entries(attributes).map(
    ([name, type]) => [name, createAttributeDecoder(type, getOwnProperty(optional, name))] as const,
  );
  return (value) => {
    const fields = decodeAttributes(value);
    if (fields === null) return null;
    const result: Record<string, UnboxedValue> = {};
    for (const [name, decode] of decoders)
      setOwnProperty(result, name, decodeChild(decode, getDeclaredAttribute(fields, name), name));
    return result;
  };
}

/** `type` must not contain `any`. The result of the decoder is unboxed. */
function createDecoder(type: Type): Decoder {
  switch (type.kind) {
    case "string":
      return decodeString;
    case "number":
      return decodeNumber;
    case "list":
      return createListDecoder(createDecoder(type.element));
    case "map":
      return createMapDecoder(createDecoder(type.element));
    case "set":
      return createSetDecoder(type.element, createDecoder(type.element));
    case "tuple":
      return createTupleDecoder(type.elements.map(createDecoder)) as Decoder;
    case "object":
      return createObjectDecoder(type);
    default:
      return decodeBool;
  }
}

/** Validates `input` and converts it to `type`, or throws an `InputTypeError`. */
export function decodeTypedInput(type: Type, input: unknown): Value {
  if (type.kind === "any") return decodeAny(input);
  return hasAny(type) ? createConvertingDecoder(type)(input) : box(type, createDecoder(type)(input) as UnboxedValue);
}
