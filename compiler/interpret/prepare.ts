// The part of interpreting a module that does not depend on its input, so that many runs can share it.
import { withSavedState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import { addDialectFunctions } from "../config/dialect-functions.js";
import { getSourceFiles } from "../config/graph.js";
import type { GraphNode, ModuleConfigNode } from "../config/index.js";
import { createCompileBudget } from "../evaluate/budget.js";
import type { FunctionResources } from "../evaluate/functions.js";
import { addModuleFunctions } from "../evaluate/module-functions.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { ValidationPass } from "../validate/modules.js";

/** A module tree that is loaded, ordered and validated. Running it does not change it. */
export interface PreparedModule {
  readonly root: ModuleConfigNode;
  readonly order: readonly GraphNode[];
  /** The decoded types and defaults of the variables and outputs. */
  readonly declarations: Pick<ValidationPass, "getVariable" | "getOutputType">;
  readonly functionResources: FunctionResources;
  readonly externalResources: ExternalResources;
  /** The total length of the source files, which adds to the budget of a run. */
  readonly sourceLength: number;
}

/** Runs the validation pass over `order`, the sorted nodes of `root`, and throws all of its errors. */
export function prepareModule(
  root: ModuleConfigNode,
  order: readonly GraphNode[],
  { builtIns: registry, limits }: { readonly builtIns: FunctionRegistry; readonly limits: Limits },
  externalResources: ExternalResources,
): PreparedModule {
  const { hostFunctions, files } = externalResources;
  const builtIns = addModuleFunctions(addDialectFunctions(registry, root.tree.dialect), hostFunctions.keys());
  const validationPass = new ValidationPass({ ...createCompileBudget(limits), builtIns }, externalResources);
  withSavedState(() => validationPass.validateNodes(order));
  return {
    root,
    order,
    declarations: validationPass,
    functionResources: { builtIns, limits, hostFunctions, fileReader: files?.fileReader },
    externalResources,
    sourceLength: getSourceFiles(root)
      .values()
      .reduce((sum, { text }) => sum + text.length, 0),
  };
}
