import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { HclError } from "../../runtime/support/error.js";
import { compileSource } from "../api/source.js";
import { createInvalidModuleImportError } from "../diagnostics/messages/file-system.js";
import type { SourceMap } from "../js/module.js";
import { DiskFileSystem } from "../node/disk.js";
import { redactValues } from "../node/redact-errors.js";
import { getDeclarationPath, writeDeclaration } from "./declarations.js";
import type { PluginOptions } from "./options.js";
import type { Request } from "./request.js";

export interface Output {
  readonly code: string;
  /** Its sources are absolute paths. */
  readonly map: SourceMap;
}

/** The result of compiling one import. `disk` has its dependencies, even if it failed. */
export interface Build {
  readonly disk: DiskFileSystem;
  readonly result: Output | HclError;
  readonly warnings?: readonly HclError[];
}

function getSourcePath({ file, isModule }: Request): string {
  if (!isModule) return file;
  if (/\.(?:tf|tofu)(?:\.json)?$/.test(file)) return dirname(file);
  throw createInvalidModuleImportError(file);
}

export function buildImport(request: Request, { declarations, ...options }: PluginOptions): Build {
  const typesPath = declarations ? getDeclarationPath(request) : undefined;
  const disk = new DiskFileSystem(getSourcePath(request), options);
  if (typesPath) disk.excludeFromListings([typesPath]);
  try {
    const { code, map, declaration, warnings } = compileSource(disk, disk.source, options);
    if (typesPath) writeDeclaration(typesPath, declaration, disk.readFiles);
    return {
      disk,
      warnings,
      result: { code, map: { ...map, sources: map.sources.map((path) => resolve(disk.root, path)) } },
    };
  } catch (error) {
    const result = redactValues(error);
    if (result instanceof HclError) return { disk, result };
    throw error;
  }
}

/** For Node and esbuild, which read a map from a comment and its sources as URLs. */
export function withInlineMap({ code, map }: Output): string {
  const json = JSON.stringify({ ...map, sources: map.sources.map((path) => pathToFileURL(path).href) });
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(json).toString("base64")}\n`;
}

/** For a tool that has no channel of its own for warnings. */
export function emitWarnings({ warnings = [] }: Build): void {
  for (const { message, code } of warnings) process.emitWarning(message, { type: "HclWarning", code });
}
