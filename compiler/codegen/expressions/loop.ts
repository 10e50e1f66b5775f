// Emits one JavaScript loop over a collection, specialized by its static type. Shared by `for` expressions, splats,
// dynamic blocks and fused function calls.
//
//   list, set, tuple        for (let i = 0; i < items.length; i++) { const item = items[i]; ... }
//   map, object             the same over getSortedKeys(map), or `for...in` if the order is unobservable
//   boxed value             the same over getCollectionEntries(value)
import {
  decodeShallow,
  decodeSortedFields,
  decodeString,
  isShadowedKey,
} from "../../../runtime/host/decode-shallow.js";
import { isCanonicalKey } from "../../../runtime/host/guards.js";
import { createNotIterableFailure, createNullIterationFailure } from "../../../runtime/operations/failures.js";
import { getCollectionEntries } from "../../../runtime/operations/loops.js";
import { consumeBudget } from "../../../runtime/support/budget.js";
import { isRecord } from "../../../runtime/support/records.js";
import { getSortedKeys } from "../../../runtime/support/sort.js";
import type { Type, Value } from "../../../runtime/values/model.js";
import { anyType, hasAny, stringType } from "../../../runtime/values/types.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { For, Splat } from "../../syntax/ast.js";
import {
  createAnyType,
  getChildTypes,
  isMappingType,
  isSequenceType,
  joinAllTypes,
  LOW_PRECISION,
  mayBeUnknownOrMarked,
  NEEDS_HOST_CONVERSION,
  STRING,
  toBoxedType,
  type StaticType,
} from "../../types/static-type.js";
import { getChildType, getIterationKeyType, withDeclarationType } from "../../types/unions.js";
import type { Context } from "../core/context.js";
import { createCountOperand } from "../core/count-operand.js";
import { isUntyped } from "../core/fast-path.js";
import { emitElementRead } from "../core/input-reads.js";
import { callDecoder, createInputChild, createInputOperand, getInputType, isUntrustedInput } from "../core/input.js";
import { emitContainerCheck } from "../core/null-check.js";
import { boxOperand, getNameHint, type Operand } from "../core/operand.js";
import { emitBoxedValue, reportStaticTypeError } from "../core/operation.js";
import type { ControlDependencyEmitter } from "./control-dependencies.js";

export interface LoopOptions {
  readonly span: Span;
  /** The expression that the loop implements, for the source map. */
  readonly node?: For | Splat;
  readonly isOrdered: boolean;
  /** The budget cost of each iteration. */
  readonly cost: number;
  readonly keyHint?: string;
  readonly valueHint: string;
  /** Required if the collection may be unknown or marked. */
  readonly controlDependencies?: ControlDependencyEmitter;
}

export interface Iteration {
  readonly context: Context;
  readonly key: Operand;
  readonly value: Operand;
  /** The iteration count, and the index of this iteration. */
  readonly length: b.JsExpression;
  readonly index: b.Identifier;
  /** Whether the loop skips iterations, as it does for a host property that is undefined. */
  readonly maySkip: boolean;
  /** Whether the keys remain distinct when converted to the string keys of a result. */
  readonly hasDistinctKeys: boolean;
  /** Whether a condition may end the iteration early. */
  readonly isFiltered?: boolean;
  /** Adds to the budget cost of each iteration. */
  readonly addCost: (cost: number) => void;
}

/** How to iterate over a collection. `planLoop` emits the loop's preheader; `emitBindings` starts its body. */
interface IterationPlan {
  readonly length: b.JsExpression;
  readonly maySkip?: boolean;
  readonly hasDistinctKeys?: boolean;
  /** Set for a `for...in` loop, whose length is not known in advance. */
  readonly forIn?: { readonly key: b.Identifier; readonly target: b.JsExpression };
  emitBindings(body: Context, index: b.Identifier): [key: Operand, value: Operand];
}

/** Whether input of `type` can be validated one element at a time, inside the loop. */
export const isLazilyIterable = (type: Type): boolean =>
  type.kind === "any" || ((type.kind === "list" || type.kind === "map") && !hasAny(type.element));

/** Only a host array can have holes. */
const emitItemRead = (items: Operand, index: b.JsExpression): b.JsExpression =>
  isUntrustedInput(items) ? emitElementRead(items.expression, index) : b.member(items.expression, index);

