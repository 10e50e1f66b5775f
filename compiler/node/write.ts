import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  createFileAccessError,
  createOverwrittenFileError,
  createOverwrittenInputError,
} from "../diagnostics/messages/file-system.js";
import { getFileStatus } from "./disk.js";
import { runFileOperation } from "./file-operation.js";
import { hasGeneratedMarker } from "./generated-marker.js";
import { deferTerminationSignals } from "./signals.js";

/** Captures the ID of the process that created the file. */
const TEMPORARY_FILE_NAME = /^\..+\.hcl2js-(\d+)-[a-z\d]*\.tmp$/s;

export function isGeneratedFile(path: string): boolean {
  return (
    getFileStatus(path)?.isFile() === true &&
    hasGeneratedMarker(runFileOperation("read", path, () => readFileSync(path, "utf8")))
  );
}

function checkReplaceable(path: string, inputs: readonly string[]): void {
  const status = getFileStatus(path);
  if (!status) return;
  if (!status.isFile()) throw createFileAccessError("write", path, "it is not a regular file");
  // Compare inodes: links and case-insensitive file systems give one file several paths.
  const isInput = inputs.map(getFileStatus).some((input) => input?.ino === status.ino && input.dev === status.dev);
  if (isInput) throw createOverwrittenInputError(path);
  if (status.size > 0 && !isGeneratedFile(path)) throw createOverwrittenFileError(path);
}

function hasProcessExited(processId: number): boolean {
  try {
    return !process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Removes the temporary files of builds that had no chance to, as after SIGKILL or a power failure. */
function removeOrphanedFiles(directory: string): void {
  try {
    for (const name of readdirSync(directory)) {
      const processId = TEMPORARY_FILE_NAME.exec(name)?.[1];
      if (processId && hasProcessExited(Number(processId))) rmSync(join(directory, name), { force: true });
    }
  } catch {
    // A missing directory has none, and another user's file must not fail this build.
  }
}

function replaceFiles(outputs: ReadonlyMap<string, string>): void {
  const suffix = `hcl2js-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const getTemporaryPath = (path: string): string => join(dirname(path), `.${basename(path)}.${suffix}`);
  try {
    for (const [path, text] of outputs) {
      runFileOperation("write", path, () => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(getTemporaryPath(path), text, { flag: "wx", mode: getFileStatus(path)?.mode });
      });
    }
    for (const path of outputs.keys()) runFileOperation("write", path, () => renameSync(getTemporaryPath(path), path));
  } finally {
    for (const temporaryPath of outputs.keys().map(getTemporaryPath))
      if (getFileStatus(temporaryPath)) rmSync(temporaryPath);
  }
}

/**
 * Writes `outputs`, which maps paths to contents. All are written before any is renamed to its path, so a reader never
 * sees a partial file and a failed write leaves the earlier files intact. Throws before writing if a path is one of
 * `inputs`, or is a non-empty file that hcl2js did not generate.
 */
export function writeOutputs(outputs: ReadonlyMap<string, string>, inputs: readonly string[] = []): void {
  for (const path of outputs.keys()) checkReplaceable(path, inputs);
  for (const directory of new Set(outputs.keys().map((path) => dirname(path)))) removeOrphanedFiles(directory);
  deferTerminationSignals(() => replaceFiles(outputs));
}
