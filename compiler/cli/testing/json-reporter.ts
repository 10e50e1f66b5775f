import type { HclError } from "../../../runtime/support/error.js";
import { TestAssertionError } from "../../testing/assertion-error.js";
import type { FileCoverage } from "../../testing/coverage/coverage.js";
import type { FileReport, TestSummary } from "../../testing/report.js";
import type { RunResult, TestSuite } from "../../testing/results.js";
import { toDiagnosticJson } from "../diagnostic-json.js";
import { writeOutput } from "../terminal.js";
import { formatCounts, formatStatus, formatVerdict, type Reporter } from "./reporter.js";
import { createVerboseJson } from "./verbose.js";

declare const VERSION: string;

/** The test file and the run that a message is about. */
interface Subject {
  readonly "@testfile"?: string;
  readonly "@testrun"?: string;
}

const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** `JSON.stringify` leaves the C1 control characters, which a terminal interprets. */
const escapeC1Characters = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

function printMessage(type: string, message: string, fields: object, level = "info"): void {
  const header = { "@level": level, "@message": message, "@module": "terraform.ui", "@timestamp": new Date() };
  writeOutput("stdout", `${escapeC1Characters(JSON.stringify({ ...header, ...fields, type }))}\n`);
}

function createSnippetFields({ values, comparison }: TestAssertionError): object {
  return {
    values: Array.from(values, ([traversal, value]) => ({ traversal, statement: `is ${value}` })),
    test_assertion_expr: comparison && {
      lhs: comparison.actual,
      rhs: comparison.expected,
      warning: "",
      show_verbose: false,
    },
  };
}

/** Prints Terraform's machine-readable messages, one JSON object on each line. */
export class JsonReporter implements Reporter {
  /** `root` is the directory to which the file names of diagnostics are relative. */
  constructor(
    private readonly isVerbose: boolean,
    private readonly root: string,
  ) {
    printMessage("version", `hcl2js ${VERSION}`, { hcl2js: VERSION, ui: "1.3" });
  }

  onSuiteStart(files: TestSuite["files"]): void {
    const runCount = files.reduce((sum, { runNames }) => sum + runNames.length, 0);
    const message = `Found ${formatCount(files.length, "file")} and ${formatCount(runCount, "run block")}`;
    const runNamesByPath = Object.fromEntries(files.map(({ path, runNames }) => [path, runNames]));
    printMessage("test_abstract", message, { test_abstract: runNamesByPath });
  }

  #printFileProgress(path: string, text: string, progress: object): void {
    printMessage("test_file", `${path}... ${text}`, { "@testfile": path, test_file: { path, ...progress } });
  }

  onFileStart(path: string): void {
    this.#printFileProgress(path, "in progress", { progress: "starting" });
  }

  onRunEnd(path: string, run: RunResult, isInitialPlan: boolean): void {
    const { name, status, command, missingProvider } = run;
    const subject = { "@testfile": path, "@testrun": name };
    const printProgress = (text: string, progress: object): void =>
      printMessage("test_run", `  "${name}"... ${text}`, { ...subject, test_run: { path, run: name, ...progress } });
    if (status !== "skip") printProgress("in progress", { progress: "starting", elapsed: 0 });
    printProgress(formatStatus(status), { progress: "complete", status, reason: missingProvider });
    if (this.isVerbose && run.plan) {
      const noun = command === "plan" ? "plan" : "state";
      const fields = { ...subject, [`test_${noun}`]: createVerboseJson(run.plan, command, isInitialPlan) };
      printMessage(`test_${noun}`, `-verbose flag enabled, printing ${noun}`, fields);
    }
    for (const warning of run.warnings) this.onDiagnostic(warning, "warning", subject);
    for (const error of run.diagnostics) this.onDiagnostic(error, "error", subject);
  }

  onFileEnd({ path, status, runs, diagnostics }: FileReport): void {
    if (runs.length > 0) this.#printFileProgress(path, "tearing down", { progress: "teardown" });
    this.#printFileProgress(path, formatStatus(status), { progress: "complete", status });
    for (const error of diagnostics) this.onDiagnostic(error, "error", { "@testfile": path });
  }

  onDiagnostic(error: HclError, severity: HclError["severity"], subject?: Subject): void {
    const json = toDiagnosticJson(error, severity, this.root);
    const diagnostic =
      error instanceof TestAssertionError
        ? { ...json, snippet: { ...json.snippet, ...createSnippetFields(error) } }
        : json;
    const [label, level] = severity === "error" ? ["Error", "error"] : ["Warning", "warn"];
    printMessage("diagnostic", `${label}: ${error.summary}`, { ...subject, diagnostic }, level);
  }

  onSummary(summary: TestSummary): void {
    printMessage("test_summary", `${formatVerdict(summary)} ${formatCounts(summary)}`, { test_summary: summary });
  }

  onCoverage(files: readonly FileCoverage[]): void {
    printMessage("test_coverage", `Coverage of ${formatCount(files.length, "file")}`, { test_coverage: files });
  }
}