function planArrayLoop(
  collection: Operand,
  element: Type | StaticType,
  { span, valueHint }: LoopOptions,
): IterationPlan {
  return {
    length: b.lengthProperty(collection.expression),
    emitBindings(body, index) {
      const expression = body.declare(valueHint, emitItemRead(collection, index));
      const value = collection.path
        ? createInputChild(collection, index, expression, element as Type, span)
        : { expression, staticType: element as StaticType };
      return [collection.staticType.kind === "set" ? value : createCountOperand(body, index), value];
    },
  };
}

/**
 * Declares the keys of `collection`, which are undefined if `isArray` is true. Values must be read from `fields`,
 * because sorted keys are normalized to NFC and may differ from the host's keys.
 */
function declareKeys(
  context: Context,
  collection: Operand,
  isOrdered: boolean,
  isArray?: b.JsExpression,
): { keys: b.JsExpression; fields: b.JsExpression } {
  const declare = (hint: string, expression: b.JsExpression): b.Identifier =>
    context.declare(hint, isArray ? b.conditional(isArray, b.undefinedLiteral, expression) : expression);
  const { expression } = collection;
  if (!isOrdered)
    return {
      keys: declare(`${getNameHint(collection)}Keys`, b.methodCall(b.global("Object"), "keys", expression)),
      fields: expression,
    };
  if (!isUntrustedInput(collection))
    return {
      keys: declare(`${getNameHint(collection)}Keys`, context.callRuntime(getSortedKeys, expression)),
      fields: expression,
    };
  const sorted = declare(
    `${getNameHint(collection)}Sorted`,
    callDecoder(context, context.unit.importRuntime(decodeSortedFields), collection),
  );
  const keys = context.declare(
    `${getNameHint(collection)}Keys`,
    (isArray ? b.optionalMember : b.member)(sorted, "keys"),
  );
  return { keys, fields: b.member(sorted, "fields") };
}

/** Normalizes the host's `key` in place, or skips the iteration if an equivalent key takes precedence. */
function emitKeyNormalization(
  body: Context,
  collection: Operand,
  key: b.Identifier,
  index: b.Identifier,
  span: Span,
  isObject?: b.JsExpression,
): void {
  const rawKey = createInputOperand(key, stringType, { span, steps: [...collection.path!.steps, key] });
  const isUnstable = b.not(body.callRuntime(isCanonicalKey, key, index));
  body.emit(
    b.ifStatement(isObject ? b.logical(isObject, "&&", isUnstable) : isUnstable, [
      b.ifStatement(body.callRuntime(isShadowedKey, collection.expression, key), b.continueStatement()),
      b.assign(key, callDecoder(body, body.unit.importRuntime(decodeString), rawKey)),
    ]),
  );
}

function planObjectLoop(
  context: Context,
  collection: Operand,
  element: Type | StaticType,
  options: LoopOptions,
): IterationPlan {
  const { span, isOrdered, keyHint = "key", valueHint } = options;
  // `for...in` is fastest for small objects, but consumes its budget after the loop, which a `break` would skip.
  const forIn =
    !isOrdered && context.handler.throws ? { key: b.variable(keyHint), target: collection.expression } : undefined;
  const { keys, fields } = forIn
    ? { keys: b.undefinedLiteral, fields: collection.expression }
    : declareKeys(context, collection, isOrdered);
  return {
    forIn,
    length: b.lengthProperty(keys),
    maySkip: isUntrustedInput(collection),
    hasDistinctKeys: true,
    emitBindings(body, index) {
      const key = forIn?.key ?? body.declare(keyHint, b.member(keys, index));
      const value = body.declare(valueHint, b.member(fields, key));
      const keyOperand = { expression: key, staticType: STRING };
      if (!collection.path) return [keyOperand, { expression: value, staticType: element as StaticType }];
      if (isUntrustedInput(collection)) {
        body.emit(b.ifStatement(b.isUndefined(value), b.continueStatement()));
        if (!isOrdered) emitKeyNormalization(body, collection, key, index, span);
      }
      return [keyOperand, createInputChild(collection, key, value, element as Type, span)];
    },
  };
}

