import * as b from "../../js/builders.js";
import { withoutNull } from "../../types/static-type.js";
import type { Context } from "./context.js";
import type { ErrorLocation } from "./failure-handler.js";
import { emitShallowValidation, getInputType, isUntrustedInput } from "./input.js";
import { getNameHint, type Operand } from "./operand.js";

/**
 * Emits a check that reports `failure` if `operand` is null. `operand` must be unboxed or shallowly validated input.
 */
export function emitNullCheck(
  context: Context,
  operand: Operand,
  failure: b.JsExpression,
  location: ErrorLocation,
): Operand {
  if (!operand.staticType.nullable) return operand;
  return context.getOrEmit(operand, "null check", () => {
    const temporary = context.storeInTemporary(operand, getNameHint(operand));
    context.emitFailureIf(b.isNull(temporary.expression), failure, location);
    return { ...temporary, staticType: withoutNull(temporary.staticType) };
  });
}

/** Shallowly validates `operand` if it is typed input, and reports `failure` if it is null. */
export function emitContainerCheck(
  context: Context,
  operand: Operand,
  failure: b.JsExpression,
  location: ErrorLocation,
): Operand {
  const skipsValidation = !isUntrustedInput(operand) || !operand.staticType.nullable;
  const isUnvalidated =
    !skipsValidation &&
    !context.block.getCachedOperand(operand, "shallow validation") &&
    getInputType(operand)?.kind !== "tuple";
  if (isUnvalidated && context.handler.throws) {
    // Null fails the validation guard too, so the null check moves to the slow path.
    const validated = emitShallowValidation(context, operand, context.createThrowExpression(failure, location));
    return context.getOrEmit(validated, "null check", () => ({
      ...validated,
      staticType: withoutNull(validated.staticType),
    }));
  }
  return context.storeInTemporary(
    emitNullCheck(context, skipsValidation ? operand : emitShallowValidation(context, operand), failure, location),
    getNameHint(operand),
  );
}
