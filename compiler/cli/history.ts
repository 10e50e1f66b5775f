// The console's history file. It may contain secrets, so only its owner may read it.
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { getFileStatus } from "../node/disk.js";
import { runFileOperation } from "../node/file-operation.js";

export const HISTORY_SIZE = 1000;

export function getHistoryPath(): string | undefined {
  const { HCL2JS_HISTORY, XDG_STATE_HOME } = process.env;
  if (HCL2JS_HISTORY !== undefined) return HCL2JS_HISTORY || undefined;
  return join(XDG_STATE_HOME || join(homedir(), ".local", "state"), "hcl2js", "history");
}

/** Returns the lines of `file`, newest first, as readline expects. */
export function readHistory(file: string): string[] {
  if (!getFileStatus(file)?.isFile()) return [];
  const text = runFileOperation("read", file, () => readFileSync(file, "utf8"));
  return text.split(/\r?\n/).filter(Boolean).slice(-HISTORY_SIZE).reverse();
}

/** Appends `line` to `file`, which is reread because another console may have changed it. */
export function addToHistory(file: string, line: string): void {
  const lines = readHistory(file);
  if (/^(\s|$)/.test(line) || lines[0] === line) return;
  runFileOperation("write", file, () => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (getFileStatus(file)?.isFile()) chmodSync(file, 0o600);
    writeFileSync(file, `${[line, ...lines].reverse().join("\n")}\n`, { mode: 0o600 });
  });
}
