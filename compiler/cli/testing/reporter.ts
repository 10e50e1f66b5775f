import type { HclError } from "../../../runtime/support/error.js";
import type { FileCoverage } from "../../testing/coverage/coverage.js";
import type { ProgressListener, TestSummary } from "../../testing/report.js";
import type { TestStatus, TestSuite } from "../../testing/results.js";

/** Prints the progress and the results of `hcl2js test` in one format. */
export interface Reporter extends ProgressListener {
  onSuiteStart(files: TestSuite["files"]): void;
  /** Receives an error or a warning that belongs to no test file. */
  onDiagnostic(diagnostic: HclError, severity: HclError["severity"]): void;
  onSummary(summary: TestSummary): void;
  onCoverage(files: readonly FileCoverage[]): void;
}

/** Terraform's text has no separate word for an error. */
export const formatStatus = (status: TestStatus): string => (status === "error" ? "fail" : status);

export const formatVerdict = ({ status }: TestSummary): string => (status === "pass" ? "Success!" : "Failure!");

export function formatCounts({ passed, failed, errored, skipped }: TestSummary): string {
  return `${passed} passed, ${failed + errored} failed${skipped > 0 ? `, ${skipped} skipped` : ""}.`;
}
