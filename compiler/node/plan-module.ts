// Plans a module on the disk, as `hcl2js plan --json` does.
import { INVALID_KNOWN_VALUE, INVALID_VALUE_FOR_INPUT_VARIABLE } from "../../runtime/errors/catalogue.js";
import { decodeAny } from "../../runtime/host/decode-deep.js";
import { createRedactingDecoder } from "../../runtime/host/decode-redacting.js";
import { decodeArgument, decodeOverrides } from "../../runtime/module/call.js";
import type { ModuleContext } from "../../runtime/module/model.js";
import type { HclError } from "../../runtime/support/error.js";
import { resetEvaluationState, runIsolated } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Value } from "../../runtime/values/model.js";
import { planModule as runPlan } from "../api/plan.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { loadConfiguration, loadRootModule } from "../config/index.js";
import { createUndeclaredVariableError } from "../diagnostics/messages/cli.js";
import { createInvalidModuleDirectoryError } from "../diagnostics/messages/file-system.js";
import { createInvalidOptionError } from "../diagnostics/messages/options.js";
import { isSensitiveOrEphemeral } from "../evaluate/typed-variable.js";
import { createLoadOptions, type ModuleOptions } from "../frontends/module.js";
import { checkObject, resolveLimits } from "../options/options.js";
import { formatPlanJson } from "../plan-json/document.js";
import type { PlanDocument } from "../plan-json/model.js";
import { createReveal } from "../plan-json/values.js";
import { DiskFileSystem, getFileStatus, type DiskOptions } from "./disk.js";
import { readState } from "./state.js";
import { evaluateSettings, readAutomaticSettings, readSettingsFile, type Declarations } from "./variables.js";
import { readWorkspace } from "./workspace.js";

export interface PlanModuleOptions
  extends
    Pick<ModuleOptions, "dialect" | "targets" | "providerSchemas" | "functions" | "limits">,
    ModuleContext,
    DiskOptions {
  /** Values of root variables. They override `variableFiles`. */
  readonly variables?: Readonly<Record<string, unknown>>;
  /** Paths of `.tfvars` and `.tfvars.json` files. They override `TF_VAR_` and the files that Terraform loads itself. */
  readonly variableFiles?: readonly string[];
  /** The path of a state file. */
  readonly state?: string;
  /** Includes sensitive and redacted values. Ephemeral and write-only values are never included. */
  readonly showSensitive?: boolean;
  /** Receives each warning, such as a failed assertion of a `check` block. */
  readonly onWarning?: (warning: HclError) => void;
}

const OPTION_TYPES = {
  root: "string",
  state: "string",
  workspace: "string",
  showSensitive: "boolean",
  onWarning: "function",
};

function checkOptions(options: PlanModuleOptions): void {
  checkObject("The options argument", options);
  for (const [name, type] of Object.entries(OPTION_TYPES)) {
    const value = options[name as keyof typeof OPTION_TYPES];
    if (value !== undefined && typeof value !== type)
      throw createInvalidOptionError(`The option ${name}`, `a ${type}`, value);
  }
  const { variables = {}, variableFiles = [] } = options;
  checkObject("The option variables", variables);
  if (!Array.isArray(variableFiles) || !variableFiles.every((path) => typeof path === "string"))
    throw createInvalidOptionError("The option variableFiles", "an array of paths", variableFiles);
}

function readVariables(
  disk: DiskFileSystem,
  declared: Declarations,
  options: PlanModuleOptions & { limits: Limits },
): Record<string, Value> {
  const { variables = {}, variableFiles = [], limits, onWarning = () => {} } = options;
  const inputs = new Map(Object.entries(variables).filter(([, input]) => input !== undefined));
  const settings = readAutomaticSettings(disk, limits)
    .concat(variableFiles.flatMap((path) => readSettingsFile(path, limits)))
    .filter(([name]) => !inputs.has(name));
  const settingValues = evaluateSettings(settings, declared, limits, onWarning);
  resetEvaluationState(limits, variables);
  const entries = inputs.entries().map(([name, input]) => {
    const variable = declared.get(name);
    if (!variable) throw createUndeclaredVariableError(name, declared.keys());
    const decode = isSensitiveOrEphemeral(variable) ? createRedactingDecoder(decodeAny) : decodeAny;
    return [name, decodeArgument(decode, input, INVALID_VALUE_FOR_INPUT_VARIABLE, `var.${name}`)];
  });
  return { ...settingValues, ...Object.fromEntries(entries) };
}

/** Returns the object that `hcl2js plan --json` prints for the module in `directory`. */
export function planModule(directory: string, options: PlanModuleOptions = {}): PlanDocument {
  if (typeof directory !== "string") throw createInvalidOptionError("The module's directory", "a string", directory);
  if (!getFileStatus(directory)?.isDirectory()) throw createInvalidModuleDirectoryError(directory);
  checkOptions(options);
  return runIsolated(() => {
    const disk = new DiskFileSystem(directory, options);
    const limits = resolveLimits(options);
    const moduleOptions = { ...options, limits, builtIns: ALL_FUNCTIONS };
    const declared = loadRootModule(disk, disk.source, createLoadOptions(moduleOptions)).variables;
    const variables = readVariables(disk, declared, moduleOptions);
    resetEvaluationState(limits, options.known);
    const known = decodeArgument(decodeOverrides, options.known, INVALID_KNOWN_VALUE, "known")!;
    const state =
      options.state === undefined
        ? undefined
        : readState(
            options.state,
            loadConfiguration(disk, disk.source, createLoadOptions(moduleOptions, variables)),
            limits,
          );
    const workspace = options.workspace ?? readWorkspace(disk);
    const plan = runPlan(disk, disk.source, { ...moduleOptions, variables, known, state, workspace });
    for (const warning of plan.warnings) options.onWarning?.(warning);
    return JSON.parse(formatPlanJson(plan, createReveal(options.showSensitive)));
  });
}
