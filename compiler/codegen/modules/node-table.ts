// Emits the array of `EvaluationNode` rows that `evaluateGraph` iterates at run time.
import type { GraphNode } from "../../config/index.js";
import { getErrorSpan, getExpansionDependencies, getRoleColumns } from "../../config/node-columns.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import { emitRow, type LoweredNode, type NodeRow } from "./node-row.js";
import { emitSharedRows } from "./shared-rows.js";

/** `loweredNodes` must be in dependency order. */
export function emitNodeTable(unit: CompilationUnit, loweredNodes: readonly LoweredNode[]): b.Identifier {
  const rows: NodeRow[] = [];
  const rowIndexes = new Map<GraphNode, number>();
  const getRowIndexes = (nodes: Iterable<GraphNode>): number[] =>
    [...nodes].flatMap((node) => rowIndexes.get(node) ?? []);
  const mayPropagateFailure = (dependency: GraphNode): boolean =>
    rowIndexes.has(dependency) && dependency.kind !== "resource" && dependency.kind !== "expansion";

  for (const { node, functionName, moduleIndex } of loweredNodes) {
    // A constant needs a row only to propagate a variable's failure to the nodes that must then be skipped.
    if (!functionName && !node.dependencies.values().some(mayPropagateFailure)) continue;
    const expansionDependencies = getExpansionDependencies(node);
    const dependencyIndexes = getRowIndexes(new Set([...(expansionDependencies ?? []), ...node.dependencies]));
    const roleColumns = getRoleColumns(node, expansionDependencies && getRowIndexes(expansionDependencies).length);
    rowIndexes.set(node, rows.length);
    rows.push({ node, functionName, moduleIndex, span: getErrorSpan(node), dependencyIndexes, roleColumns });
  }
  const table =
    emitSharedRows(unit, rows) ??
    b.array(rows.map((row) => emitRow(unit, row, row.moduleIndex, row.dependencyIndexes)));
  return unit.defineTopLevel({}, "evaluationNodes", () => table);
}
