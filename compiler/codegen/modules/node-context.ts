import type { CheckRule, Declaration } from "../../config/index.js";
import * as b from "../../js/builders.js";
import type { Context } from "../core/context.js";
import type { Operand } from "../core/operand.js";
import { emitBoxedValue } from "../core/operation.js";
import { lowerValue } from "../expressions/expression.js";
import type { ModuleSymbols, Slot } from "./symbols.js";

/** The state for emitting the function of one graph node. */
export interface NodeContext {
  readonly symbols: ModuleSymbols;
  /** The function's parameter: the `ModuleInstance` that the node is evaluated for. */
  readonly moduleInstance: b.Identifier;
  readonly context: Context;
  /** Whether another node reads this one's value. */
  readonly isRead: boolean;
}

export function storeInSlot(
  { symbols, moduleInstance, context }: NodeContext,
  address: string,
  operand: Operand,
): Slot {
  const { slot, statement } = symbols.createSlot(context.unit, moduleInstance, address, operand);
  if (statement) context.emit(statement);
  return slot;
}

export function storeNodeValue(nodeContext: NodeContext, { address }: Declaration, operand: Operand): void {
  nodeContext.symbols.slots.set(address, storeInSlot(nodeContext, address, operand));
}

/**
 * Emits `check(firstArgument, condition, message, location)` for each rule, guarded by `condition !== true`. As in
 * Terraform, the message is evaluated even if the condition holds, so its errors are reported.
 */
export function lowerCheckRules(
  rules: readonly CheckRule[],
  context: Context,
  check: (...args: never[]) => void,
  firstArgument: b.JsExpression,
): void {
  for (const { condition, errorMessage } of rules) {
    const result = context.storeInTemporary(lowerValue(condition, context, "exactType", "condition"), "condition");
    const message = lowerValue(errorMessage, context, "exactType", "error_message");
    if (result.constant === true) continue;
    const location = context.unit.referenceLocation({ span: condition });
    const call = context.callRuntime(
      check,
      firstArgument,
      emitBoxedValue(context, result),
      emitBoxedValue(context, message),
      location,
    );
    context.emitIf(
      b.not(b.strictEquals(result.expression, b.literal(true))),
      b.expressionStatement(b.withLocation(condition, call)),
    );
  }
}
