// Parses and decodes the files of one module.
import type { Limits } from "../../runtime/support/limit-options.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import type { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import { createMissingAssertionError } from "../diagnostics/messages/declarations.js";
import type { FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import { parseJsonBody } from "../schema/json-body.js";
import type { ProviderRegistry } from "../schema/providers/registry.js";
import type { Block, Body } from "../syntax/ast.js";
import { parseBody } from "../syntax/index.js";
import { decodeSource } from "../syntax/source-encoding.js";
import { checkActionTriggers, listActionExpressions } from "./action-triggers.js";
import { createDeclaration, DeclarationTable } from "./declarations.js";
import { createJsonFileSchema, readJsonRequirements } from "./json-resources.js";
import { moduleCallSchema } from "./language.js";
import type {
  ActionExpression,
  Check,
  Declaration,
  Dialect,
  InputVariable,
  Local,
  Module,
  ModuleCall,
  Output,
  ProviderConfig,
  Resource,
} from "./model.js";
import { decodeOutput, decodeVariable } from "./named-values.js";
import { decodeProviderConfig, decodeProviderKey } from "./provider-configs.js";
import { getRequirements, ModuleProviders } from "./providers.js";
import { decodeProviderKeys, decodeProviderMap, decodeResource } from "./resources.js";
import { guardSchemalessOperations } from "./schemaless-operations.js";
import {
  decodeCheckRules,
  decodeDependsOn,
  decodeExpansion,
  getArgument,
  getBlocks,
  getNonMetaArguments,
  type Evaluator,
} from "./settings.js";

const CONFIGURATION_FILE = /^[^.].*\.(tf|tofu)(\.json)?$/s;
const OPENTOFU_EXTENSION = /\.tofu(?=(\.json)?$)/;
const OVERRIDE_FILE = /(^|[/_])override\.(tf|tofu)(\.json)?$/;

/**
 * Returns the sorted paths of the configuration files in `directory`, without hidden files and editor backups. Unless
 * `dialect` is Terraform's, which ignores it, `x.tofu` replaces `x.tf`.
 */
export function listConfigurationFiles(fileSystem: FileSystem, directory: string, dialect?: Dialect): string[] {
  const names = fileSystem.list(directory).filter((name) => CONFIGURATION_FILE.test(name));
  const paths = names
    .sort()
    .map((name) => joinPaths(directory, name))
    .filter((path) => fileSystem.kind(path) === "file");
  const openTofuPaths = paths.filter((path) => OPENTOFU_EXTENSION.test(path));
  const ignoredPaths = new Set(
    dialect === "terraform" ? openTofuPaths : openTofuPaths.map((path) => path.replace(OPENTOFU_EXTENSION, ".tf")),
  );
  return paths.filter((path) => !ignoredPaths.has(path));
}

/** Adds the file's `required_providers` to `providers`. Call the result once those of all files have been added. */
function readFile(fileSystem: FileSystem, path: string, providers: ModuleProviders, limits: Limits): () => Body {
  const file = decodeSource(fileSystem.read(path), path, limits);
  if (path.endsWith(".json")) {
    providers.addRequirements(readJsonRequirements(file, limits));
    return () => parseJsonBody(file, createJsonFileSchema(providers), limits);
  }
  const body = parseBody(file, limits);
  providers.addRequirements(getRequirements(body));
  return () => body;
}

function decodeCall(block: Block, declaration: Declaration): ModuleCall {
  return {
    ...declaration,
    source: getArgument(block, "source")!,
    version: getArgument(block, "version"),
    expansion: decodeExpansion(block),
    arguments: new Map(getNonMetaArguments(block, moduleCallSchema).map((argument) => [argument.name, argument])),
    providers: decodeProviderMap(getArgument(block, "providers")),
    providerKeys: decodeProviderKeys(getArgument(block, "providers")),
    dependsOn: decodeDependsOn(block),
  };
}

function decodeCheck(
  block: Block,
  declaration: Declaration,
  providers: ModuleProviders,
  evaluate: Evaluator | undefined,
): Check {
  const assertions = decodeCheckRules(block, "assert");
  if (assertions.length === 0) throw createMissingAssertionError(declaration.span);
  const data = getBlocks(block, "data").at(0);
  return {
    ...declaration,
    assertions,
    data: data && decodeResource(data, createDeclaration(data), providers, evaluate, declaration.name),
  };
}

/** Loads the module that consists of the files at `paths`. Throws the errors of all its files and declarations. */
export function loadModule(
  fileSystem: FileSystem,
  paths: readonly string[],
  registry: ProviderRegistry,
  limits: Limits,
  evaluate?: Evaluator,
): Module {
  return collectErrors((diagnostics) => {
    const declarations = new DeclarationTable(evaluate);
    const providers = new ModuleProviders(registry);
    const orderedPaths = paths.toSorted((a, b) => Number(OVERRIDE_FILE.test(a)) - Number(OVERRIDE_FILE.test(b)));
    const parsers = orderedPaths.map((path) =>
      diagnostics.recover(() => readFile(fileSystem, path, providers, limits)),
    );
    for (const [index, parse] of parsers.entries()) {
      const isOverride = OVERRIDE_FILE.test(orderedPaths[index]);
      const file = parse && diagnostics.recover(parse);
      if (file) diagnostics.recover(() => declarations.addFile(file, isOverride));
      else declarations.isIncomplete ||= !isOverride;
    }
    const hasOpenTofuFile = paths.some((path) => OPENTOFU_EXTENSION.test(path));
    const module = { ...decodeModule(declarations, providers, evaluate, diagnostics), hasOpenTofuFile };
    guardSchemalessOperations(module);
    return module;
  });
}

/** Omits each declaration that has an error, and records the error in `diagnostics`. */
function decodeModule(
  declarations: DeclarationTable,
  providers: ModuleProviders,
  evaluate: Evaluator | undefined,
  diagnostics: DiagnosticList,
): Omit<Module, "hasOpenTofuFile"> {
  const locals = new Map<string, Local>();
  for (const [name, span] of declarations.locals)
    locals.set(name, { name, address: `local.${name}`, span, value: span.value });

  const variables = new Map<string, InputVariable>();
  const outputs = new Map<string, Output>();
  const resources = new Map<string, Resource>();
  const checks = new Map<string, Check>();
  const calls = new Map<string, ModuleCall>();
  const providerConfigs = new Map<string, ProviderConfig>();
  function addBlock(block: Block): void {
    if (block.type === "provider")
      return void providerConfigs.set(
        decodeProviderKey(block, evaluate),
        decodeProviderConfig(block, providers, evaluate),
      );
    const declaration = createDeclaration(block);
    const { name, address } = declaration;
    if (block.type === "variable") variables.set(name, decodeVariable(block, declaration, evaluate));
    else if (block.type === "output") outputs.set(name, decodeOutput(block, declaration, evaluate));
    else if (block.type === "module") calls.set(name, decodeCall(block, declaration));
    else if (block.type === "check") {
      const check = decodeCheck(block, declaration, providers, evaluate);
      checks.set(name, check);
      if (check.data) resources.set(check.data.address, check.data);
    } else if (block.type !== "action") resources.set(address, decodeResource(block, declaration, providers, evaluate));
  }
  const actionExpressions: ActionExpression[] = [];
  const blocks = declarations.getMergedBlocks();
  const actions = new Set(
    blocks.filter(({ type }) => type === "action").map((block) => createDeclaration(block).address),
  );
  for (const block of blocks) {
    diagnostics.recover(() => {
      addBlock(block);
      for (const expression of listActionExpressions(block)) actionExpressions.push(expression);
    });
    if (block.type === "resource" && !declarations.isIncomplete)
      diagnostics.recover(() => checkActionTriggers(block, actions));
  }
  const { moves, removals, imports, dialectErrors } = declarations;
  const requiredProviders = providers.requirements;
  return {
    variables,
    locals,
    outputs,
    resources,
    checks,
    calls,
    moves,
    removals,
    imports,
    dialectErrors,
    actionExpressions,
    providerConfigs,
    requiredProviders,
  };
}
