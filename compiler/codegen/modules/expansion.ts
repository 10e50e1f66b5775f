// Lowers `count`, `for_each` and `enabled`, of resources and of module calls, to loops over instances.
import { countEnabledInstances } from "../../../runtime/module/enabled.js";
import { checkInstanceLimit, createCountedInstances, expandForEach } from "../../../runtime/module/index.js";
import { setOwnProperty } from "../../../runtime/support/records.js";
import { getKind } from "../../../runtime/values/values.js";
import type { Expansion } from "../../config/index.js";
import * as b from "../../js/builders.js";
import type { Expression } from "../../syntax/ast.js";
import {
  createAnyType,
  createBoxedUnion,
  createCollectionType,
  getChildTypes,
  isMappingType,
  joinAllTypes,
  NULL,
  STRING,
  toBoxedType,
  type StaticType,
} from "../../types/static-type.js";
import { getChildType, withDeclarationType } from "../../types/unions.js";
import { isStaticallyEmpty } from "../bodies/body.js";
import type { Context } from "../core/context.js";
import { createCountOperand } from "../core/count-operand.js";
import { emitNullCheck } from "../core/null-check.js";
import { createConstant, type Operand } from "../core/operand.js";
import { emitBoxedValue } from "../core/operation.js";
import { createVirtualObject } from "../expressions/access.js";
import { lowerValue } from "../expressions/expression.js";
import { emitLoop } from "../expressions/loop.js";
import type { NodeContext } from "./node-context.js";

/** The code of one instance. `key` is defined under `count` or `for_each`, and `value` under `for_each`. */
export interface InstanceContext {
  readonly context: Context;
  readonly key: b.JsExpression;
  readonly value?: Operand;
}

type InstanceEmitter = (instanceContext: InstanceContext) => Operand | undefined;

/** Returns `context` with `count` or `each` bound. */
export function bindInstanceSymbols({ context, key, value }: InstanceContext): Context {
  if (!value) return context.bind("count", createVirtualObject(context, { index: createCountOperand(context, key) }));
  return context.bind("each", createVirtualObject(context, { key: { expression: key, staticType: STRING }, value }));
}

/** Converts the value of `for_each` to a non-null mapping whose elements have one static type. */
function emitForEachEntries({ context, moduleInstance }: NodeContext, argument: Operand, node: Expression): Operand {
  const { staticType } = argument;
  const errorLocation = { span: node };
  if (isMappingType(staticType) && joinAllTypes(getChildTypes(staticType))) {
    return context.storeInTemporary(
      emitNullCheck(
        context,
        argument,
        context.callRuntime(expandForEach, moduleInstance, b.literal(null)),
        errorLocation,
      ),
      "forEachEntries",
    );
  }
  const elementType =
    staticType.kind === "set"
      ? STRING
      : withDeclarationType(createAnyType(toBoxedType(staticType).valueFlags), getChildType(staticType));
  const expression = context.emitFallibleCall(
    "forEachEntries",
    context.callRuntime(expandForEach, moduleInstance, emitBoxedValue(context, argument)),
    errorLocation,
  );
  return { expression, staticType: createCollectionType("record", elementType) };
}

function emitCountedInstances(
  { context, moduleInstance }: NodeContext,
  argument: Operand,
  node: Expression,
  cost: number,
  emitInstance: InstanceEmitter,
): Operand | undefined {
  const count = emitBoxedValue(context, argument);
  const [body, index] = [context.createLoopBody(), b.variable("countIndex")];
  const instance = emitInstance({ context: body, key: index });
  if (instance) body.emit(b.returnStatement(instance.expression));
  const location = context.unit.referenceLocation({ span: node });
  // V8 skips a nested `function` faster than an arrow function.
  const callback = b.functionExpression([index], body.statements);
  const args = [moduleInstance, count, location, b.literal(Math.round(cost)), callback];
  const call = b.withLocation(node, context.callRuntime(createCountedInstances, ...args));
  if (!instance) return void context.emit(b.expressionStatement(call));
  return {
    expression: context.declare("instances", call),
    staticType: createCollectionType("array", instance.staticType),
  };
}

