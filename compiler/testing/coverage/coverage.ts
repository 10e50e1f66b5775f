// Computes the line and branch coverage of each file from the recorded branches.
import { compareStrings } from "../../../runtime/support/strings.js";
import type { Module } from "../../config/index.js";
import type { Span } from "../../diagnostics/source-file.js";
import type { Branch } from "../../evaluate/branches.js";
import type { BranchRecorder } from "./recorder.js";
import { CoverageSites, type Counter } from "./sites.js";

export interface LineCoverage {
  readonly line: number;
  /** The highest number of evaluations among the expressions that start on the line. */
  readonly count: number;
}

export interface BranchCoverage extends LineCoverage {
  /** Identifies, within the file, the construct that the branch belongs to. */
  readonly decisionIndex: number;
  readonly kind: Branch;
  /** The number of times that the branch was taken. */
  readonly count: number;
}

export interface FileCoverage {
  readonly path: string;
  /** In ascending order, as are `branches`. */
  readonly lines: readonly LineCoverage[];
  readonly branches: readonly BranchCoverage[];
}

export const countCovered = (items: readonly LineCoverage[]): number => items.filter(({ count }) => count > 0).length;

/** Returns 100 if there is nothing to cover. */
export function getCoveredPercentage(items: readonly LineCoverage[]): number {
  return items.length === 0 ? 100 : (100 * countCovered(items)) / items.length;
}

const getLine = ({ file, start }: Span): number => file.getCodeUnitPosition(start).line;

/** `modules` must be of distinct directories. The counts of all `recorders` are added. */
export function computeCoverage(modules: Iterable<Module>, recorders: readonly BranchRecorder[]): FileCoverage[] {
  const sites = new CoverageSites();
  for (const module of modules) sites.addModule(module);
  const getCount = (counter: Counter): number =>
    recorders.reduce((sum, recorder) => sum + recorder.getCount(...counter), 0);

  const decisionsByFile = Map.groupBy(sites.decisions, ({ span }) => span.file.filename);
  const files = Array.from(
    Map.groupBy(sites.nodes, ([node]) => node.file.filename),
    ([path, nodes]) => {
      const lineCounts = new Map<number, number>();
      for (const [node, counter] of nodes.sort(([left], [right]) => left.start - right.start)) {
        const line = getLine(node);
        lineCounts.set(line, Math.max(lineCounts.get(line) ?? 0, getCount(counter)));
      }
      const decisions = (decisionsByFile.get(path) ?? []).sort((left, right) => left.span.start - right.span.start);
      const branches = decisions.flatMap(({ span, counters }, decisionIndex) =>
        counters.map((counter) => ({ line: getLine(span), decisionIndex, kind: counter[1], count: getCount(counter) })),
      );
      return { path, lines: Array.from(lineCounts, ([line, count]) => ({ line, count })), branches };
    },
  );
  return files.sort((left, right) => compareStrings(left.path, right.path));
}
