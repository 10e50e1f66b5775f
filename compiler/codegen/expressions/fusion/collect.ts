// The consumer that ends a chain of producers when the sequence itself is needed.
import { preallocateArray } from "../../../../runtime/operations/loops.js";
import * as b from "../../../js/builders.js";
import { createCollectionType, type StaticType } from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { getElementDemand, type Demand } from "../../core/demand.js";
import type { Operand } from "../../core/operand.js";
import { unifyRepresentations } from "../../core/representations.js";
import type { Iteration } from "../loop.js";
import { lowerElementValue, type Producer } from "./producer.js";

type StoreFactory = (value: b.JsExpression) => b.Statement;

/** Emits the statements that store values in one collection, once their common representation is known. */
export class StoreEmitter {
  readonly #stores: { placeholder: b.Statement; value: Operand; createStore: StoreFactory }[] = [];

  add(context: Context, value: Operand, createStore: StoreFactory): void {
    const placeholder: b.Statement = { type: "EmptyStatement" };
    context.emit(placeholder);
    this.#stores.push({ placeholder, value, createStore });
  }

  /** Completes the statements, and returns the static type of the stored values. */
  finish(context: Context, demand: Demand): StaticType {
    const values = this.#stores.map(({ value }) => value);
    const { staticType, expressions } = unifyRepresentations(context, values, demand);
    this.#stores.forEach(({ placeholder, createStore }, index) =>
      Object.assign(placeholder, createStore(expressions[index])),
    );
    return staticType;
  }
}

/** Emits an array that is declared in `context`, and filled in the loops that are emitted there next. */
export class ArrayEmitter {
  readonly #result = b.variable("result");
  readonly #stores = new StoreEmitter();
  #isDeclared = false;
  #count: b.Identifier | undefined;
  readonly #startIndex: number;

  constructor(private readonly context: Context) {
    this.#startIndex = context.statements.length;
  }

  /** `iteration` is as in `Site`. It bounds the length, so the array is preallocated, which is much faster. */
  append(inner: Context, value: Operand, iteration?: Iteration): void {
    const [result, { context }] = [this.#result, this];
    if (!iteration)
      return this.#stores.add(inner, value, (item) => b.expressionStatement(b.methodCall(result, "push", item)));
    const { length, isFiltered, maySkip, index } = iteration;
    const allocation = isFiltered
      ? context.callRuntime(preallocateArray, length)
      : b.newExpression(b.global("Array"), length);
    context.emit(b.declare(result, allocation));
    this.#isDeclared = true;
    if (isFiltered || maySkip) this.#count = context.declare("count", b.literal(0));
    const position = this.#count ? b.increment(this.#count) : index;
    this.#stores.add(inner, value, (item) => b.assign(b.member(result, position), item));
  }

  finish(demand: Demand, kind: "array" | "list" = "array"): Operand {
    const [result, count, { context }] = [this.#result, this.#count, this];
    if (!this.#isDeclared) context.statements.splice(this.#startIndex, 0, b.declare(result, b.array([])));
    if (count)
      context.emitIf(b.binary(count, "<", b.lengthProperty(result)), b.assign(b.member(result, "length"), count));
    return { expression: result, staticType: createCollectionType(kind, this.#stores.finish(context, demand)) };
  }
}

/** Emits the sequence of `producer`. */
export function collectElements(producer: Producer, context: Context, demand: Demand): Operand {
  const array = new ArrayEmitter(context);
  const elementDemand = getElementDemand(demand);
  producer.emit(context, { isOrdered: true, maxSiteCount: Infinity, demand: elementDemand }, (site) =>
    array.append(site.context, lowerElementValue(site, elementDemand), site.iteration),
  );
  return array.finish(elementDemand, producer.elementType ? "list" : "array");
}
