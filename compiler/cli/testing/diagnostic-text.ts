// Formats a diagnostic of a test. A failed assertion also shows the values that it read, and a diff.
import { diff } from "node:util";
import type { HclError } from "../../../runtime/support/error.js";
import { TestAssertionError } from "../../testing/assertion-error.js";
import { toDiagnosticJson } from "../diagnostic-json.js";
import { formatDiagnostic } from "../diagnostic-text.js";
import { escapeControlCharacters } from "../terminal.js";

const MAX_VALUE_LINE_COUNT = 20;
const CONTEXT_LINE_COUNT = 3;
/** The time and memory of a diff are quadratic in the number of lines that differ. */
const MAX_DIFF_LINE_COUNT = 2000;

const DIFF_PREFIXES = { "1": "- ", "0": "  ", "-1": "+ " };

/** Keeps the first `maxCount` of `lines`. */
function truncateLines(lines: string[], maxCount: number): string[] {
  return lines.length <= maxCount ? lines : [...lines.slice(0, maxCount), `... ${lines.length - maxCount} more lines`];
}

function formatDiff(actual: string[], expected: string[]): string[] {
  const differenceIndex = actual.findIndex((line, index) => line !== expected[index]);
  const startIndex = Math.max(0, differenceIndex - CONTEXT_LINE_COUNT - 1);
  const [left, right] = [actual, expected].map((lines) => truncateLines(lines.slice(startIndex), MAX_DIFF_LINE_COUNT));
  const edits = diff(left, right);
  const isNearChange = (index: number): boolean =>
    edits.slice(Math.max(0, index - CONTEXT_LINE_COUNT), index + CONTEXT_LINE_COUNT + 1).some(([change]) => change);
  return edits.flatMap(([change, line], index) => {
    if (isNearChange(index)) return DIFF_PREFIXES[change] + line;
    return index === 0 || isNearChange(index - 1) ? "  ..." : [];
  });
}

function formatExplanation({ values, comparison }: TestAssertionError): string[] {
  const lines = [...values].flatMap(([reference, value]) =>
    truncateLines(`${reference} is ${value}`.split("\n"), MAX_VALUE_LINE_COUNT),
  );
  if (!comparison) return lines;
  const { actual, expected } = comparison;
  if (actual === expected) return [...lines, "The operands differ only in their types or in redacted values."];
  return [...lines, "Diff:", "--- actual", "+++ expected", ...formatDiff(actual.split("\n"), expected.split("\n"))];
}

/** Returns the text for standard error. `root` is the directory to which the filename of `error` is relative. */
export function formatTestDiagnostic(error: HclError, severity: HclError["severity"], root: string): string {
  const json = toDiagnosticJson(error, severity, root);
  const explanation = error instanceof TestAssertionError ? formatExplanation(error) : [];
  if (explanation.length === 0) return formatDiagnostic(json);
  const heading = formatDiagnostic({ ...json, detail: "" }).trimEnd();
  const lines = ["    ├────────────────", ...explanation.map((line) => `    │ ${line}`), "", error.detail];
  return `${heading}\n${escapeControlCharacters(lines.join("\n"))}\n`;
}
