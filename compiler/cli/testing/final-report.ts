// The results that follow the last test file: the summary, the JUnit file and the coverage.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createCoverageThresholdError } from "../../diagnostics/messages/cli.js";
import { createOverwrittenInputError } from "../../diagnostics/messages/file-system.js";
import { resolveRealPath } from "../../node/disk.js";
import { runFileOperation } from "../../node/file-operation.js";
import { getCoverage, type TestSession } from "../../node/test-session.js";
import { getCoveredPercentage, type FileCoverage } from "../../testing/coverage/coverage.js";
import { formatLcov } from "../../testing/coverage/lcov.js";
import { summarizeFiles, type FileReport } from "../../testing/report.js";
import { UsageError, type Arguments } from "../arguments.js";
import { formatPercentage } from "./coverage-table.js";
import { formatJunitXml } from "./junit.js";
import type { Reporter } from "./reporter.js";

export interface ReportOptions {
  readonly junitPath: string | undefined;
  /** Undefined if and only if coverage is off. */
  readonly lcovPath: string | undefined;
  /** The minimum percentage of lines, and of branches. */
  readonly coverageThreshold: number;
}

export function parseReportOptions(args: Arguments): ReportOptions {
  const threshold = args.get("coverage-threshold") ?? "0";
  if (!/^\d+(\.\d+)?$/.test(threshold) || Number(threshold) > 100)
    throw new UsageError("Write --coverage-threshold PERCENT, with a number from 0 to 100.");
  const hasCoverage = ["coverage", "coverage-threshold", "lcov"].some((name) => args.has(name));
  return {
    junitPath: args.get("junit-xml"),
    lcovPath: hasCoverage ? (args.get("lcov") ?? join(args.operand ?? ".", "coverage", "lcov.info")) : undefined,
    coverageThreshold: Number(threshold),
  };
}

function writeReportFile(path: string, text: string, sessions: readonly TestSession[]): void {
  const inputs = sessions.flatMap(({ disk }) => disk.readFiles).map(resolveRealPath);
  if (inputs.includes(resolveRealPath(resolve(path)))) throw createOverwrittenInputError(path);
  runFileOperation("write", path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  });
}

/** Reports each measure that is below `threshold`, and returns whether there is none. */
function checkThreshold(files: readonly FileCoverage[], threshold: number, reporter: Reporter): boolean {
  const errors = (["lines", "branches"] as const).flatMap((measure) => {
    const items = files.flatMap((file) => file[measure]);
    if (getCoveredPercentage(items) >= threshold) return [];
    return createCoverageThresholdError(measure, formatPercentage(items), threshold);
  });
  for (const error of errors) reporter.onDiagnostic(error, "error");
  return errors.length === 0;
}

/** `files` are the results of `sessions`. Returns the exit status. */
export function reportResults(
  files: readonly FileReport[],
  sessions: readonly TestSession[],
  { junitPath, lcovPath, coverageThreshold }: ReportOptions,
  reporter: Reporter,
): number {
  const summary = summarizeFiles(files);
  reporter.onSummary(summary);
  if (junitPath !== undefined) writeReportFile(junitPath, formatJunitXml(files, sessions[0].disk.root), sessions);
  if (lcovPath !== undefined) {
    const coverage = getCoverage(sessions);
    reporter.onCoverage(coverage);
    writeReportFile(lcovPath, formatLcov(coverage), sessions);
    if (!checkThreshold(coverage, coverageThreshold, reporter)) return 1;
  }
  return summary.status === "pass" ? 0 : 1;
}
