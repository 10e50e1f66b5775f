// Reads `--var`, `--var-file` and `--constant`.
import { resolve } from "node:path";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Value } from "../../runtime/values/model.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import { loadRootModule } from "../config/index.js";
import { createUndeclaredConstantError } from "../diagnostics/messages/cli.js";
import { joinPaths } from "../files/paths.js";
import { createLoadOptions, type ModuleOptions } from "../frontends/module.js";
import type { DiskFileSystem } from "../node/disk.js";
import {
  evaluateSetting,
  evaluateSettings,
  readAutomaticSettings,
  readDirectorySettings,
  readSettingsFile,
  takesLiteralString,
  type Declarations,
  type Setting,
} from "../node/variables.js";
import type { TestOptions } from "../testing/results.js";
import { parseAssignment, type Arguments } from "./arguments.js";
import { reportWarning } from "./terminal.js";

function readOptionSettings({ options }: Arguments, limits: Limits): [string, Setting][] {
  return options.flatMap(({ name, value }): [string, Setting][] => {
    if (name === "var-file") return readSettingsFile(value, limits);
    if (name !== "var") return [];
    const [variable, text] = parseAssignment(name, value);
    return [[variable, { from: "option", text }]];
  });
}

export function readModuleVariables(
  args: Arguments,
  disk: DiskFileSystem,
  declared: Declarations,
  limits: Limits,
): Record<string, Value> {
  const settings = readAutomaticSettings(disk, limits).concat(readOptionSettings(args, limits));
  return evaluateSettings(settings, declared, limits, reportWarning);
}

/** For a file in `testDirectory`, the variables files in that directory take precedence even over `--var`. */
export function createTestVariableReader(
  args: Arguments,
  disk: DiskFileSystem,
  testDirectory: string,
  limits: Limits,
): TestOptions["readVariable"] {
  for (const path of args.getAll("var-file")) disk.recordRead(resolve(path));
  const settings = new Map(readAutomaticSettings(disk, limits).concat(readOptionSettings(args, limits)));
  const directory = joinPaths(disk.directory, testDirectory);
  const overrides = new Map(disk.kind(directory) === "directory" ? readDirectorySettings(disk, directory, limits) : []);
  return (name, variable, testPath) => {
    const isInTestDirectory = joinPaths(disk.directory, testPath, "..") === directory;
    const setting = (isInTestDirectory ? overrides.get(name) : undefined) ?? settings.get(name);
    // A test file may read a variable that nothing declares. Its text is an expression.
    return setting && evaluateSetting(name, setting, variable, limits, !!variable && takesLiteralString(variable));
  };
}

/** Reads `--constant`, the values of the `const` variables that select child modules. */
export function readConstants(
  args: Arguments,
  disk: DiskFileSystem,
  options: ModuleOptions & { limits: Limits },
): Record<string, Value> {
  const { limits } = options;
  const settings = args.getAll("constant").map((assignment) => parseAssignment("constant", assignment));
  if (settings.length === 0) return {};
  const declared = loadRootModule(
    disk,
    disk.source,
    createLoadOptions({ ...options, builtIns: ALL_FUNCTIONS }),
  ).variables;
  const entries = settings.map(([name, text]) => {
    const variable = declared.get(name);
    if (variable?.const) return [name, evaluateSetting(name, { from: "option", text }, variable, limits)];
    throw createUndeclaredConstantError(name);
  });
  return Object.fromEntries(entries);
}

/** Reads `--var` and `--var-file` where there is no module, and so no declarations. */
export function readStandaloneVariables(args: Arguments, limits: Limits): Record<string, Value> {
  const settings = [...new Map(readOptionSettings(args, limits))];
  return Object.fromEntries(
    settings.map(([name, setting]) => [name, evaluateSetting(name, setting, undefined, limits)]),
  );
}
