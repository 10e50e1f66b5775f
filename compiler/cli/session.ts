// Loads the module and the evaluation options for `plan`, `console` and `validate`.
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Value } from "../../runtime/values/model.js";
import type { PlanOptions } from "../api/plan.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { loadConfiguration, loadRootModule, type ModuleConfigNode } from "../config/index.js";
import { createLoadOptions } from "../frontends/module.js";
import type { DiskFileSystem } from "../node/disk.js";
import { readState } from "../node/state.js";
import { readWorkspace } from "../node/workspace.js";
import type { Arguments } from "./arguments.js";
import { readKnownFile } from "./known.js";
import { getDialectOption, loadHostFunctions, readProviderSchemas } from "./settings.js";
import { readModuleVariables } from "./variables.js";

export interface Session {
  readonly root: ModuleConfigNode;
  readonly options: PlanOptions & { readonly variables: Record<string, Value> };
}

/** Reads the options that every command with a module has. */
export async function readModuleOptions(
  args: Arguments,
  disk: DiskFileSystem,
  limits: Limits,
): Promise<Session["options"]> {
  const providerSchemas = readProviderSchemas(args);
  const dialect = getDialectOption(args);
  const loadOptions = createLoadOptions({ limits, providerSchemas, dialect, builtIns: ALL_FUNCTIONS });
  const variables = readModuleVariables(args, disk, loadRootModule(disk, disk.source, loadOptions).variables, limits);
  return { limits, providerSchemas, dialect, variables, functions: await loadHostFunctions(args, limits) };
}

export async function openModule(args: Arguments, disk: DiskFileSystem, limits: Limits): Promise<Session> {
  const options = await readModuleOptions(args, disk, limits);
  const loadOptions = createLoadOptions({ ...options, builtIns: ALL_FUNCTIONS }, options.variables);
  const root = loadConfiguration(disk, disk.source, loadOptions);
  const [knownPath, statePath] = [args.get("known"), args.get("state")];
  const known = knownPath === undefined ? undefined : readKnownFile(knownPath, limits);
  const state = statePath === undefined ? undefined : readState(statePath, root, limits);
  return { root, options: { ...options, known, state, workspace: readWorkspace(disk) } };
}
