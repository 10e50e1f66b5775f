// Reads the elements and attributes of host input without validating them.
import {
  decodeSortedFields,
  getDeclaredAttribute,
  getNormalizedProperty,
  rejectHole,
} from "../../../runtime/host/decode-shallow.js";
import { getElement } from "../../../runtime/host/guards.js";
import { findElement, isIndexInBounds } from "../../../runtime/operations/access.js";
import { consumeBudget } from "../../../runtime/support/budget.js";
import { getOwnProperty, hasKey } from "../../../runtime/support/records.js";
import { getSortedKeys } from "../../../runtime/support/sort.js";
import { convert, resolveConstraint } from "../../../runtime/values/convert.js";
import { applyDefaults } from "../../../runtime/values/defaults.js";
import type { ObjectType, Type, UnboxedValue, Value } from "../../../runtime/values/model.js";
import { hasAny } from "../../../runtime/values/types.js";
import { box } from "../../../runtime/values/values.js";
import type { Span } from "../../diagnostics/source-file.js";
import type { EvaluationContext } from "../context.js";
import {
  decodeLazyValue,
  HostInput,
  readContainer,
  readInput,
  type InputContainer,
  type LazyValue,
} from "./host-input.js";

export interface LazyEntries {
  /** Undefined if the keys are the indexes. */
  readonly keys: readonly Value[] | undefined;
  readonly values: readonly LazyValue[];
}

const getElementType = (type: Type, index: string | number): Type =>
  type.kind === "tuple" ? type.elements[+index] : "element" in type ? type.element : type;

function readAttribute(parent: HostInput, fields: Record<string, unknown>, name: string, span: Span): LazyValue {
  const type = parent.type as ObjectType;
  const data = (hasAny(type) ? getNormalizedProperty : getDeclaredAttribute)(fields, name);
  const attributeType = type.attributes[name];
  const createDefault = type.optional && getOwnProperty(type.optional, name);
  if (createDefault === undefined || (data !== undefined && data !== null))
    return new HostInput(data, attributeType, span, parent, name);
  return convert(applyDefaults(createDefault?.() ?? null, attributeType), attributeType) as Value;
}

/** Returns the child at `key` of `parent`, whose top level is `container`, or undefined if it has none. */
export function findInputChild(
  parent: HostInput,
  container: InputContainer,
  key: string | number,
  span: Span,
  context: EvaluationContext,
): LazyValue | undefined {
  const { type } = parent;
  if (type.kind === "object")
    return hasKey(type.attributes, `${key}`)
      ? readAttribute(parent, container as Record<string, unknown>, `${key}`, span)
      : undefined;
  const isArray = Array.isArray(container);
  const data =
    !isArray && typeof key === "string" ? getNormalizedProperty(container, key) : findElement(container, key);
  if (data === undefined && !(isArray && isIndexInBounds(container, key))) return undefined;
  const child = new HostInput(data, getElementType(type, key), span, parent, key);
  if (data === undefined) readInput(child, rejectHole, context);
  return child;
}

/** Returns the children of `input` in iteration order, or undefined if it must be decoded as a whole. */
export function listInputChildren(input: HostInput, span: Span, context: EvaluationContext): LazyEntries | undefined {
  const container = readContainer(input, context);
  if (!container) return undefined;
  const { type } = input;
  const createChild = (data: unknown, key: string | number): HostInput =>
    new HostInput(data, getElementType(type, key), span, input, key);
  if (Array.isArray(container)) {
    consumeBudget(container.length >> 3);
    const values: HostInput[] = [];
    for (let index = 0; index < container.length; index++)
      values.push(createChild(getElement(container, index), index));
    return { keys: undefined, values };
  }
  if (type.kind === "object") {
    const keys = getSortedKeys(type.attributes);
    return { keys, values: keys.map((name) => readAttribute(input, container, name, span)) };
  }
  const sorted = readInput(input, () => decodeSortedFields(container), context);
  if (!sorted) return undefined;
  const keys = sorted.keys.filter((key) => sorted.fields[key] !== undefined);
  return { keys, values: keys.map((key) => createChild(sorted.fields[key], key)) };
}

/** Like `decodeLazyValue`, but replaces each child of input with null, for a consumer that reads only keys or length. */
export function decodeWithoutElements(value: LazyValue, context: EvaluationContext): Value {
  const entries = value instanceof HostInput && listInputChildren(value, value.span, context);
  if (!entries) return decodeLazyValue(value, context);
  const contents: UnboxedValue = entries.keys
    ? Object.fromEntries(entries.keys.map((key) => [key, null]))
    : entries.values.map(() => null);
  return box(resolveConstraint(undefined, value.type), contents);
}
