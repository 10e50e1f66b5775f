// Lowers the body of a resource to an object. For example, `name = "a"` and `disk { size = 1 }` become `{ name: "a",
// disk: [{ size: 1 }] }`.
import type { ObjectExpression } from "estree";
import { INVALID_USE_OF_EPHEMERAL_VALUE } from "../../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { checkDynamicCollection, omitNullArguments, rejectEphemeral } from "../../../runtime/module/index.js";
import { getOwnProperty, isRecord } from "../../../runtime/support/records.js";
import { getContents } from "../../../runtime/values/values.js";
import type { InvalidBlocks } from "../../config/dynamic-references.js";
import type { NestedBlock, ResourceBody } from "../../config/index.js";
import { isWriteOnlyArgument } from "../../config/resource-info.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import { emitDiagnosticKind } from "../../js/diagnostic-kind.js";
import type { Argument, Span } from "../../syntax/ast.js";
import {
  createAnyType,
  createBoxedUnion,
  createCollectionType,
  createObjectType,
  isMappingType,
  isSequenceType,
  MARKED,
  toBoxedType,
  type StaticType,
} from "../../types/static-type.js";
import { withDeclarationType } from "../../types/unions.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { emitNullCheck } from "../core/null-check.js";
import type { Operand } from "../core/operand.js";
import { emitBoxedValue } from "../core/operation.js";
import { createVirtualObject } from "../expressions/access.js";
import { ControlDependencyEmitter } from "../expressions/control-dependencies.js";
import { lowerValue } from "../expressions/expression.js";
import { emitLoop, type LoopOptions } from "../expressions/loop.js";

export interface BodyOptions {
  readonly demand: Demand;
  readonly acceptsEphemeral: boolean;
  /** The dynamic blocks that fail on their first element. */
  readonly invalidBlocks: InvalidBlocks;
}

/** Whether the operand is a constant collection with no elements. */
export function isStaticallyEmpty({ constant: value = null }: Operand): boolean {
  const contents = getContents(value);
  return (Array.isArray(contents) || isRecord(contents)) && Object.keys(contents).length === 0;
}

/** Returns the cost units of one evaluation of a body, excluding the content of its dynamic blocks. */
export function getBodyCost({ arguments: bodyArguments, blocks }: ResourceBody, context: Context): number {
  let cost = 4;
  for (const { value } of bodyArguments) cost += 1 + context.analyze(value).cost;
  for (const { dynamic, body } of blocks)
    cost += dynamic ? 1 + context.analyze(dynamic.forEach).cost : getBodyCost(body, context);
  return cost;
}

/** The result's expression is a boxed `Value`, except that a null may be untyped. */
function lowerArgument({ name, value }: Argument, body: ResourceBody, context: Context, options: BodyOptions): Operand {
  // A dynamically typed attribute keeps the type of its argument.
  const isDynamic = body.schema && getOwnProperty(body.schema.attributes, name)?.type.kind === "any";
  const demand = isDynamic ? "exactType" : options.demand;
  const operand = lowerValue(value, context, demand, name);
  const { staticType } = operand;
  const isPrimitive = staticType.kind === "string" || staticType.kind === "number" || staticType.kind === "bool";
  const expression = isPrimitive && demand === "valueOnly" ? operand.expression : emitBoxedValue(context, operand);
  if (!(staticType.valueFlags & MARKED) || options.acceptsEphemeral || isWriteOnlyArgument(body, name))
    return { expression, staticType };
  const checkCall = context.callRuntime(
    rejectEphemeral,
    expression,
    emitDiagnosticKind(context.unit, INVALID_USE_OF_EPHEMERAL_VALUE),
  );
  return { expression: context.emitFallibleCall(toCamelCase(name), checkCall, { span: value }), staticType };
}

function lowerDynamicCollection(
  { type, dynamic }: NestedBlock,
  context: Context,
  { acceptsEphemeral }: BodyOptions,
): Operand {
  const span = dynamic!.forEach;
  const collection = lowerValue(span, context, "valueOnly", `${type}_for_each`);
  if (isStaticallyEmpty(collection)) return collection;
  if (isSequenceType(collection.staticType) || isMappingType(collection.staticType)) {
    return emitNullCheck(context, collection, context.callRuntime(checkDynamicCollection, b.literal(null)), { span });
  }
  const checkCall = context.callRuntime(
    checkDynamicCollection,
    emitBoxedValue(context, collection),
    ...(acceptsEphemeral ? [b.literal(true)] : []),
  );
  const expression = context.emitFallibleCall(toCamelCase(`${type}_for_each`), checkCall, { span });
  return { expression, staticType: toBoxedType(collection.staticType) };
}

