// Lowers `module` blocks. The caller's instance stores the child's instances, which store their own values.
import { addModuleInstance } from "../../../runtime/module/index.js";
import { setOwnProperty } from "../../../runtime/support/records.js";
import { getInstanceKeyKind } from "../../config/addresses.js";
import type { InputVariable, ModuleCall } from "../../config/index.js";
import * as b from "../../js/builders.js";
import { createBoxedUnion, createCollectionType, createObjectType, NULL } from "../../types/static-type.js";
import type { Context } from "../core/context.js";
import type { Operand } from "../core/operand.js";
import { emitBoxedValue } from "../core/operation.js";
import { createStructure } from "../expressions/constructors.js";
import { lowerValue } from "../expressions/expression.js";
import { emitLoop } from "../expressions/loop.js";
import { bindInstanceSymbols, emitInstances } from "./expansion.js";
import { storeInSlot, storeNodeValue, type NodeContext } from "./node-context.js";
import { readSlot, type ModuleSymbols } from "./symbols.js";

/** The static type of a `ModuleInstance`. It needs no attributes, since expressions only select among instances. */
const INSTANCE_TYPE = createObjectType({});
const getInstanceCost = (): number => 10;

/** Outside the root module, the index is relative to the caller's, so that all calls of the caller can share the code. */
function emitModuleIndex({ symbols, moduleInstance }: NodeContext, child: ModuleSymbols): b.JsExpression {
  const offset = b.literal(child.index - symbols.index);
  return symbols.parent ? b.binary(b.member(moduleInstance, "index"), "+", offset) : offset;
}

export function lowerExpansion(nodeContext: NodeContext, call: ModuleCall, child: ModuleSymbols): void {
  const instances = emitInstances(nodeContext, call.expansion, getInstanceCost, ({ context, key, value }) => {
    child.eachValueType = value?.staticType;
    const expansionArguments = call.expansion ? [key, ...(value ? [value.expression] : [])] : [];
    const expression = context.callRuntime(
      addModuleInstance,
      nodeContext.moduleInstance,
      b.literal(call.name),
      emitModuleIndex(nodeContext, child),
      ...expansionArguments,
    );
    return { expression, staticType: INSTANCE_TYPE };
  });
  child.hasNoInstances = instances!.constant !== undefined;
  storeNodeValue(nodeContext, call, instances!);
}

/**
 * Lowers the call's argument for a variable. `caller` resolves names in the caller but emits into `child`'s function.
 */
export function lowerCallArgument(
  caller: NodeContext,
  child: NodeContext,
  { name }: InputVariable,
): Operand | undefined {
  const { moduleInstance, symbols } = child;
  const { call } = symbols.config.caller!;
  const argument = call.arguments.get(name);
  if (!argument) return undefined;
  const value = symbols.eachValueType && {
    expression: b.member(moduleInstance, "value"),
    staticType: symbols.eachValueType,
  };
  const instanceContext = { context: caller.context, key: b.member(moduleInstance, "key"), value };
  return lowerValue(
    argument.value,
    getInstanceKeyKind(call.expansion) ? bindInstanceSymbols(instanceContext) : caller.context,
    "exactType",
    name,
  );
}

function emitOutputsObject(context: Context, child: ModuleSymbols, instance: b.JsExpression): Operand {
  const outputs: Record<string, Operand> = {};
  for (const output of child.config.module.outputs.values()) {
    setOwnProperty(outputs, output.name, readSlot(context.unit, instance, child.getSlot(output)));
  }
  return createStructure(context, outputs);
}

/** Returns the outputs of `instance`, or null if the call is disabled. */
function emitEnabledOutputs(context: Context, child: ModuleSymbols, instance: Operand): Operand {
  const body = context.createLoopBody();
  const childInstance = b.variable("childInstance");
  const outputs = emitOutputsObject(body, child, childInstance);
  body.emit(b.returnStatement(emitBoxedValue(body, outputs)));
  const call = b.call(b.functionExpression([childInstance], body.statements), instance.expression);
  return {
    expression: context.declare("outputs", b.logical(instance.expression, "&&", call)),
    staticType: createBoxedUnion([outputs.staticType, NULL]),
  };
}

/** Lowers `module.NAME` as a whole: an object of the outputs, or a tuple or object with one of those per instance. */
export function lowerModuleValue(nodeContext: NodeContext, call: ModuleCall, child: ModuleSymbols): void {
  const { context, symbols, moduleInstance } = nodeContext;
  const instances = readSlot(context.unit, moduleInstance, symbols.getSlot(call));
  let callValue: Operand;
  if (child.hasNoInstances) callValue = instances;
  else if (!call.expansion) callValue = emitOutputsObject(context, child, instances.expression);
  else if (call.expansion.kind === "enabled") callValue = emitEnabledOutputs(context, child, instances);
  else {
    const isCounted = call.expansion.kind === "count";
    const collection = context.declare("instances", isCounted ? b.array([]) : b.object([]));
    const options = {
      span: call.span,
      isOrdered: false,
      cost: 1 + child.config.module.outputs.size,
      valueHint: "childInstance",
    };
    emitLoop(context, instances, options, ({ context: loopContext, key, value }) => {
      const { expression, staticType } = emitOutputsObject(loopContext, child, value.expression);
      loopContext.emit(
        b.expressionStatement(
          isCounted
            ? b.methodCall(collection, "push", expression)
            : loopContext.callRuntime(setOwnProperty, collection, key.expression, expression),
        ),
      );
      callValue = {
        expression: collection,
        staticType: createCollectionType(isCounted ? "array" : "record", staticType),
      };
    });
  }
  child.callValueSlot = storeInSlot(nodeContext, `${call.address}_outputs`, callValue!);
}