/** Untyped data is an array or a plain object. One loop handles both, so the body is emitted once. */
function planUntypedLoop(context: Context, source: Operand, options: LoopOptions): IterationPlan {
  const { span, isOrdered, keyHint = "key", valueHint } = options;
  const collection = context.storeInTemporary(source, getNameHint(source));
  const { expression, path } = collection;
  const slowPath = context.createNested();
  if (path)
    slowPath.emit(
      b.assign(expression as b.Identifier, callDecoder(context, context.unit.importRuntime(decodeShallow), collection)),
    );
  slowPath.emitFailureIf(
    b.logical(b.not(b.isArray(expression)), "&&", b.not(context.callRuntime(isRecord, expression))),
    context.callRuntime(createNotIterableFailure, expression),
    { span },
  );
  context.emit(
    b.ifStatement(
      b.logical(b.not(b.isArray(expression)), "&&", b.not(b.isPlainObject(expression))),
      slowPath.statements,
    ),
  );
  const { keys, fields } = declareKeys(context, collection, isOrdered, b.isArray(expression));
  return {
    length: context.declare("length", b.lengthProperty(b.logical(keys, "??", expression))),
    maySkip: path !== undefined,
    hasDistinctKeys: true,
    emitBindings(body, index) {
      const key = body.declare(keyHint, b.conditional(keys, b.member(keys, index), index));
      const value = body.declare(
        valueHint,
        b.conditional(keys, b.member(fields, key), emitItemRead(collection, index)),
      );
      if (path) body.emit(b.ifStatement(b.logical(b.isUndefined(value), "&&", keys), b.continueStatement()));
      if (path && !isOrdered) emitKeyNormalization(body, collection, key, index, span, keys);
      const preciseKey = body.unit.tracksCountPrecision ? createCountOperand(body, key).expression : key;
      const keyOperand = {
        expression: preciseKey,
        countTest: preciseKey === key ? b.hasTypeof(key, "number") : undefined,
        staticType: withDeclarationType(
          createAnyType(LOW_PRECISION | (preciseKey === key ? 0 : NEEDS_HOST_CONVERSION), undefined, false),
          getIterationKeyType(source.staticType),
        ),
      };
      if (!path)
        return [
          keyOperand,
          {
            expression: value,
            staticType: withDeclarationType(
              createAnyType(collection.staticType.valueFlags),
              getChildType(source.staticType),
            ),
          },
        ];
      return [keyOperand, createInputChild(collection, key, value, anyType, span)];
    },
  };
}

/** An object with more attributes than this is boxed as a whole, which takes less code. */
const MAX_UNROLLED_ATTRIBUTE_COUNT = 32;

/** Iterates over an object whose attributes have no common representation, boxing each. The keys are constant. */
function planAttributeLoop(
  context: Context,
  { expression, staticType }: Operand,
  { keyHint = "key", valueHint }: LoopOptions,
): IterationPlan {
  const { unit } = context;
  const { attributes } = staticType as StaticType & { kind: "object" };
  const names = getSortedKeys(attributes);
  const keys = unit.defineTopLevel(`keys ${JSON.stringify(names)}`, "names", () => b.array(names.map(b.literal)));
  const boxedAttributes = names.map(
    (name) => boxOperand(unit, { expression: b.member(expression, name), staticType: attributes[name] }).expression,
  );
  const values = context.declare("values", b.array(boxedAttributes));
  const element = withDeclarationType(createAnyType(toBoxedType(staticType).valueFlags), getChildType(staticType));
  return {
    length: b.lengthProperty(values),
    hasDistinctKeys: true,
    emitBindings: (body, index) => [
      { expression: body.declare(keyHint, b.member(keys, index)), staticType: STRING },
      { expression: body.declare(valueHint, b.member(values, index)), staticType: element },
    ],
  };
}

function planGenericLoop(
  context: Context,
  collection: Operand,
  { span, isOrdered, keyHint = "key", valueHint, controlDependencies }: LoopOptions,
): IterationPlan {
  const { valueFlags } = toBoxedType(collection.staticType);
  const boxed = context.storeInTemporary(
    { expression: emitBoxedValue(context, collection), staticType: toBoxedType(collection.staticType) },
    "collection",
  );
  const elements = context.emitFallibleCall(
    `${getNameHint(collection)}Entries`,
    context.callRuntime(getCollectionEntries, boxed.expression, b.literal(isOrdered)),
    { span },
  );
  if (mayBeUnknownOrMarked(boxed.staticType))
    context.emit(b.expressionStatement(controlDependencies!.track(boxed, "trackCollection")));
  const [keys, values] = [b.member(elements, "keys"), b.member(elements, "values")];
  return {
    length: b.lengthProperty(values),
    emitBindings(body, index) {
      const key = body.declare(
        keyHint,
        b.conditional(keys, b.member(keys, index), createCountOperand(body, index).expression),
      );
      const value = body.declare(valueHint, b.member(values, index));
      // A set's elements are their own keys.
      return [
        {
          expression: key,
          staticType: withDeclarationType(
            createAnyType(valueFlags | NEEDS_HOST_CONVERSION | LOW_PRECISION),
            getIterationKeyType(collection.staticType),
          ),
        },
        {
          expression: value,
          staticType: withDeclarationType(createAnyType(valueFlags), getChildType(collection.staticType)),
        },
      ];
    },
  };
}

