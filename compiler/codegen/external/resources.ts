// Creates the external resources of a program.

import { resetEvaluationState, withSavedState } from "../../../runtime/support/evaluation-state.js";
import { resolveLimits, type CommonOptions, type FileOptions } from "../../options/options.js";
import type { ExternalResources } from "../core/external-resources.js";
import { createHostBindings } from "./host-functions.js";

/** Returns the resources of a source that has no files. */
export function createExternalResources(options: CommonOptions & FileOptions): ExternalResources {
  const { functions = {}, inProcess = false } = options;
  const limits = resolveLimits(options);
  return withSavedState(() => {
    resetEvaluationState(limits);
    return { hostFunctions: createHostBindings(functions, limits, inProcess), cwd: ".", inProcess };
  });
}
