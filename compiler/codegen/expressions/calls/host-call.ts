import { createUnavailableHostFunctionError } from "../../../diagnostics/messages/sources.js";
import type { Call } from "../../../syntax/ast.js";
import type { Context } from "../../core/context.js";
import type { HostBinding } from "../../core/external-resources.js";
import type { Operand } from "../../core/operand.js";
import { lowerArguments } from "./call.js";
import { lowerThrowingCall } from "./throwing-call.js";

/** Lowers a call of a function of the `functions` option. It is never folded, since it may have side effects. */
export function lowerHostCall(
  node: Call,
  context: Context,
  { definition, missingProperty, emitReference }: HostBinding,
): Operand {
  const operands = lowerArguments(node, context, definition);
  if (!missingProperty)
    return lowerThrowingCall(node, context, { definition, expression: emitReference(context.unit) }, operands);
  throw createUnavailableHostFunctionError(node, node.name, missingProperty);
}
