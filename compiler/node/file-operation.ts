import { getSystemErrorMap } from "node:util";
import { createFileAccessError } from "../diagnostics/messages/file-system.js";

/** Runs `operation`, and converts a system error to an `HclError` that names `path`. */
export function runFileOperation<T>(action: "read" | "write", path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { syscall, errno = 0, code, message } = error as NodeJS.ErrnoException;
    if (code === undefined || (syscall === undefined && !code.startsWith("ERR_"))) throw error;
    throw createFileAccessError(action, path, getSystemErrorMap().get(errno)?.[1] ?? message);
  }
}
