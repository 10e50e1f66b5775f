// Loads the module tree: the root module and, recursively, the modules that it calls.
import { createLimitError } from "../../runtime/support/budget.js";
import type { HclError } from "../../runtime/support/error.js";
import { defaultLimits, type Limits } from "../../runtime/support/limit-options.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import type { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import { createMissingArgumentError, createUnsupportedArgumentError } from "../diagnostics/messages/declarations.js";
import * as messages from "../diagnostics/messages/files.js";
import { getLocation } from "../diagnostics/source-file.js";
import { resolveLinks, toRelativePath, type FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import type { ProviderRegistry, ProviderSchemasOption } from "../schema/providers/registry.js";
import { listModuleNodes } from "./addresses.js";
import { evaluateConstantArgument } from "./constants.js";
import { getDeclaredDialect } from "./dialect.js";
import { findImportErrors } from "./imports.js";
import { getDataDirectory, readManifest, type InstalledModule } from "./installed.js";
import type { Dialect, Module, ModuleCall, ModuleConfigNode } from "./model.js";
import { isSameSource, parseModuleSource } from "./module-source.js";
import { listConfigurationFiles, loadModule } from "./module.js";
import { isConfigured } from "./provider-configs.js";
import { findProviderErrors } from "./provider-references.js";
import { createProviderRegistry } from "./providers.js";
import { createStaticInstanceSet, findMoveErrors, findRemovalErrors } from "./refactoring.js";
import { resolveReferences } from "./resolve.js";
import { requireString, type Evaluator } from "./settings.js";
import { parseConstraints, parseVersion, satisfiesConstraint } from "./versions.js";

export interface LoadOptions {
  readonly limits?: Limits;
  /** By default, the lock file decides, and otherwise whether a module has a `.tofu` file. */
  readonly dialect?: Dialect;
  /** Evaluates a load-time argument that is not a literal, such as `source = "./${var.flavor}"` or `nullable = !true`. */
  readonly evaluate?: Evaluator;
  /** Values for the root module's const variables, where known at compile time. */
  readonly variables?: Readonly<Record<string, unknown>>;
  /** Must be the same in all loads that share the module cache of a `FileSystem`. */
  readonly providerSchemas?: ProviderSchemasOption;
}

/** The arguments of a `module` block that locate the module. */
export type ModuleLocator = Pick<ModuleCall, "source" | "version">;

const LOCAL_SOURCE = /^\.\.?[/\\]/;

/** Each call path gets a copy of the module's graph, so a large module counts several times against `limits.instances`. */
const DECLARATIONS_PER_INSTANCE = 4;

function getInstanceWeight({ variables, locals, outputs, resources, checks }: Module): number {
  return 1 + (variables.size + locals.size + outputs.size + resources.size + checks.size) / DECLARATIONS_PER_INSTANCE;
}

function* findCallErrors(call: ModuleCall, { variables }: Module): Generator<HclError> {
  for (const [name, argument] of call.arguments) {
    if (!variables.has(name)) yield createUnsupportedArgumentError(argument, name, variables.keys());
  }
  for (const [name, variable] of variables) {
    if (!variable.default && !call.arguments.has(name)) yield createMissingArgumentError(call.span, name);
  }
}

/** Throws if `child` is recursive or too deep, or contains a block that its callers do not allow. */
function checkAncestry(child: ModuleConfigNode, limits: Limits): void {
  const { providerConfigs } = child.module;
  const firstProvider = providerConfigs.values().find(isConfigured)?.span;
  let depth = 0;
  for (let caller = child.caller; caller; caller = caller.scope.caller) {
    const { call, scope } = caller;
    if (scope.module === child.module)
      throw messages.createRecursiveModuleError(child.caller!.call.source, child.directory);
    if (++depth > limits.sourceDepth)
      throw createLimitError("sourceDepth", limits, getLocation(child.caller!.call.span));
    if (firstProvider && (call.expansion || call.dependsOn.length > 0)) {
      throw messages.createProviderInExpandedModuleError(call.span, firstProvider.file.filename);
    }
  }
}

class ModuleTreeLoader {
  readonly #modules: Map<string, Module>;
  readonly #providers: ProviderRegistry;
  readonly #declaredDialect: Dialect | undefined;
  #manifest: Map<string, InstalledModule> | undefined;
  #instanceWeight = 0;
  /** The module directories and calls that had an error. They are skipped when another path of calls reaches them. */
  readonly #failedDirectories = new Set<string>();
  readonly #failedCalls = new Set<ModuleCall>();

  constructor(
    readonly fileSystem: FileSystem,
    readonly rootDirectory: string,
    readonly options: LoadOptions & { readonly limits: Limits },
    modules = new Map<string, Module>(),
  ) {
    this.#modules = (fileSystem.modules as Map<string, Module> | undefined) ?? modules;
    this.#declaredDialect = getDeclaredDialect(fileSystem, rootDirectory, options.dialect);
    this.#providers = createProviderRegistry(fileSystem, rootDirectory, options.providerSchemas, options.limits);
  }

  listFiles(directory: string): string[] {
    return listConfigurationFiles(this.fileSystem, directory, this.#declaredDialect);
  }

  createRootNode(module: Module, directory: string, path: string): ModuleConfigNode {
    const tree = { dialect: this.#declaredDialect ?? (module.hasOpenTofuFile ? "opentofu" : "terraform") };
    return { module, tree, prefix: "", directory, path, caller: undefined, children: new Map(), constants: new Map() };
  }

  /** Returns the cached module at `path`, a directory or a single file. Calls `listFiles` only on a cache miss. */
  getOrLoadModule(path: string, listFiles: () => string[]): Module {
    const { limits, evaluate } = this.options;
    if (!this.#modules.has(path))
      this.#modules.set(path, loadModule(this.fileSystem, listFiles(), this.#providers, limits, evaluate));
    return this.#modules.get(path)!;
  }

  /** Loads the descendants of `scope`. `keyPrefix` is its key in the manifest, with a trailing dot. */
  addChildren(scope: ModuleConfigNode, keyPrefix: string, diagnostics: DiagnosticList): void {
    const { limits } = this.options;
    for (const call of scope.module.calls.values()) {
      if (this.#failedCalls.has(call)) continue;
      const child = diagnostics.recover(() => this.#loadChild(call, scope, keyPrefix + call.name));
      if (!child) {
        this.#failedCalls.add(call);
        continue;
      }
      for (const error of findCallErrors(call, child.module)) {
        diagnostics.add(error);
        this.#failedCalls.add(call);
      }
      if ((this.#instanceWeight += getInstanceWeight(child.module)) > limits.instances)
        throw createLimitError("instances", limits, getLocation(call.span));
      (scope.children as Map<string, ModuleConfigNode>).set(call.name, child);
      this.addChildren(child, `${keyPrefix}${call.name}.`, diagnostics);
    }
  }

  /** Returns undefined if the errors of the called module have already been thrown. */
  #loadChild(call: ModuleCall, scope: ModuleConfigNode, key: string): ModuleConfigNode | undefined {
    const path = this.resolveSource(call, scope, key);
    const directory = joinPaths(this.rootDirectory, path);
    if (this.#failedDirectories.has(directory)) return undefined;
    // The entry remains if loading throws.
    this.#failedDirectories.add(directory);
    const module = this.getOrLoadModule(directory, () => this.listFiles(directory));
    if (module.hasOpenTofuFile) scope.tree.dialect = "opentofu";
    this.#failedDirectories.delete(directory);
    const prefix = `${scope.prefix}${call.address}.`;
    const caller = { scope, call };
    const child = {
      module,
      tree: scope.tree,
      prefix,
      directory,
      path,
      caller,
      children: new Map(),
      constants: new Map(),
    };
    checkAncestry(child, this.options.limits);
    return child;
  }

  /** Returns the called module's directory, relative to the root module's. Symbolic links in a local source are resolved. */
  resolveSource(call: ModuleLocator, scope: ModuleConfigNode, key: string): string {
    const source = requireString(
      evaluateConstantArgument(call.source, scope, "source", this.options),
      call.source,
      "source",
    );
    const constraint = call.version ? evaluateConstantArgument(call.version, scope, "version", this.options) : null;
    const { fileSystem, rootDirectory } = this;
    const isDirectory = (path: string): boolean => fileSystem.kind(joinPaths(rootDirectory, path)) === "directory";
    if (LOCAL_SOURCE.test(source)) {
      if (constraint !== null) throw messages.createVersionWithoutRegistryError(call.source, source);
      const path = joinPaths(scope.path, source);
      if (!isDirectory(path)) throw messages.createUnreadableModuleError(call.source, joinPaths(rootDirectory, path));
      return resolveLinks(fileSystem, rootDirectory, path);
    }

    const address = parseModuleSource(source);
    if (constraint !== null && !address?.isRegistry)
      throw messages.createVersionWithoutRegistryError(call.source, source);
    if (!address) throw messages.createInvalidSourceError(call.source, source);
    const constraints =
      constraint === null ? [] : parseConstraints(requireString(constraint, call.version!, "version"));
    if (!constraints) throw messages.createInvalidVersionError(call.version!, String(constraint));

    const installed = (this.#manifest ??= readManifest(fileSystem, rootDirectory, call.source)).get(key);
    const path = installed && toRelativePath(fileSystem, rootDirectory, installed.Dir);
    if (!path || !isDirectory(path))
      throw messages.createModuleNotInstalledError(
        call.source,
        source,
        joinPaths(getDataDirectory(fileSystem, rootDirectory), "modules"),
      );
    if (!isSameSource(source, installed.Source)) throw messages.createSourceChangedError(call.source);
    const version = parseVersion(installed.Version ?? "");
    if (!constraints.every((required) => version && satisfiesConstraint(version, required)))
      throw messages.createVersionChangedError(call.version!, installed.Version);
    return path;
  }
}

function loadRoot(
  fileSystem: FileSystem,
  source: string,
  options: LoadOptions,
): { loader: ModuleTreeLoader; module: Module } {
  const path = joinPaths(source);
  const kind = fileSystem.kind(path);
  if (!kind) throw messages.createMissingSourceError(path);
  const directory = kind === "file" ? joinPaths(path, "..") : path;
  const loader = new ModuleTreeLoader(fileSystem, directory, { ...options, limits: options.limits ?? defaultLimits });
  const files = kind === "file" ? [path] : loader.listFiles(path);
  if (files.length === 0) throw messages.createNoConfigurationError(path);
  return { loader, module: loader.getOrLoadModule(path, () => files) };
}

/** Throws the errors that need the whole tree. In a test, `hasExternalProviders` is set: its file declares providers. */
function checkTree(root: ModuleConfigNode, hasExternalProviders: boolean): void {
  const instances = createStaticInstanceSet(root);
  const isTerraform = root.tree.dialect === "terraform";
  collectErrors((diagnostics) => {
    for (const scope of listModuleNodes(root)) {
      const errors = [
        ...(isTerraform ? scope.module.dialectErrors : []),
        ...(hasExternalProviders ? [] : findProviderErrors(scope)),
        ...findRemovalErrors(scope),
        ...findMoveErrors(scope, instances),
      ];
      for (const error of errors.length > 0 ? errors : findImportErrors(scope)) diagnostics.add(error);
      for (const { expression, expansion } of scope.module.actionExpressions)
        diagnostics.recover(() => resolveReferences(expression, { scope, expansion }));
    }
  });
}

/** Loads only the root module. Loading its children may require values for the const variables that it declares. */
export function loadRootModule(fileSystem: FileSystem, source: string, options: LoadOptions): Module {
  return loadRoot(fileSystem, source, options).module;
}

/** Loads the module at `source`, a directory or a single file, and all its descendants. */
export function loadConfiguration(fileSystem: FileSystem, source = ".", options: LoadOptions = {}): ModuleConfigNode {
  const { loader, module } = loadRoot(fileSystem, source, options);
  const root = loader.createRootNode(module, loader.rootDirectory, ".");
  collectErrors((diagnostics) => {
    for (const { ephemeral, span } of module.outputs.values())
      if (ephemeral) diagnostics.add(messages.createEphemeralRootOutputError(span));
    loader.addChildren(root, "", diagnostics);
  });
  checkTree(root, false);
  return root;
}

/** Loads the root modules of one test suite, which share their modules. Each may be empty or have ephemeral outputs. */
export class TestModuleLoader {
  readonly #modules = new Map<string, Module>();

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly directory: string,
    private readonly options: LoadOptions & { readonly limits: Limits },
  ) {}

  /**
   * Returns the module under test, or the one that `locator` names, without its descendants. `key` is its key in the
   * manifest of installed modules.
   */
  loadRoot(locator?: ModuleLocator, key = ""): ModuleConfigNode {
    const loader = new ModuleTreeLoader(this.fileSystem, this.directory, this.options, this.#modules);
    const path = locator ? loader.resolveSource(locator, this.loadRoot(), key) : ".";
    const directory = joinPaths(this.directory, path);
    const module = loader.getOrLoadModule(directory, () => loader.listFiles(directory));
    return loader.createRootNode(module, directory, path);
  }

  /** Adds the descendants to a result of `loadRoot`. `variables` has the values of its const variables. */
  addChildren(root: ModuleConfigNode, key: string, variables: LoadOptions["variables"]): void {
    const loader = new ModuleTreeLoader(this.fileSystem, this.directory, { ...this.options, variables }, this.#modules);
    collectErrors((diagnostics) => loader.addChildren(root, key && `${key}.`, diagnostics));
    checkTree(root, true);
  }
}
