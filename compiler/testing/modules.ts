// Loads and validates each root module once, for all runs of a suite.
import type { Value } from "../../runtime/values/model.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import { sortByDependencies, type ModuleConfigNode } from "../config/index.js";
import { TestModuleLoader } from "../config/load.js";
import { createFunctionResolver, type FunctionResolver } from "../evaluate/functions.js";
import { createFileResources } from "../frontends/file-resources.js";
import { prepareModule, type PreparedModule } from "../interpret/prepare.js";
import type { SuiteContext } from "./context.js";
import type { RunBlock } from "./model.js";
import { selectTargetedNodes } from "./targets.js";

export class TestModules {
  /** The module under test. */
  readonly root: ModuleConfigNode;
  /** Resolves the functions of the variables and mocks in test files. */
  readonly getFunction: FunctionResolver;
  readonly #loader: TestModuleLoader;
  readonly #externalResources: ExternalResources;
  /** By directory. */
  readonly #roots = new Map<string, ModuleConfigNode>();
  readonly #prepared = new Map<ModuleConfigNode, PreparedModule>();

  constructor(private readonly context: SuiteContext) {
    const { fileSystem, directory, options, limits, evaluate } = context;
    this.#loader = new TestModuleLoader(fileSystem, directory, { ...options, limits, evaluate });
    this.root = this.#completeRoot(this.#loader.loadRoot(), "");
    this.#externalResources = createFileResources({ ...options, inProcess: true }, fileSystem, directory);
    const { hostFunctions, files } = this.#externalResources;
    this.getFunction = createFunctionResolver({
      builtIns: ALL_FUNCTIONS,
      limits,
      hostFunctions,
      fileReader: files?.fileReader,
    });
  }

  get roots(): ModuleConfigNode[] {
    return [...this.#roots.values()];
  }

  /** Returns the module that `run` evaluates. `testPath` is the path of its file. */
  loadRunModule({ name, module }: RunBlock, testPath: string): ModuleConfigNode {
    if (!module) return this.root;
    // The key under which `terraform init` installs the module.
    const key = ["test", ...testPath.replace(/\.tftest\.hcl$/, "").split("/"), name].join(".");
    return this.#completeRoot(this.#loader.loadRoot(module, key), key);
  }

  /** Returns the validated graph of `root`, restricted to `targets` unless that is empty. Throws its errors. */
  prepare(root: ModuleConfigNode, targets: readonly string[]): PreparedModule {
    const { limits } = this.context;
    const module = this.#prepared.getOrInsertComputed(root, () =>
      prepareModule(
        root,
        sortByDependencies(root, { limits }),
        { builtIns: ALL_FUNCTIONS, limits },
        this.#externalResources,
      ),
    );
    return targets.length === 0 ? module : { ...module, order: selectTargetedNodes(module.order, targets) };
  }

  #completeRoot(root: ModuleConfigNode, key: string): ModuleConfigNode {
    return this.#roots.getOrInsertComputed(root.directory, () => {
      const constants: Record<string, Value> = Object.create(null);
      for (const variable of root.module.variables.values()) {
        const value = variable.const ? this.context.options.readVariable?.(variable.name, variable, "") : undefined;
        if (value !== undefined) constants[variable.name] = value;
      }
      this.#loader.addChildren(root, key, constants);
      return root;
    });
  }
}