function emitKeyedInstances(
  nodeContext: NodeContext,
  argument: Operand,
  node: Expression,
  cost: number,
  emitInstance: InstanceEmitter,
): Operand | undefined {
  const { context, moduleInstance } = nodeContext;
  const entries = emitForEachEntries(nodeContext, argument, node);
  context.emit(b.expressionStatement(context.callRuntime(checkInstanceLimit, moduleInstance, entries.expression)));
  let instances: Operand | undefined;
  const options = { span: node, isOrdered: true, cost, valueHint: "eachValue" };
  emitLoop(context, entries, options, ({ context: body, key, value }) => {
    const instance = emitInstance({ context: body, key: key.expression, value });
    if (!instance) return;
    const expression = context.declare("instances", b.object([]));
    body.emit(b.expressionStatement(body.callRuntime(setOwnProperty, expression, key.expression, instance.expression)));
    instances = { expression, staticType: createCollectionType("record", instance.staticType) };
  });
  return instances;
}

/** Lowers `enabled` as a `count` of 0 or 1 whose instance has no key. The result is the boxed instance, or null. */
function emitEnabledInstance(
  nodeContext: NodeContext,
  argument: Operand,
  node: Expression,
  cost: number,
  emitInstance: InstanceEmitter,
): Operand | undefined {
  const { context } = nodeContext;
  const call = context.callRuntime(countEnabledInstances, emitBoxedValue(context, argument));
  const count = {
    expression: context.emitFallibleCall("instanceCount", call, { span: node }),
    staticType: createAnyType(0),
  };
  let instanceType: StaticType | undefined;
  const instances = emitCountedInstances(nodeContext, count, node, cost, ({ context: body }) => {
    const instance = emitInstance({ context: body, key: b.undefinedLiteral });
    instanceType = instance && createBoxedUnion([instance.staticType, NULL]);
    return instance && { expression: emitBoxedValue(body, instance), staticType: instanceType! };
  });
  if (!instances) return undefined;
  const instance = b.logical(b.methodCall(instances.expression, "at", b.literal(0)), "??", b.literal(null));
  return { expression: context.declare("instance", instance), staticType: instanceType! };
}

/**
 * Calls `emitInstance` once, inside a loop if there is an `expansion`. Returns its operand, or under an expansion a
 * tuple or object of them, which is a constant if there are no instances at compile time. If `emitInstance` returns
 * undefined, no collection is built.
 */
export function emitInstances(
  nodeContext: NodeContext,
  expansion: Expansion | undefined,
  getInstanceCost: () => number,
  emitInstance: InstanceEmitter,
): Operand | undefined {
  const { context } = nodeContext;
  if (!expansion) return emitInstance({ context, key: b.undefinedLiteral });
  const { kind, expression } = expansion;
  const argument = lowerValue(expression, context, "exactType", `${kind}_argument`);
  if (kind === "enabled")
    return emitEnabledInstance(nodeContext, argument, expression, getInstanceCost(), emitInstance);
  if (kind === "count" && argument.constant === 0) return createConstant(context.unit, []);
  if (kind === "for_each" && isStaticallyEmpty(argument) && !["tuple", "list"].includes(getKind(argument.constant!))) {
    return createConstant(context.unit, {});
  }
  const emitBody: InstanceEmitter = ({ context: inner, key, value }) => {
    // Creating an instance costs far more than an inline fast path in its arguments could save.
    const coldContext = inner.with({ coldLoopDepth: inner.loops.length });
    return emitInstance({ context: bindInstanceSymbols({ context: coldContext, key, value }), key, value });
  };
  const emitExpansion = kind === "count" ? emitCountedInstances : emitKeyedInstances;
  return emitExpansion(nodeContext, argument, expression, getInstanceCost(), emitBody);
}
