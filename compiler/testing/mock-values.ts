// The values that a mock gives to computed attributes, by Terraform's rules.
import { getOwnProperty, mapRecord } from "../../runtime/support/records.js";
import { ConversionFailure, convert } from "../../runtime/values/convert.js";
import type { Type, Value } from "../../runtime/values/model.js";
import { isMappingKind, isSequenceKind } from "../../runtime/values/types.js";
import {
  box,
  getElements,
  getEntries,
  getKind,
  getMarks,
  isNull,
  unmark,
  withMarks,
} from "../../runtime/values/values.js";
import { createMockAttributeError } from "../diagnostics/messages/tests.js";
import type { ComputeAttribute } from "./attributes.js";
import type { Mock } from "./mocks.js";
import type { SeededRandom } from "./random.js";

const GENERATED_STRING_LENGTH = 8;
const GENERATED_STRING_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";

function generateValue(type: Type, random: SeededRandom): Value {
  switch (type.kind) {
    case "string":
      return random.nextString(GENERATED_STRING_LENGTH, GENERATED_STRING_ALPHABET);
    case "number":
      return 0;
    case "bool":
      return false;
    case "any":
      return null;
    case "object":
      return mapRecord(type.attributes, (attributeType) => generateValue(attributeType, random));
    case "tuple":
      return type.elements.map((elementType) => generateValue(elementType, random));
    default:
      return box(type, type.kind === "map" ? {} : []);
  }
}

/** Generates each attribute of `type` that an object in `input` lacks, at any depth. */
function fillObjects(input: Value | undefined, type: Type, random: SeededRandom): Value {
  if (input === undefined) return generateValue(type, random);
  if (getMarks(input)) return withMarks(fillObjects(unmark(input), type, random), getMarks(input));
  if (isNull(input)) return input;
  const kind = getKind(input);
  if (type.kind === "object" && isMappingKind(kind)) {
    const entries = getEntries(input);
    return mapRecord(type.attributes, (childType, name) =>
      fillObjects(getOwnProperty(entries, name), childType, random),
    );
  }
  if (!("element" in type) || type.element.kind !== "object") return input;
  const fillElement = (element: Value): Value => fillObjects(element, type.element, random);
  if (isSequenceKind(kind)) return getElements(input).map(fillElement);
  return isMappingKind(kind) ? mapRecord(getEntries(input), fillElement) : input;
}

/** In `mock`, one object stands for all nested blocks of its type. */
export function createMockComputation(mock: Mock, random: SeededRandom): ComputeAttribute {
  return ({ type }, path) => {
    let supplied: Value | undefined = mock.values;
    for (const name of path) {
      if (supplied === undefined) break;
      const parent = unmark(supplied);
      if (getKind(parent) !== "object") throw createMockAttributeError(mock.span, path.join("."));
      supplied = getOwnProperty(getEntries(parent), name);
    }
    if (supplied === undefined) return generateValue(type, random);
    const value = convert(fillObjects(supplied, type, random), type);
    if (value instanceof ConversionFailure) throw createMockAttributeError(mock.span, path.join("."));
    return value;
  };
}
