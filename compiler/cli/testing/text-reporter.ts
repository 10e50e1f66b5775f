import type { HclError } from "../../../runtime/support/error.js";
import type { FileCoverage } from "../../testing/coverage/coverage.js";
import type { FileReport, TestSummary } from "../../testing/report.js";
import type { RunResult, TestStatus } from "../../testing/results.js";
import { applyStyle, escapeControlCharacters, writeOutput } from "../terminal.js";
import { formatCoverageTable } from "./coverage-table.js";
import { formatTestDiagnostic } from "./diagnostic-text.js";
import { formatCounts, formatStatus, formatVerdict, type Reporter } from "./reporter.js";
import { formatInitialPlan, formatValues } from "./verbose.js";

const STATUS_COLORS = { pass: "green", fail: "red", error: "red", skip: "gray" } as const;

const styleStatus = (status: TestStatus, text = formatStatus(status)): string =>
  applyStyle("stdout", STATUS_COLORS[status], text);

/** A file name may contain a line break, which would forge a line of results. */
const escapeName = (name: string): string => escapeControlCharacters(name).replaceAll("\n", "\\n");

const printLine = (text: string): void => writeOutput("stdout", `${text}\n`);

/** Prints progress to stdout as `terraform test` does, and diagnostics to stderr. */
export class TextReporter implements Reporter {
  /** `root` is the directory to which the file names of diagnostics are relative. */
  constructor(
    private readonly isVerbose: boolean,
    private readonly root: string,
  ) {}

  onSuiteStart(): void {}

  onFileStart(path: string): void {
    printLine(`${escapeName(path)}... in progress`);
  }

  onRunEnd(_path: string, run: RunResult, isInitialPlan: boolean): void {
    printLine(`  run "${escapeName(run.name)}"... ${styleStatus(run.status)}`);
    if (run.missingProvider !== undefined) printLine(`    ${escapeName(run.missingProvider)}`);
    if (this.isVerbose && run.plan)
      printLine(`\n${isInitialPlan ? formatInitialPlan(run.plan, run.root!) : formatValues(run.plan)}`);
    for (const warning of run.warnings) this.onDiagnostic(warning, "warning");
    for (const error of run.diagnostics) this.onDiagnostic(error, "error");
  }

  onFileEnd({ path, status, runs, diagnostics }: FileReport): void {
    if (runs.length > 0) printLine(`${escapeName(path)}... tearing down`);
    printLine(`${escapeName(path)}... ${styleStatus(status)}`);
    for (const error of diagnostics) this.onDiagnostic(error, "error");
  }

  onDiagnostic(diagnostic: HclError, severity: HclError["severity"]): void {
    writeOutput("stderr", `${formatTestDiagnostic(diagnostic, severity, this.root)}\n`);
  }

  onSummary(summary: TestSummary): void {
    printLine(`\n${styleStatus(summary.status, formatVerdict(summary))} ${formatCounts(summary)}`);
  }

  onCoverage(files: readonly FileCoverage[]): void {
    writeOutput("stdout", `\n${formatCoverageTable(files.map((file) => ({ ...file, path: escapeName(file.path) })))}`);
  }
}
