import type { HclFunction } from "../../runtime/functions/core/define.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import { defaultLimits } from "../../runtime/support/limit-options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { createTemplatestring } from "./template-functions.js";

/** Returns the `templatestring` with which generated code renders run-time text, with the host `functions`. */
export function createDynamicTemplatestring(
  builtIns: FunctionRegistry,
  isPlan: boolean,
  functions: readonly HclFunction[],
): HclFunction {
  return createTemplatestring({
    builtIns,
    isPlan,
    hostFunctions: new Map(functions.map((definition) => [definition.signature.name, { definition }])),
    // Generated code creates this function when it loads, but sets its limits in each call.
    get limits() {
      return { ...defaultLimits, ...evaluationState.limits };
    },
  });
}
