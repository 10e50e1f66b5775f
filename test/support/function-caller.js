import { invokeFunction } from "../../dist/runtime/functions/core/invoke.js";
import { resetEvaluationState } from "../../dist/runtime/support/evaluation-state.js";

/** Returns a function that invokes a built-in of `groups` by name, with a fresh evaluation budget. */
export function createFunctionCaller(...groups) {
  const functions = Object.assign({}, ...groups);
  return (name, ...args) => {
    resetEvaluationState();
    return invokeFunction(functions[name], args);
  };
}
