// The options that all subcommands share.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { defaultLimits, type Limits } from "../../runtime/support/limit-options.js";
import { quoteString } from "../../runtime/support/message-format.js";
import { isRecord, mapRecord } from "../../runtime/support/records.js";
import { decodeText, type Dialect } from "../config/index.js";
import { createInvalidFunctionsFileError } from "../diagnostics/messages/cli.js";
import { formatUnknownLimit } from "../diagnostics/messages/options.js";
import { createInvalidProviderSchemaError } from "../diagnostics/messages/provider-schemas.js";
import { readJsonFile } from "../node/data-files.js";
import { getFileStatus, relativePath } from "../node/disk.js";
import { runFileOperation } from "../node/file-operation.js";
import { resolveLimits, type HostFunction } from "../options/options.js";
import { parseAssignment, UsageError, type Arguments } from "./arguments.js";

/** The launcher's `import()`. */
declare const importModule: (url: string) => Promise<Record<string, unknown>>;

type Functions = Record<string, HostFunction>;
type ImportedFunctions = Record<string, HostFunction & Required<Pick<HostFunction, "import">>>;

export function parseLimitOptions(args: Arguments): Limits {
  const limits: Record<string, number> = {};
  for (const setting of args.getAll("limit")) {
    const [name, text] = parseAssignment("limit", setting);
    if (!Object.hasOwn(defaultLimits, name)) throw new UsageError(formatUnknownLimit(name));
    const value = Number(text);
    if (!Number.isSafeInteger(value) || value < 1)
      throw new UsageError(`Write --limit ${name}=NUMBER, with a positive integer.`);
    limits[name] = value;
  }
  return resolveLimits({ limits });
}

export function getRootOption(args: Arguments): string | undefined {
  const root = args.get("root");
  if (root === undefined || getFileStatus(root)?.isDirectory()) return root;
  throw new UsageError(`--root must be a directory, and ${quoteString(root)} is not one.`);
}

export function getTargetOptions(args: Arguments): string[] | undefined {
  return args.has("target") ? args.getAll("target") : undefined;
}

/** The module loader rejects any other value. */
export const getDialectOption = (args: Arguments): Dialect | undefined => args.get("dialect") as Dialect | undefined;

/** Reads the files of `--provider-schema`. They can be far larger than any source, and hold no secret. */
export function readProviderSchemas(args: Arguments): object[] {
  return args.getAll("provider-schema").map((path) => {
    const text = decodeText(
      runFileOperation("read", path, () => readFileSync(path)),
      path,
    );
    try {
      return JSON.parse(text);
    } catch {
      throw createInvalidProviderSchemaError(`The file ${quoteString(path)} is not valid JSON.`);
    }
  });
}

/** Checks only each declaration's `import`. The compiler checks the other fields. */
function readFunctions(path: string, limits: Limits): ImportedFunctions {
  const functions = readJsonFile(path, limits);
  if (!isRecord<Partial<HostFunction> | null>(functions))
    throw createInvalidFunctionsFileError(path, "write an object that has each function's declaration under its name");
  for (const [name, declaration] of Object.entries(functions)) {
    if (typeof (declaration as HostFunction | null)?.import?.from !== "string")
      throw createInvalidFunctionsFileError(path, `${quoteString(name)} needs "import": { "from": "./its-module.js" }`);
  }
  return functions as unknown as ImportedFunctions;
}

/** Reads `--functions`, and rewrites its relative imports for a module that is written to `directory`. */
export function readHostFunctionImports(args: Arguments, limits: Limits, directory: string): Functions | undefined {
  const path = args.get("functions");
  if (path === undefined) return undefined;
  return mapRecord(readFunctions(path, limits), (declaration) => {
    if (!/^\.\.?\//.test(declaration.import.from)) return declaration;
    const importPath = relativePath(directory, resolve(dirname(path), declaration.import.from));
    return { ...declaration, import: { ...declaration.import, from: importPath.replace(/^(?!\.\.\/)/, "./") } };
  });
}

/** Reads `--functions`, and imports each implementation into this process. */
export async function loadHostFunctions(args: Arguments, limits: Limits): Promise<Functions | undefined> {
  const path = args.get("functions");
  if (path === undefined) return undefined;
  const { createRequire } = await import("node:module");
  const loading = Object.entries(readFunctions(path, limits)).map(async ([key, declaration]) => {
    const { from, name = "default" } = declaration.import;
    let implementation;
    try {
      implementation = (await importModule(pathToFileURL(createRequire(resolve(path)).resolve(from)).href))[name];
    } catch (error) {
      throw createInvalidFunctionsFileError(
        path,
        `${quoteString(from)} cannot be imported: ${String(error).split("\n")[0]}`,
      );
    }
    if (typeof implementation !== "function")
      throw createInvalidFunctionsFileError(path, `${quoteString(from)} exports no function as ${quoteString(name)}`);
    return [key, { ...declaration, implementation }];
  });
  return Object.fromEntries(await Promise.all(loading));
}