function planLoop(context: Context, source: Operand, options: LoopOptions): IterationPlan {
  const { staticType } = source;
  const location = { span: options.span };
  reportStaticTypeError(context, ([value]: Value[]) => getCollectionEntries(value, false), [source], location);
  const type = getInputType(source);
  if (isUntyped(staticType)) return planUntypedLoop(context, source, options);
  const isCollection = isSequenceType(staticType) || isMappingType(staticType);
  const element = type
    ? (type as { element: Type }).element
    : isCollection
      ? joinAllTypes(getChildTypes(staticType))
      : undefined;
  const isSmallObject =
    staticType.kind === "object" && getChildTypes(staticType).length <= MAX_UNROLLED_ATTRIBUTE_COUNT;
  if (!element && !isSmallObject) return planGenericLoop(context, source, options);
  const collection = emitContainerCheck(context, source, context.callRuntime(createNullIterationFailure), location);
  if (!element) return planAttributeLoop(context, collection, options);
  const isSequence = type ? type.kind === "list" : isSequenceType(staticType);
  return isSequence
    ? planArrayLoop(collection, element, options)
    : planObjectLoop(context, collection, element, options);
}

/** Emits a loop whose body `visit` emits. If `collection` is input, its type must satisfy `isLazilyIterable`. */
export function emitLoop(
  context: Context,
  collection: Operand,
  options: LoopOptions,
  visit: (iteration: Iteration) => void,
): void {
  const startIndex = context.statements.length;
  emitPlannedLoop(context, planLoop(context, collection, options), options, visit);
  b.setLocations(context.statements, startIndex, options.node ?? options.span, "in");
}

export interface CountedLoopOptions extends Pick<LoopOptions, "span" | "node"> {
  readonly length: b.JsExpression;
  readonly createValue: (body: Context, index: b.Identifier) => Operand;
}

/** Emits a loop over `length` values that are computed from the index. */
export function emitCountedLoop(
  context: Context,
  { span, node, length, createValue }: CountedLoopOptions,
  visit: (iteration: Iteration) => void,
): void {
  const plan: IterationPlan = {
    length,
    emitBindings: (body, index) => [createCountOperand(body, index), createValue(body, index)],
  };
  emitPlannedLoop(context, plan, { span, node, cost: 0 }, visit);
}

function emitPlannedLoop(
  context: Context,
  { length, maySkip = false, hasDistinctKeys = false, forIn, emitBindings }: IterationPlan,
  options: Pick<LoopOptions, "span" | "node" | "cost">,
  visit: (iteration: Iteration) => void,
): void {
  let iterationCost = options.cost;
  const addCost = (cost: number): void => void (iterationCost += cost);
  const getTotalCost = (iterationCount: b.JsExpression): b.JsExpression => {
    // A cost below 1, such as that of a join's filter, must not round up. A loop without a cost still takes one unit.
    const cost = iterationCost < 1 ? iterationCost || 1 : Math.round(iterationCost);
    if (cost === 1) return iterationCount;
    const product = b.binary(iterationCount, "*", b.literal(cost));
    return cost < 1 ? b.methodCall(b.global("Math"), "ceil", product) : product;
  };
  const emitBudgetCharge = (iterationCount: b.JsExpression): void =>
    context.emit(
      b.expressionStatement(
        b.withLocation(options.span, context.callRuntime(consumeBudget, getTotalCost(iterationCount))),
      ),
    );
  const index = forIn
    ? context.declare("iterationCount", b.literal(0))
    : b.variable("ijklmn"[context.loops.length] ?? "i");
  const body = context.createLoopBody();
  if (forIn) body.emit(b.expressionStatement(b.increment(index)));
  const [key, value] = emitBindings(body, index);
  b.setLocations(body.statements, 0, options.node ?? options.span, "in");
  visit({ context: body, key, value, length, index, maySkip, hasDistinctKeys, addCost });
  if (!forIn) emitBudgetCharge(length);
  context.emit(
    b.withLocation(
      options.node ?? options.span,
      forIn ? b.forInOwnKeys(forIn.key, forIn.target, body.statements) : b.forRange(index, length, body.statements),
      "for",
    ),
  );
  if (forIn) emitBudgetCharge(index);
}
