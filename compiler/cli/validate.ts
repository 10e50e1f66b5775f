import { HclError } from "../../runtime/support/error.js";
import { validateModule } from "../api/validate.js";
import { DiskFileSystem } from "../node/disk.js";
import { loadTestSuite } from "../testing/index.js";
import type { Arguments } from "./arguments.js";
import { toDiagnosticJson, type DiagnosticJson } from "./diagnostic-json.js";
import { formatDiagnostic } from "./diagnostic-text.js";
import { readModuleOptions } from "./session.js";
import { getRootOption, parseLimitOptions } from "./settings.js";
import { applyStyle, writeOutput } from "./terminal.js";

async function findDiagnostics(args: Arguments): Promise<DiagnosticJson[]> {
  const limits = parseLimitOptions(args);
  const disk = new DiskFileSystem(args.operand ?? ".", { root: getRootOption(args) });
  try {
    const { variables, ...options } = await readModuleOptions(args, disk, limits);
    const warnings = validateModule(disk, disk.source, { ...options, constants: variables });
    if (!args.has("no-tests") && disk.source === disk.directory)
      loadTestSuite(disk, disk.directory, { ...options, testDirectory: args.get("test-directory") });
    return warnings.map((warning) => toDiagnosticJson(warning, "warning", disk.root));
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    // As in Terraform, a directory with no configuration is valid.
    if (error.code === "no-configuration-files") return [];
    return error.diagnostics.map((diagnostic) => toDiagnosticJson(diagnostic, "error", disk.root));
  }
}

export async function run(args: Arguments): Promise<number> {
  const diagnostics = await findDiagnostics(args);
  const errorCount = diagnostics.filter(({ severity }) => severity === "error").length;
  const warningCount = diagnostics.length - errorCount;
  if (args.has("json")) {
    const counts = { valid: errorCount === 0, error_count: errorCount, warning_count: warningCount };
    writeOutput("stdout", `${JSON.stringify({ format_version: "1.0", ...counts, diagnostics }, null, 2)}\n`);
  } else {
    writeOutput("stderr", diagnostics.map(formatDiagnostic).join(""));
    const remark = warningCount > 0 ? ", but there were some validation warnings as shown above" : "";
    if (errorCount === 0)
      writeOutput("stdout", `${applyStyle("stdout", "green", "Success!")} The configuration is valid${remark}.\n\n`);
  }
  return errorCount === 0 ? 0 : 1;
}
