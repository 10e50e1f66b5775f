import { decodeText, joinPaths } from "../config/index.js";
import { getDataDirectory } from "../config/installed.js";
import type { DiskFileSystem } from "./disk.js";

/** Returns the workspace that Terraform would select in the source's directory. */
export function readWorkspace(disk: DiskFileSystem): string {
  const file = joinPaths(getDataDirectory(disk, disk.directory), "environment");
  const readSelected = (): string => (disk.kind(file) === "file" ? decodeText(disk.read(file), file).trim() : "");
  return process.env.TF_WORKSPACE || readSelected() || "default";
}
