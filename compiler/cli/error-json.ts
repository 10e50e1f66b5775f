import type { HclError } from "../../runtime/support/error.js";
import { DiskFileSystem } from "../node/disk.js";
import type { Arguments } from "./arguments.js";
import { toDiagnosticJson } from "./diagnostic-json.js";
import { writeOutput } from "./terminal.js";

/** Prints the diagnostics of `error` in place of the result of a command that has `--json`. */
export function printErrorJson(error: HclError, args: Arguments): void {
  const { root } = new DiskFileSystem(args.operand ?? ".", { root: args.get("root") });
  const diagnostics = error.diagnostics.map((diagnostic) => ({
    code: diagnostic.code,
    ...toDiagnosticJson(diagnostic, "error", root),
  }));
  writeOutput("stdout", `${JSON.stringify({ errored: true, diagnostics })}\n`);
}
