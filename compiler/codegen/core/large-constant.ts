// The large constants of a module are not folded further, since each local could multiply their size. Their values are
// still tracked, so that a path or a template inside one is known at compile time.
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import type { Value } from "../../../runtime/values/model.js";
import type { Context } from "./context.js";
import { createConstant, type Operand } from "./operand.js";
import { isSmallConstant, tryEvaluateAtCompileTime } from "./operation.js";

/** Keyed by identity, so that a derived operand does not inherit the value. */
const largeValues = new WeakMap<Operand, Value>();

export function withLargeValue(operand: Operand, value: Value | undefined): Operand {
  if (value !== undefined) largeValues.set(operand, value);
  return operand;
}

/** Returns the value of `operand` if it is known at compile time, whatever its size. */
export function getStaticValue(operand: Operand): Value | undefined {
  return operand.constant === undefined ? largeValues.get(operand) : operand.constant;
}

/**
 * Lowers an element or attribute of `parent`. Returns a constant if `parent` is a large constant and `selectChild`
 * finds a short string in it, and otherwise the result of `lowerChild`.
 */
export function lowerLargeConstantChild(
  context: Context,
  parent: Operand,
  selectChild: (container: Value) => Value | EvaluationFailure,
  lowerChild: () => Operand,
): Operand {
  const container = largeValues.get(parent);
  const child = container === undefined ? undefined : tryEvaluateAtCompileTime(context, () => selectChild(container));
  if (typeof child === "string" && isSmallConstant(child)) return createConstant(context.unit, child);
  return withLargeValue(lowerChild(), child instanceof EvaluationFailure ? undefined : child);
}
