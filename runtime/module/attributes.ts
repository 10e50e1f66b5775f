// Completes the arguments of a resource instance to the object that Terraform plans: every attribute of its schema.
import { consumeBudget } from "../support/budget.js";
import { formatPathStep } from "../support/message-format.js";
import { getOwnProperty, setOwnProperty } from "../support/records.js";
import { ON_UNLISTED_READ, type OpenObject } from "../values/blocks.js";
import { ConversionFailure, convert, createCollection } from "../values/convert.js";
import { Unknown, type Value } from "../values/model.js";
import { box, getMarks, isNull, SENSITIVE, unmark, withMarks } from "../values/values.js";
import { mapObjects, type Body } from "./arguments.js";
import { findBlockOverrides } from "./block-overrides.js";
import { getFieldType, type BlockDescriptor, type FieldDescriptor } from "./descriptors.js";
import type { ModuleEvaluation } from "./instance.js";
import { createInvalidKnownError, type Attributes } from "./known.js";

export interface CompletionContext {
  /** Records the reads of unknown attributes. */
  readonly evaluation?: ModuleEvaluation;
  /** Whether Terraform would know the computed attributes. */
  readonly isRead?: boolean;
  /** Counts the values that do not have their schema's type. A collection that contains one cannot have it either. */
  mismatchCount?: number;
}

function recordMismatch(context: CompletionContext, value: Value): Value {
  context.mismatchCount = (context.mismatchCount ?? 0) + 1;
  return value;
}

/** Completes the objects of a nested field, and gives them its nesting. Undefined if `value` has no such objects. */
function completeObjects(
  field: FieldDescriptor,
  value: Value,
  isConfigured: boolean,
  supplied: Value | undefined,
  address: string,
  context: CompletionContext,
): Value | undefined {
  const { block, nesting } = field;
  const { mismatchCount } = context;
  const isTupleOfOne = nesting === "single" && Array.isArray(value);
  const objects = mapObjects(value, isTupleOfOne ? "list" : nesting, (object, key = 0) => {
    const objectAddress =
      nesting === "single" ? address : address + (typeof key === "number" ? formatPathStep(key) : "[...]");
    if (!isConfigured) return completeAttributes(block!, undefined, object, objectAddress, context);
    const overrides = typeof key === "number" ? findBlockOverrides(object, key, supplied) : undefined;
    return completeAttributes(block!, object, overrides, objectAddress, context);
  });
  if (objects === undefined) return undefined;
  const type = getFieldType(field);
  const items = Object.values(objects!);
  if (isTupleOfOne) return items.length > 1 ? recordMismatch(context, objects) : (items[0] ?? box(type, null));
  if (!("element" in type) || context.mismatchCount !== mismatchCount) return objects;
  const elements = items.map((item) =>
    unmark(item) instanceof Unknown ? withMarks(new Unknown(type.element), getMarks(item)) : item,
  );
  return createCollection(type.kind, type.element, elements, nesting === "map" ? Object.keys(objects!) : undefined);
}

/**
 * Returns the attributes of the block at `address`. In order of precedence, each is an argument in `body`, an attribute
 * in `overrides`, or what the schema gives an unset one. `body` is undefined for a block that is only supplied.
 */
export function completeAttributes(
  { fields, isExact }: BlockDescriptor,
  body: Body | undefined,
  overrides: Attributes | undefined,
  address: string,
  context: CompletionContext,
): Body {
  const { evaluation } = context;

  function getUnsetValue(field: FieldDescriptor, name: string): Value {
    const type = getFieldType(field);
    const unset = body ? field.unset : "computed";
    if (body && field.default !== undefined) return field.default;
    if (!unset) return box(type, null);
    if (unset === "empty") return box(type, field.nesting === "map" ? {} : []);
    const onRead = (): void => evaluation?.recordUnknownRead(address, name);
    const isUnset = unset === "undetermined";
    return new Unknown(type, { isRead: context.isRead || isUnset, isUnset, onRead });
  }

  function getFieldValue(field: FieldDescriptor, name: string): Value {
    const type = getFieldType(field);
    if (field.isWriteOnly) return box(type, null);
    const configured = (body && getOwnProperty(body, name)) ?? null;
    const supplied = overrides && getOwnProperty(overrides, name);
    // A provider may compute the blocks of a type that has none.
    const isConfigured = !isNull(configured) && !(field.isBlock && supplied && (configured as Value[]).length === 0);
    const value = isConfigured ? configured : supplied;
    if (value === undefined) return getUnsetValue(field, name);
    if (field.block) {
      const unmarked = unmark(value);
      const objects =
        unmarked instanceof Unknown
          ? new Unknown(type)
          : isNull(unmarked)
            ? box(type, null)
            : completeObjects(field, unmarked, isConfigured, supplied, `${address}.${name}`, context);
      if (objects !== undefined) return withMarks(objects, getMarks(value));
    }
    const converted = convert(value, type);
    if (!(converted instanceof ConversionFailure)) return converted;
    if (!isExact) return recordMismatch(context, value);
    // The cause can quote the value, which may be a secret from a state.
    throw createInvalidKnownError(
      `The value supplied for ${address}.${name} is not convertible to the type in the provider's schema.`,
    );
  }

  const attributes: Body & OpenObject = isExact ? {} : { ...overrides, ...body };
  const names = Object.keys(fields);
  consumeBudget(names.length);
  for (const name of names) {
    const field = fields[name];
    setOwnProperty<Value>(attributes, name, withMarks(getFieldValue(field, name), field.isSensitive ? SENSITIVE : 0));
  }
  if (isExact) return attributes;
  if (Object.keys(attributes).length > names.length) recordMismatch(context, attributes);
  attributes[ON_UNLISTED_READ] = (name) => evaluation?.recordUnknownRead(address, name);
  return attributes;
}
