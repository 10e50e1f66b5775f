// Converts the arguments of a resource instance to the types of its schema.
import { INCORRECT_ATTRIBUTE_VALUE_TYPE, MISSING_REQUIRED_ARGUMENT } from "../errors/catalogue.js";
import { HclError, type DiagnosticKind } from "../support/error.js";
import { formatPathStep } from "../support/message-format.js";
import { getOwnProperty, mapRecord } from "../support/records.js";
import { ConversionFailure, convert } from "../values/convert.js";
import { Unknown, type Value } from "../values/model.js";
import { isMappingKind, isSequenceKind } from "../values/types.js";
import { getElements, getEntries, getKind, getMarks, isNull, SENSITIVE, unmark, withMarks } from "../values/values.js";
import { getFieldType, type BlockDescriptor, type FieldDescriptor } from "./descriptors.js";

export type Body = Record<string, Value>;

/** Receives each disagreement with the schema. If it returns, the value stays as it was written. */
export type ErrorReporter = (error: HclError) => void;

/**
 * Applies `transform` to each object in the unmarked `value` of a nested field. Returns undefined if `value` is
 * unknown or null, or does not have the structure of the field's nesting.
 */
export function mapObjects(
  value: Value,
  nesting: FieldDescriptor["nesting"],
  transform: (object: Body, key?: string | number) => Value,
): Value | undefined {
  const isOpaque = (candidate: Value): boolean => candidate instanceof Unknown || isNull(candidate);
  if (isOpaque(value) || !(nesting === "list" || nesting === "set" ? isSequenceKind : isMappingKind)(getKind(value)))
    return undefined;
  if (nesting === "single") return transform(getEntries(value));
  let isValid = true;
  const transformElement = (element: Value, key: string | number): Value => {
    const object = unmark(element);
    if (isOpaque(object) || !(isValid &&= isMappingKind(getKind(object)))) return element;
    return withMarks(transform(getEntries(object), key), getMarks(element));
  };
  const result =
    nesting === "map" ? mapRecord(getEntries(value), transformElement) : getElements(value).map(transformElement);
  return isValid ? result : undefined;
}

/** Returns the error in the number of blocks of the type `name`, if any. */
export function findBlockCountError(
  { nesting, minItems = 0, maxItems }: FieldDescriptor,
  name: string,
  count: number,
): [DiagnosticKind, string] | undefined {
  if (count >= minItems && count <= (maxItems || count)) return undefined;
  const isSingle = nesting === "single";
  if (count < minItems) {
    const summary = isSingle ? `Missing ${name} block` : `Insufficient ${name} blocks`;
    return [
      { code: "insufficient-blocks", summary },
      `The minimum number of ${name} blocks is ${minItems}; received ${count}.`,
    ];
  }
  const summary = isSingle ? `Duplicate ${name} block` : `Too many ${name} blocks`;
  return [
    { code: "too-many-blocks", summary },
    `The maximum number of ${name} blocks is ${maxItems}; received ${count}.`,
  ];
}

/** Converts the value of the field at `path`. Objects keep the attributes that were written, and no others. */
export function convertField(field: FieldDescriptor, value: Value, path: string, report: ErrorReporter): Value {
  const { block, isBlock, nesting } = field;
  const marks = field.isSensitive ? SENSITIVE : 0;
  const objects =
    block &&
    mapObjects(unmark(value), isBlock ? "list" : nesting, (object, key) => {
      // The keys of a marked map must not reach a message.
      const step = key === undefined || getMarks(value) ? "" : formatPathStep(key);
      return convertArguments(block, object, path + step, report, isBlock ? undefined : INCORRECT_ATTRIBUTE_VALUE_TYPE);
    });
  if (objects !== undefined) return withMarks(objects, marks | getMarks(value));
  // The type of unknown or null objects may lack optional attributes, so it is not compared.
  const isUnknownObjects = block && (unmark(value) instanceof Unknown || isNull(value));
  const converted = isUnknownObjects ? value : convert(value, getFieldType(field));
  if (!(converted instanceof ConversionFailure)) return withMarks(converted, marks);
  const cause = marks ? "" : `: ${converted.detail}`;
  report(
    new HclError(
      INCORRECT_ATTRIBUTE_VALUE_TYPE,
      `The value of ${path} is not convertible to the type in the provider's schema${cause}.`,
    ),
  );
  return withMarks(value, marks);
}

/** Converts and marks each argument in `body`, which is the block at `path`. A name that `block` lacks is kept. */
export function convertArguments(
  { fields, isExact }: BlockDescriptor,
  body: Body,
  path: string,
  report: ErrorReporter,
  missingErrorKind = MISSING_REQUIRED_ARGUMENT,
): Body {
  for (const [name, field] of isExact ? Object.entries(fields) : []) {
    const value = getOwnProperty(body, name);
    if (field.isRequired && value === undefined)
      report(new HclError(missingErrorKind, `${path}.${name} is required, but is unset or null.`));
    const blocks = unmark(value ?? null);
    const countError = Array.isArray(blocks) && findBlockCountError(field, name, blocks.length);
    if (countError) report(new HclError(...countError));
  }
  return mapRecord(body, (value, name) => {
    const field = getOwnProperty(fields, name);
    return field?.isWriteOnly ? null : field ? convertField(field, value, `${path}.${name}`, report) : value;
  });
}
