import { invokeFunction } from "../../dist/runtime/functions/core/invoke.js";
import { resetEvaluationState } from "../../dist/runtime/support/evaluation-state.js";

/** Calls a built-in through its signature, with a fresh evaluation state. */
export function callFunction(callee, ...args) {
  resetEvaluationState();
  return invokeFunction(callee, args);
}
