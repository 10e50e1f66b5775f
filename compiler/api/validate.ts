// Checks a module as `terraform validate` does: with every input variable unknown.
import type { HclError } from "../../runtime/support/error.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { addDialectFunctions } from "../config/dialect-functions.js";
import { loadConfiguration, sortByDependencies, type FileSystem, type GraphNode } from "../config/index.js";
import { sortDespiteInvalidReferences } from "../config/order.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { addModuleFunctions } from "../evaluate/module-functions.js";
import { createFileResources } from "../frontends/file-resources.js";
import { runWithErrorChecks } from "../frontends/independent-errors.js";
import { createLoadOptions, type ModuleOptions } from "../frontends/module.js";
import { findCompileWarnings } from "../frontends/schema-warnings.js";
import { resolveLimits } from "../options/options.js";
import { CompleteValidationPass } from "../validate/complete-pass.js";

/** Returns the warnings of the module at `source`. Throws all of its errors, in source order. */
export function validateModule(fileSystem: FileSystem, source: string, options: ModuleOptions): HclError[] {
  const limits = resolveLimits(options);
  const loadOptions = createLoadOptions({ ...options, builtIns: ALL_FUNCTIONS }, options.constants);
  const root = loadConfiguration(fileSystem, source, loadOptions);
  const externalResources = createFileResources({ ...options, inProcess: true }, fileSystem, root.directory);
  const dialectFunctions = addDialectFunctions(ALL_FUNCTIONS, root.tree.dialect);
  const builtIns = addModuleFunctions(dialectFunctions, externalResources.hostFunctions.keys());
  const validateNodes = (order: readonly GraphNode[]): void =>
    new CompleteValidationPass({ ...createCompileBudget(limits), builtIns }, externalResources).validateNodes(order);

  // An invalid reference does not hide the errors of the other declarations.
  const order = collectErrors(() =>
    runWithErrorChecks(
      () => sortByDependencies(root, { limits }),
      [() => validateNodes(sortDespiteInvalidReferences(root, limits))],
    ),
  );
  validateNodes(order);
  return findCompileWarnings(order, limits);
}
