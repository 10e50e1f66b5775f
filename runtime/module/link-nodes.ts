// Builds the node table of a configuration that calls a module several times, from rows that the calls share.
import type { EvaluationNode } from "./node.js";

/** A row of the node table that is valid for every call of its module. */
export type RelocatableNode = readonly [
  evaluate: EvaluationNode[0],
  /** Unique among the nodes of one module. */
  id: number,
  location: EvaluationNode[2],
  /** The `id` of a node of the same module, or the negative offset of a row of another module. */
  dependencies: readonly number[],
  role?: EvaluationNode[4],
  detail?: EvaluationNode[5],
];

/** Consecutive rows of one module. Each depends on the row at `expansionIndex`, which expands the module's call. */
export type NodeSection = readonly [moduleIndex: number, nodes: readonly RelocatableNode[], expansionIndex?: number];

export function linkNodes(sections: readonly NodeSection[]): EvaluationNode[] {
  const table: EvaluationNode[] = [];
  const rowIndexesByModule: number[][] = [];
  for (const [moduleIndex, nodes, expansionIndex] of sections) {
    const rowIndexes = (rowIndexesByModule[moduleIndex] ??= []);
    for (const [evaluate, id, location, references, role, detail] of nodes) {
      const dependencies = references.map((reference) => rowIndexes[reference] ?? table.length + reference);
      if (expansionIndex !== undefined) dependencies.push(expansionIndex);
      rowIndexes[id] = table.length;
      table.push([evaluate, moduleIndex, location, dependencies, role, detail]);
    }
  }
  return table;
}
