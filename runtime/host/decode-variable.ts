// Finds every invalid field of a variable. A decoder stops at the first, so this second pass runs only after it fails.
import { getOwnProperty, isRecord } from "../support/records.js";
import type { Type } from "../values/model.js";
import { enterNestedValue } from "../values/values.js";
import { createTupleDecoder, decodeBool, decodeNumber } from "./decode-deep.js";
import {
  decodeAttributes,
  decodeElements,
  decodeFields,
  decodeShallow,
  decodeString,
  getDeclaredAttribute,
  isShadowedKey,
  skipDecoding,
} from "./decode-shallow.js";
import { getElement } from "./guards.js";
import { InputTypeError, type Decoder } from "./input-error.js";

export type FieldPath = readonly (string | number)[];

interface FieldError {
  readonly path: FieldPath;
  readonly reason: string;
}

export interface VariableInputError extends InputTypeError {
  /** Empty if no single field is invalid, as when the elements of a `list(any)` have no type in common. */
  fieldErrors?: FieldError[];
}

type Child = readonly [key: string | number, type: Type, value: unknown];

const MAX_FIELD_ERROR_COUNT = 1000;

/** Decodes the top level of `value`, or throws an `InputTypeError`. */
function decodeTopLevel(type: Type, value: unknown): unknown {
  switch (type.kind) {
    case "string":
      return void decodeString(value);
    case "number":
      return void decodeNumber(value);
    case "bool":
      return void decodeBool(value);
    case "any":
      return decodeShallow(value);
    case "object":
      return decodeAttributes(value);
    case "map":
      return decodeFields(value);
    case "tuple":
      return createTupleDecoder(type.elements.map(() => skipDecoding))(value);
    default:
      return decodeElements(value);
  }
}

/** Yields the children of `container` that a decoder of `type` reads. */
function* iterateChildren(type: Type, container: unknown): Generator<Child> {
  const elementType = "element" in type ? type.element : type;
  if (Array.isArray(container)) {
    for (let index = 0; index < container.length; index++)
      yield [index, type.kind === "tuple" ? type.elements[index] : elementType, getElement(container, index)];
  } else if (isRecord(container) && type.kind === "object") {
    for (const [name, attributeType] of Object.entries(type.attributes)) {
      const value = getDeclaredAttribute(container, name);
      if (value !== undefined || getOwnProperty(type.optional ?? {}, name) === undefined)
        yield [name, attributeType, value];
    }
  } else if (isRecord(container)) {
    for (const [key, value] of Object.entries(container))
      if (value !== undefined && !isShadowedKey(container, key)) yield [key, elementType, value];
  }
}

function collectFieldErrors(type: Type, value: unknown, path: FieldPath, errors: FieldError[]): void {
  try {
    for (const [key, childType, child] of iterateChildren(type, decodeTopLevel(type, value))) {
      if (errors.length >= MAX_FIELD_ERROR_COUNT) return;
      enterNestedValue(1, path.length);
      collectFieldErrors(childType, child, [...path, key], errors);
    }
  } catch (thrown) {
    if (!(thrown instanceof InputTypeError)) throw thrown;
    errors.push({ path, reason: thrown.reason });
  }
}

/** Wraps `decode`, the decoder of `type`, so that the error that it throws is a `VariableInputError`. */
export function createVariableDecoder<T>(decode: Decoder<T>, type: Type): Decoder<T> {
  return (value) => {
    try {
      return decode(value);
    } catch (thrown) {
      if (thrown instanceof InputTypeError)
        collectFieldErrors(type, value, [], ((thrown as VariableInputError).fieldErrors = []));
      throw thrown;
    }
  };
}
