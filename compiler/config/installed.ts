/** Finds the modules that `terraform init` has installed. */
import * as messages from "../diagnostics/messages/files.js";
import { decodeText, toRelativePath, type FileSystem } from "../files/file-system.js";
import { joinPaths } from "../files/paths.js";
import type { Span } from "../syntax/ast.js";
import { parseVersion } from "./versions.js";

export interface InstalledModule {
  /** The names of the calls from the root module to this one, joined by dots. */
  readonly Key: string;
  readonly Source: string;
  readonly Version?: string;
  /** Absolute, or relative to the root module's directory. */
  readonly Dir: string;
}

function isInstalledModule(record: Partial<InstalledModule> | null): boolean {
  const fields = [record?.Key, record?.Source, record?.Dir, record?.Version ?? ""];
  return fields.every((field) => typeof field === "string") && (!record!.Version || !!parseVersion(record!.Version));
}

/** Returns the path in `fileSystem` of Terraform's data directory, which holds installed modules and the workspace name. */
export function getDataDirectory(fileSystem: FileSystem, rootDirectory: string): string {
  return joinPaths(rootDirectory, toRelativePath(fileSystem, rootDirectory, fileSystem.dataDirectory ?? ".terraform"));
}

/** Returns the installed modules by key. If the manifest is malformed, the error is reported at `call`. */
export function readManifest(fileSystem: FileSystem, rootDirectory: string, call: Span): Map<string, InstalledModule> {
  const path = joinPaths(getDataDirectory(fileSystem, rootDirectory), "modules/modules.json");
  if (fileSystem.kind(path) !== "file") return new Map();
  const json = decodeText(fileSystem.read(path), path).trim();
  let records: InstalledModule[];
  try {
    records = JSON.parse(json || "{}").Modules ?? [];
  } catch {
    throw messages.createInvalidManifestError(call, path);
  }
  if (!Array.isArray(records) || !records.every(isInstalledModule))
    throw messages.createInvalidManifestError(call, path);
  return new Map(records.map((record) => [record.Key, record]));
}
