// Completes the arguments of a resource instance as Terraform's core does before any provider adds its defaults.
import { mapObjects, type Body } from "../../runtime/module/arguments.js";
import type { BlockDescriptor } from "../../runtime/module/descriptors.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { getOwnProperty, setOwnProperty } from "../../runtime/support/records.js";
import { createCollection } from "../../runtime/values/convert.js";
import { areEqualIfKnown } from "../../runtime/values/equality.js";
import { Unknown, type Type, type Value } from "../../runtime/values/model.js";
import { hasAny } from "../../runtime/values/types.js";
import {
  box,
  getElements,
  getEntries,
  getMarks,
  isNull,
  SENSITIVE,
  unmark,
  withMarks,
} from "../../runtime/values/values.js";
import { unmarkDeep } from "../../runtime/values/walk.js";
import { createNullRequiredArgumentError } from "../diagnostics/messages/tests.js";
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from "../schema/providers/model.js";
import { getBlockType, getObjectSchema } from "../schema/providers/types.js";
import type { Span } from "../syntax/ast.js";

/** Returns the value of a computed attribute that is unset. `path` has the names from the resource, but no indexes. */
export type ComputeAttribute = (attribute: AttributeSchema, path: readonly string[]) => Value;

export const computeUnknown: ComputeAttribute = ({ type }) => new Unknown(type);
export const computeNull: ComputeAttribute = ({ type }) => box(type, null);

/** Whether two values are known to be equal, whatever their marks. */
export const isUnchanged = (left: Value, right: Value): boolean =>
  areEqualIfKnown(unmarkDeep(left), unmarkDeep(right)) === true;

/** One block or object to complete. */
interface Target {
  readonly schema: BlockSchema;
  /** Tells which attributes are written as blocks. */
  readonly descriptor: BlockDescriptor | undefined;
  readonly path: readonly string[];
}

export class AttributeCompleter {
  /** Counts the arguments that the schema lacks. A collection that contains one cannot have the schema's type. */
  #extraArgumentCount = 0;

  constructor(
    private readonly compute: ComputeAttribute,
    private readonly resource: { readonly address: string; readonly span: Span },
  ) {}

  /** Returns every attribute of the schema. An unset computed one keeps its `prior` value, if there is a prior object. */
  completeObject({ schema, descriptor, path }: Target, body: Body, prior?: Body): Body {
    const types = getBlockType(schema).attributes;
    const result: Body = { ...body };
    this.#extraArgumentCount += Object.keys(body).filter((name) => !Object.hasOwn(types, name)).length;
    for (const [name, type] of Object.entries(types)) {
      consumeBudget(1);
      const attribute = getOwnProperty(schema.attributes, name);
      const field = descriptor?.fields[name];
      const configured = getOwnProperty(body, name) ?? null;
      const priorValue = prior?.[name];
      const isBlock = !attribute || (field?.isBlock ?? false);
      const isUnset = isNull(configured) || (isBlock && (unmark(configured) as Value[]).length === 0);
      let value = configured;
      if (attribute && isUnset) value = this.#getUnsetValue(attribute, [...path, name], priorValue);
      else {
        const nested = attribute ? (attribute.nested ?? getObjectSchema(type)) : schema.blocks[name];
        if (nested) {
          const target = { schema: nested, descriptor: field?.block, path: [...path, name] };
          const objects = isUnset ? [] : unmark(configured);
          value = withMarks(this.#completeNested(target, type, isBlock, objects, priorValue), getMarks(configured));
        }
      }
      setOwnProperty(result, name, attribute?.sensitive ? withMarks(value, SENSITIVE) : value);
    }
    return result;
  }

  #getUnsetValue(attribute: AttributeSchema, path: readonly string[], prior: Value | undefined): Value {
    const { address, span } = this.resource;
    if (attribute.required && !attribute.writeOnly)
      throw createNullRequiredArgumentError(span, [address, ...path].join("."));
    if (!attribute.computed) return box(attribute.type, null);
    return prior === undefined ? this.compute(attribute, path) : prior;
  }

  #completeNested(
    target: Target & { readonly schema: NestedBlockSchema },
    type: Type,
    isBlock: boolean,
    value: Value,
    prior: Value | undefined,
  ): Value {
    if (value instanceof Unknown) return new Unknown(type);
    const { nesting } = target.schema;
    const isSingle = nesting === "single" || nesting === "group";
    const extraArgumentCount = this.#extraArgumentCount;
    const objects = mapObjects(value, isBlock ? "list" : isSingle ? "single" : nesting, (body, key) =>
      this.completeObject(target, body, this.#findPriorObject(target, body, key, prior)),
    );
    if (objects === undefined || (isSingle && !isBlock)) return objects ?? value;
    const items = Object.values(objects!) as Value[];
    if (isSingle) return items[0] ?? (nesting === "group" ? this.completeObject(target, {}) : box(type, null));
    if (!("element" in type) || hasAny(type) || this.#extraArgumentCount !== extraArgumentCount) return objects;
    const elements = items.map((item) =>
      unmark(item) instanceof Unknown ? withMarks(new Unknown(type.element), getMarks(item)) : item,
    );
    return createCollection(type.kind, type.element, elements, nesting === "map" ? Object.keys(objects!) : undefined);
  }

  /** An element of a list or map corresponds by key, and an element of a set if `body` would leave it unchanged. */
  #findPriorObject(
    target: Target & { readonly schema: NestedBlockSchema },
    body: Body,
    key: string | number | undefined,
    prior: Value | undefined,
  ): Body | undefined {
    const toObject = (value: Value | undefined): Body | undefined =>
      value === undefined || isNull(value) || unmark(value) instanceof Unknown ? undefined : getEntries(unmark(value));
    if (prior === undefined || isNull(prior) || unmark(prior) instanceof Unknown) return undefined;
    switch (target.schema.nesting) {
      case "list":
        return toObject(getElements(unmark(prior))[key as number]);
      case "map":
        return toObject(getOwnProperty(getEntries(unmark(prior)), String(key)));
      case "set":
        return getElements(unmark(prior))
          .map(toObject)
          .find((candidate) => candidate && isUnchanged(this.completeObject(target, body, candidate), candidate));
      default:
        return toObject(prior);
    }
  }
}
