// Runs the files of a suite, and derives the statuses of files and suites from those of their runs.
import type { HclError } from "../../runtime/support/error.js";
import type { RunResult, TestStatus, TestSuite } from "./results.js";

export interface RunReport extends Omit<RunResult, "plan" | "root"> {
  /** In milliseconds since the epoch. */
  readonly startTime: number;
  /** In milliseconds. */
  readonly duration: number;
}

export interface FileReport {
  readonly path: string;
  readonly status: TestStatus;
  readonly runs: readonly RunReport[];
  /** The errors that belong to no run. */
  readonly diagnostics: readonly HclError[];
}

export interface TestSummary {
  /** `pass` only if no run failed, had an error or needed a real provider. */
  readonly status: Exclude<TestStatus, "skip">;
  readonly passed: number;
  readonly failed: number;
  readonly errored: number;
  readonly skipped: number;
}

/** Receives the progress of `runTestFile`. */
export interface ProgressListener {
  onFileStart(path: string): void;
  /** `isInitialPlan` is true for a plan that no apply precedes, which creates every instance. */
  onRunEnd(path: string, run: RunResult, isInitialPlan: boolean): void;
  onFileEnd(file: FileReport): void;
}

const STATUSES_BY_SEVERITY: readonly TestStatus[] = ["error", "fail", "pass", "skip"];

function getWorstStatus(items: readonly { readonly status: TestStatus }[]): TestStatus {
  return STATUSES_BY_SEVERITY.find((status) => items.some((item) => item.status === status)) ?? "pass";
}

export function runTestFile(suite: TestSuite, path: string, listener?: ProgressListener): FileReport {
  listener?.onFileStart(path);
  const runs: RunReport[] = [];
  for (const results = suite.runFile(path); ;) {
    const startTime = Date.now();
    const { done, value } = results.next();
    if (done) {
      const file = { path, status: value.length > 0 ? "error" : getWorstStatus(runs), runs, diagnostics: value };
      listener?.onFileEnd(file);
      return file;
    }
    // A plan can be large, so only the listener receives it.
    const { name, command, status, diagnostics, warnings, missingProvider } = value;
    const duration = Date.now() - startTime;
    runs.push({ name, command, status, diagnostics, warnings, missingProvider, startTime, duration });
    listener?.onRunEnd(
      path,
      value,
      runs.every((run) => run.command === "plan"),
    );
  }
}

export function countRuns(runs: readonly RunReport[]): Omit<TestSummary, "status"> {
  const countStatus = (status: TestStatus): number => runs.filter((run) => run.status === status).length;
  const [passed, failed, errored, skipped] = (["pass", "fail", "error", "skip"] as const).map(countStatus);
  return { passed, failed, errored, skipped };
}

export function summarizeFiles(files: readonly FileReport[]): TestSummary {
  const runs = files.flatMap((file) => file.runs);
  const worstStatus = getWorstStatus(files);
  const isIncomplete = worstStatus === "skip" || runs.some(({ missingProvider }) => missingProvider !== undefined);
  return { status: worstStatus === "error" ? "error" : isIncomplete ? "fail" : worstStatus, ...countRuns(runs) };
}