/** Lowers `blocks`, which have one block type, to a tuple. It is unknown if any `for_each` among them is unknown. */
function lowerBlocks(blocks: readonly NestedBlock[], context: Context, options: BodyOptions): Operand {
  const staticTypes: StaticType[] = [];
  const lowerBlock = ({ body }: NestedBlock, blockContext: Context): b.JsExpression => {
    const { expression, staticType } = lowerBody(body, blockContext, options);
    staticTypes.push(staticType);
    return expression;
  };
  const getTupleType = (): StaticType =>
    createCollectionType("array", staticTypes.length === 1 ? staticTypes[0] : createBoxedUnion(staticTypes));
  if (!blocks.some(({ dynamic }) => dynamic)) {
    return { expression: b.array(blocks.map((block) => lowerBlock(block, context))), staticType: getTupleType() };
  }

  const blockArray = context.declare(toCamelCase(`${blocks[0].type}_blocks`), b.array([]));
  const emitAppend = (block: NestedBlock, blockContext: Context): void =>
    blockContext.emit(b.expressionStatement(b.methodCall(blockArray, "push", lowerBlock(block, blockContext))));
  const controlDependencies = new ControlDependencyEmitter(context);
  for (const block of blocks) {
    if (!block.dynamic) {
      emitAppend(block, context);
      continue;
    }
    const { forEach: span, iterator } = block.dynamic;
    const loopOptions: LoopOptions = {
      span,
      isOrdered: true,
      cost: getBodyCost(block.body, context),
      valueHint: toCamelCase(`${iterator}_value`),
      controlDependencies,
    };
    const collection = lowerDynamicCollection(block, context, options);
    if (isStaticallyEmpty(collection)) continue;
    emitLoop(context, collection, loopOptions, ({ context: blockContext, key, value }) => {
      const invalid = options.invalidBlocks.get(block);
      if (invalid)
        blockContext.emitStaticFailure(new EvaluationFailure(invalid.error, invalid.error.detail), {
          span: invalid.span,
        });
      else emitAppend(block, blockContext.bind(iterator, createVirtualObject(blockContext, { key, value })));
    });
  }
  // The elements are already boxed.
  const { expression: resultExpression, staticType: resultType } = controlDependencies.applyTo({
    expression: blockArray,
    staticType: createAnyType(0, undefined, false),
  });
  const tupleType = getTupleType();
  return {
    expression: resultExpression,
    staticType:
      resultExpression === blockArray
        ? tupleType
        : withDeclarationType(
            createAnyType(resultType.valueFlags | tupleType.valueFlags, undefined, false),
            tupleType,
            resultType.valueFlags,
          ),
  };
}

/**
 * Returns an object of the non-null arguments and the blocks by type. It is a boxed `Value`, whatever its static type.
 */
export function lowerBody(body: ResourceBody, context: Context, options: BodyOptions): Operand {
  const attributes = new Map(
    body.arguments.map((argument) => [argument.name, lowerArgument(argument, body, context, options)]),
  );
  // A write-only argument is evaluated for its errors, but its value is never stored.
  for (const name of attributes.keys()) if (isWriteOnlyArgument(body, name)) attributes.delete(name);
  const blocksByType = new Map<string, NestedBlock[]>();
  for (const block of body.blocks) {
    if (!blocksByType.get(block.type)?.push(block)) blocksByType.set(block.type, [block]);
  }
  for (const [type, blocks] of blocksByType) attributes.set(type, lowerBlocks(blocks, context, options));

  const entries = [...attributes];
  const expression = b.object(entries.map(([name, attribute]) => [name, attribute.expression]));
  const spans = new Map<string, Span>(body.arguments.map((argument) => [argument.name, argument]));
  for (const [type, [{ span }]] of blocksByType) spans.set(type, span);
  (expression as ObjectExpression).properties.forEach((property, index) =>
    b.withLocation(spans.get(entries[index][0])!, property),
  );
  const staticType = createObjectType(
    Object.fromEntries(entries.map(([name, attribute]) => [name, attribute.staticType])),
  );
  const mayHaveNull = entries.some(([, attribute]) => attribute.staticType.nullable);
  return { expression: mayHaveNull ? context.callRuntime(omitNullArguments, expression) : expression, staticType };
}
