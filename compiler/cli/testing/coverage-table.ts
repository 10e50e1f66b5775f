import {
  countCovered,
  getCoveredPercentage,
  type FileCoverage,
  type LineCoverage,
} from "../../testing/coverage/coverage.js";

/** Rounds down, so that only complete coverage shows as 100%. */
export function formatPercentage(items: readonly LineCoverage[]): string {
  return `${(Math.floor(10 * getCoveredPercentage(items)) / 10).toFixed(1)}%`;
}

function formatRatio(items: readonly LineCoverage[]): string {
  return items.length === 0 ? "-" : `${formatPercentage(items)} (${countCovered(items)}/${items.length})`;
}

/** A range continues across the lines that have no expression. */
function formatUncoveredLines(lines: readonly LineCoverage[]): string {
  const ranges: [first: number, last: number][] = [];
  lines.forEach(({ line, count }, index) => {
    if (count > 0) return;
    if (lines[index - 1]?.count === 0) ranges.at(-1)![1] = line;
    else ranges.push([line, line]);
  });
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
}

/** Omits the branches on uncovered lines, which the line ranges already account for. */
function formatUntakenBranches({ lines, branches }: FileCoverage): string {
  const coveredLines = new Set(lines.filter(({ count }) => count > 0).map(({ line }) => line));
  const labels = branches
    .filter(({ line, count }) => count === 0 && coveredLines.has(line))
    .map(({ line, kind }) => `${line} ${kind === "selected" ? "try" : kind}`);
  return [...new Set(labels)].join(", ");
}

export function formatCoverageTable(files: readonly FileCoverage[]): string {
  const rows = [
    ["File", "Lines", "Branches", "Uncovered lines"],
    ...files.map(({ path, lines, branches }) => [
      path,
      formatRatio(lines),
      formatRatio(branches),
      formatUncoveredLines(lines),
    ]),
    ["Total", formatRatio(files.flatMap(({ lines }) => lines)), formatRatio(files.flatMap(({ branches }) => branches))],
  ];
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((row) => row[column].length)));
  const table = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "));
  const branchLines = files.flatMap((file) => {
    const text = formatUntakenBranches(file);
    return text ? `  ${file.path}: ${text}` : [];
  });
  const lines = branchLines.length > 0 ? [...table, "", "Branches not taken, by line:", ...branchLines] : table;
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}
