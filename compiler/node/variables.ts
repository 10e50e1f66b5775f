// Collects values for the root module's variables, with Terraform's sources and precedence.
import { join } from "node:path";
import type { HclError } from "../../runtime/support/error.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import { compareStrings, normalizeString } from "../../runtime/support/strings.js";
import type { Value } from "../../runtime/values/model.js";
import type { InputVariable } from "../config/index.js";
import { createOmittedWarningsError, createUndeclaredVariableError } from "../diagnostics/messages/cli.js";
import { SourceFile, type Span } from "../diagnostics/source-file.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { foldConstant } from "../evaluate/fold-constant.js";
import { parseVariablesFile } from "../frontends/values.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/index.js";
import { readNamedFile } from "./data-files.js";
import { relativePath, type DiskFileSystem } from "./disk.js";
import { redactContents, removeSourceExcerpt } from "./redact-errors.js";

/** The unevaluated value of one variable, with its origin. */
export type Setting =
  | { readonly from: "environment" | "option"; readonly text: string }
  | { readonly from: "file"; readonly node: Expression; readonly span: Span };

export type Declarations = ReadonlyMap<string, InputVariable>;

const PREFIX = "TF_VAR_";
const MAX_WARNING_COUNT = 2;

const isSensitiveOrEphemeral = (variable: InputVariable | undefined): boolean =>
  !!(variable?.sensitive || variable?.ephemeral);

export function readSettingsFile(path: string, limits: Limits): [string, Setting][] {
  try {
    const definitions = parseVariablesFile(readNamedFile(path, limits), limits);
    return definitions.map((span) => [span.name, { from: "file", node: span.value, span }]);
  } catch (error) {
    throw redactContents(error);
  }
}

/** Reads the variables files that Terraform loads automatically from `directory`. */
export function readDirectorySettings(disk: DiskFileSystem, directory: string, limits: Limits): [string, Setting][] {
  const names = disk.list(directory).sort(compareStrings);
  const paths = [/^terraform\.tfvars(\.json)?$/, /\.auto\.tfvars(\.json)?$/]
    .flatMap((pattern) => names.filter((name) => pattern.test(name)))
    .map((name) => join(disk.root, directory, name));
  for (const path of paths) disk.recordRead(path);
  return paths.flatMap((path) => readSettingsFile(relativePath(process.cwd(), path), limits));
}

/** Reads `TF_VAR_` environment variables, then the variables files of the module's directory. */
export function readAutomaticSettings(disk: DiskFileSystem, limits: Limits): [string, Setting][] {
  const fromEnvironment = Object.entries(process.env)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]): [string, Setting] => [key.slice(PREFIX.length), { from: "environment", text: text! }]);
  return fromEnvironment.concat(readDirectorySettings(disk, disk.directory, limits));
}

/** Whether `--var` text is a literal string: the variable has no type or a primitive one. Otherwise it is HCL. */
export function takesLiteralString(variable: InputVariable | undefined): boolean {
  const type = variable?.type;
  return !type || (type.kind === "variable" && type.name !== "any");
}

export function evaluateSetting(
  name: string,
  setting: Setting,
  variable: InputVariable | undefined,
  limits: Limits,
  isLiteral = takesLiteralString(variable),
): Value {
  if (setting.from !== "file" && isLiteral) return normalizeString(setting.text);
  try {
    const parse = (text: string): Expression =>
      parseExpression(new SourceFile(`<value for var.${name}>`, text), limits);
    return foldConstant(setting.from === "file" ? setting.node : parse(setting.text), createCompileBudget(limits));
  } catch (error) {
    if (isSensitiveOrEphemeral(variable))
      throw removeSourceExcerpt(error, `The detail is redacted, because var.${name} is sensitive.`);
    throw setting.from === "file" ? removeSourceExcerpt(error) : error;
  }
}

function reportUndeclared(
  settings: ReadonlyMap<string, Setting>,
  declared: Declarations,
  reportWarning: (warning: HclError) => void,
): void {
  let count = 0;
  for (const [name, setting] of settings) {
    if (declared.has(name) || setting.from === "environment") continue;
    if (setting.from !== "file") throw createUndeclaredVariableError(name, declared.keys());
    if (++count > MAX_WARNING_COUNT) continue;
    reportWarning(removeSourceExcerpt(createUndeclaredVariableError(name, declared.keys(), setting.span)) as HclError);
  }
  if (count > MAX_WARNING_COUNT) reportWarning(createOmittedWarningsError(count - MAX_WARNING_COUNT));
}

/** Evaluates the last setting of each `declared` variable. */
export function evaluateSettings(
  entries: readonly [string, Setting][],
  declared: Declarations,
  limits: Limits,
  reportWarning: (warning: HclError) => void,
): Record<string, Value> {
  const settings = new Map(entries);
  reportUndeclared(settings, declared, reportWarning);
  const values: Record<string, Value> = {};
  for (const [name, setting] of settings)
    if (declared.has(name)) setOwnProperty(values, name, evaluateSetting(name, setting, declared.get(name), limits));
  return values;
}
