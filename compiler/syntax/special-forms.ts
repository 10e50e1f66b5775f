// Calls whose arguments are not evaluated before the call, and which each phase therefore dispatches by itself.
import type { Call } from "./ast.js";
import { stripCoreNamespace } from "./traversal.js";

/** The special forms that catch the errors of their arguments. They have no signature. */
export const ERROR_HANDLING_FORMS = ["try", "can"] as const;

export type SpecialForm = (typeof ERROR_HANDLING_FORMS)[number] | "convert";

/** Whether the second argument of `call` is a type constraint instead of an expression. */
export const hasTypeArgument = (call: Call): boolean => stripCoreNamespace(call.name) === "convert";

/** A `convert` with the wrong arity is an ordinary call, which reports the error from its signature. */
export function getSpecialForm(call: Call): SpecialForm | undefined {
  if (hasTypeArgument(call)) return call.arguments.length === 2 && !call.expandsLast ? "convert" : undefined;
  const name = stripCoreNamespace(call.name);
  return ERROR_HANDLING_FORMS.find((form) => form === name);
}
