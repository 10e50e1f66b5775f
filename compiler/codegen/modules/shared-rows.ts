// Emits a node table in which the rows that several calls of a module have in common occur once:
//
//   const vpcNodes = [[vpcLocalTags, 3, locations[4], [0]], ...];
//   const evaluationNodes = linkNodes([[1, [[aVarName, 0, ...], ...vpcNodes], 0], [2, [[bVarName, 0, ...], ...vpcNodes], 9]]);
import { linkNodes } from "../../../runtime/module/index.js";
import type { GraphNode, Module } from "../../config/index.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import type { CompilationUnit } from "../../js/unit.js";
import { emitRow, type NodeRow } from "./node-row.js";
import { getModuleName } from "./symbols.js";

/** With fewer repeated rows than this, a flat table is smaller than the sections and the code that links them. */
const MIN_REPEATED_ROW_COUNT = 32;

/** One distinct `RelocatableNode`. */
interface SharedRow {
  readonly row: NodeRow;
  readonly id: number;
  readonly references: readonly number[];
  useCount: number;
  /** The rows that precede and follow it in any section. Undefined stands for the boundary of a section. */
  readonly predecessors: Set<SharedRow | undefined>;
  readonly successors: Set<SharedRow | undefined>;
}

interface Section {
  readonly moduleIndex: number;
  readonly expansionIndex: number | undefined;
  readonly rows: SharedRow[];
}

function createSections(rows: readonly NodeRow[]): Section[] {
  const nodeIds = new Map<Module, Map<string, number>>();
  const getNodeId = ({ scope, kind, declaration }: GraphNode): number => {
    const ids = nodeIds.getOrInsertComputed(scope.module, () => new Map());
    return ids.getOrInsert(`${kind} ${declaration.address}`, ids.size);
  };
  const sharedRows = new Map<string, SharedRow>();
  const sections: Section[] = [];
  rows.forEach((row, rowIndex) => {
    const { node, functionName, moduleIndex, span, dependencyIndexes, roleColumns } = row;
    const expansionIndex = dependencyIndexes.find((index) => {
      const dependency = rows[index].node;
      return dependency.kind === "expansion" && dependency.child === node.scope;
    });
    const references = dependencyIndexes
      .filter((index) => index !== expansionIndex)
      .map((index) => (rows[index].moduleIndex === moduleIndex ? getNodeId(rows[index].node) : index - rowIndex));
    const id = getNodeId(node);
    const key = JSON.stringify([functionName?.name, id, span.file.filename, span.start, references, roleColumns]);
    const sharedRow = sharedRows.getOrInsertComputed(key, () => {
      return { row, id, references, useCount: 0, predecessors: new Set(), successors: new Set() };
    });
    sharedRow.useCount++;
    if (sections.at(-1)?.moduleIndex !== moduleIndex) sections.push({ moduleIndex, expansionIndex, rows: [] });
    sections.at(-1)!.rows.push(sharedRow);
  });
  for (const section of sections) {
    section.rows.forEach(({ predecessors, successors }, index) => {
      predecessors.add(section.rows[index - 1]);
      successors.add(section.rows[index + 1]);
    });
  }
  return sections;
}

/** Splits `rows` into the longest runs that occur only as a whole. */
function splitIntoRuns(rows: readonly SharedRow[]): SharedRow[][] {
  const runs: SharedRow[][] = [];
  rows.forEach((row, index) => {
    if (rows[index - 1]?.successors.size === 1 && row.predecessors.size === 1) runs.at(-1)!.push(row);
    else runs.push([row]);
  });
  return runs;
}

function emitRun(unit: CompilationUnit, run: readonly SharedRow[]): b.JsExpression[] {
  const emitRows = (): b.JsExpression[] => run.map(({ row, id, references }) => emitRow(unit, row, id, references));
  const [first] = run;
  if (first.useCount === 1) return emitRows();
  const hint = toCamelCase(`${getModuleName(first.row.node.scope)}_nodes`);
  const argument = unit.defineTopLevel(first, hint, () => b.array(emitRows()));
  return [{ type: "SpreadElement", argument } as never];
}

/** Returns an expression for the table of `rows`, or undefined if too few of them repeat. */
export function emitSharedRows(unit: CompilationUnit, rows: readonly NodeRow[]): b.JsExpression | undefined {
  const sections = createSections(rows);
  const distinctRowCount = new Set(sections.flatMap((section) => section.rows)).size;
  if (rows.length - distinctRowCount < MIN_REPEATED_ROW_COUNT) return undefined;
  const emitSection = ({ moduleIndex, expansionIndex, rows: sectionRows }: Section): b.JsExpression =>
    b.array([
      b.literal(moduleIndex),
      b.array(splitIntoRuns(sectionRows).flatMap((run) => emitRun(unit, run))),
      ...(expansionIndex === undefined ? [] : [b.literal(expansionIndex)]),
    ]);
  return unit.callRuntime(linkNodes, b.array(sections.map(emitSection)));
}
