// Compiles a Terraform module: loads it, orders its graph, folds its file reads and lowers it.
import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { Value } from "../../runtime/values/model.js";
import { lowerUnit, recordSourceLength } from "../codegen/core/entry-point.js";
import type { ModuleProgram } from "../codegen/modules/model.js";
import { lowerModule } from "../codegen/modules/program.js";
import type { Compiled } from "../codegen/programs.js";
import { addDialectFunctions } from "../config/dialect-functions.js";
import {
  createMemoryFileSystem,
  loadConfiguration,
  sortByDependencies,
  type Dialect,
  type Evaluator,
  type Files,
  type FileSystem,
  type LoadOptions,
} from "../config/index.js";
import { declareSource } from "../dts/source.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { foldConstant } from "../evaluate/fold-constant.js";
import { addModuleFunctions } from "../evaluate/module-functions.js";
import { emitModule } from "../js/module.js";
import { makeDefinitionsPure } from "../js/pure-definitions.js";
import { CompilationUnit } from "../js/unit.js";
import { resolveLimits, type CommonOptions, type FileOptions } from "../options/options.js";
import type { ProviderSchemasOption } from "../schema/providers/registry.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { ValidationPass } from "../validate/modules.js";
import { defineDescriptionExports } from "./description-exports.js";
import { createFileResources } from "./file-resources.js";
import { foldModuleFileReads, hasFileReads } from "./folding/module.js";
import { findRequirementWarnings } from "./requirements.js";
import { getModuleSpans } from "./retained-spans.js";
import { findCompileWarnings } from "./schema-warnings.js";

export type * from "../codegen/modules/model.js";

export interface ModuleOptions extends CommonOptions, FileOptions {
  /** Addresses such as `output.x`. Only these and their dependencies are compiled. */
  readonly targets?: readonly string[];
  /** Values for the `const` variables that the `source` or `version` of a module call uses. */
  readonly constants?: Readonly<Record<string, unknown>>;
  /** Provider schemas, which take precedence over the bundled ones. */
  readonly providerSchemas?: ProviderSchemasOption;
  /** By default, the registry in the lock file decides, and otherwise whether a module has a `.tofu` file. */
  readonly dialect?: Dialect;
}

/**
 * Resets the evaluation state, and returns the options of `loadConfiguration`. `variables` has the values of the
 * `const` variables of the root module.
 */
export function createLoadOptions(
  options: ModuleOptions & { builtIns: FunctionRegistry },
  variables?: object,
): LoadOptions {
  const limits = resolveLimits(options);
  resetEvaluationState(limits);
  const evaluate: Evaluator = (node, scope) =>
    foldConstant(
      node,
      createCompileBudget(limits),
      scope && { values: scope as Record<string, Value>, builtIns: options.builtIns },
    );
  return {
    limits,
    evaluate,
    providerSchemas: options.providerSchemas,
    dialect: options.dialect,
    variables: variables as Record<string, unknown>,
  };
}

/** Lowers the module at `source`, which is a directory or a single file. */
export function createModuleProgram(
  registry: FunctionRegistry,
  fileSystem: FileSystem,
  source: string,
  options: ModuleOptions,
): ModuleProgram {
  const limits = resolveLimits(options);
  const root = loadConfiguration(
    fileSystem,
    source,
    createLoadOptions({ ...options, builtIns: registry }, options.constants),
  );
  const builtIns = addModuleFunctions(
    addDialectFunctions(registry, root.tree.dialect),
    Object.keys(options.functions ?? {}),
  );
  const order = sortByDependencies(root, { targets: options.targets, limits });
  const externalResources = createFileResources(options, fileSystem, root.directory);
  const isFolded = !externalResources.inProcess && hasFileReads(builtIns, order);
  // Validation treats variables and module outputs as unknown, so it must precede the folding of their values.
  if (isFolded)
    new ValidationPass(new CompilationUnit(limits, false, builtIns), externalResources).validateNodes(order);
  const { nodes, readLength } = isFolded
    ? foldModuleFileReads(builtIns, order, externalResources, limits, options.targets)
    : { nodes: order, readLength: 0 };
  const stepOptions = { externalResources, isValidated: isFolded };
  const program = lowerUnit({ limits, builtIns, trustInput: options.trustInput }, (unit) => {
    recordSourceLength(unit, "<folded files>", readLength);
    return lowerModule(unit, root, nodes, stepOptions);
  });
  makeDefinitionsPure(program.unit);
  const warnings = [...findCompileWarnings(order, limits), ...findRequirementWarnings(order, externalResources)];
  return {
    ...program,
    exports: new Map([...program.exports, ...defineDescriptionExports(program, root.module)]),
    ...(warnings.length > 0 && { warnings }),
    getRetainedSpans: () => getModuleSpans(nodes, limits),
  };
}

export function compileModule(builtIns: FunctionRegistry, files: Files, options: ModuleOptions = {}): Compiled {
  const program = createModuleProgram(builtIns, createMemoryFileSystem(files), ".", options);
  const { warnings } = program;
  return {
    ...emitModule(program),
    declaration: declareSource({ ...program, kind: "module" }),
    ...(warnings && { warnings }),
  };
}
