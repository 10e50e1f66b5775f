import { countCovered, type FileCoverage } from "./coverage.js";

function formatRecord({ path, lines, branches }: FileCoverage): string {
  const unevaluatedLines = new Set(lines.filter(({ count }) => count === 0).map(({ line }) => line));
  const branchEntries = [...Map.groupBy(branches, ({ decisionIndex }) => decisionIndex).values()].flatMap((group) =>
    group.map(
      ({ line, decisionIndex, count }, index) =>
        `BRDA:${line},${decisionIndex},${index},${unevaluatedLines.has(line) ? "-" : count}`,
    ),
  );
  return [
    "TN:",
    // The format has no escapes, and a line break would start another entry.
    `SF:${path.replace(/[\r\n]/g, "?")}`,
    ...branchEntries,
    `BRF:${branches.length}`,
    `BRH:${countCovered(branches)}`,
    ...lines.map(({ line, count }) => `DA:${line},${count}`),
    `LF:${lines.length}`,
    `LH:${countCovered(lines)}`,
    "end_of_record\n",
  ].join("\n");
}

/** Formats `files` as an lcov tracefile. */
export function formatLcov(files: readonly FileCoverage[]): string {
  return files.map(formatRecord).join("");
}
