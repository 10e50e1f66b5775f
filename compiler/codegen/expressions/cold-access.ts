// Lowers element access in cold code to one call, in place of the inline checks for null and for a missing element.
import { readListElement, readMapElement } from "../../../runtime/operations/element-reads.js";
import type { Context } from "../core/context.js";
import type { ErrorLocation } from "../core/failure-handler.js";
import type { Operand } from "../core/operand.js";

/** Lowers `target[key]`. Returns undefined if the code is hot, or if an operand needs validation or conversion. */
export function lowerColdElementAccess(
  context: Context,
  target: Operand,
  key: Operand,
  isArrayIndex: boolean,
  hint: string,
  location: ErrorLocation,
): Operand | undefined {
  const { staticType } = target;
  if (!context.isCold || !("element" in staticType) || staticType.kind === "set") return undefined;
  const isSequence = staticType.kind === "list" || staticType.kind === "array";
  if (key.staticType.nullable || !(isSequence ? isArrayIndex : key.staticType.kind === "string")) return undefined;
  const call = context.callRuntime(isSequence ? readListElement : readMapElement, target.expression, key.expression);
  return { expression: context.emitFallibleCall(hint, call, location), staticType: staticType.element };
}
