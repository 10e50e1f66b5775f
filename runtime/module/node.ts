import type { SourceLocation } from "../support/error.js";
import type { CallFrame } from "./call-trace.js";
import type { ModuleInstance } from "./instance.js";

/** A row of a compiled module's node table: one declaration, which is evaluated once for each instance of its module. */
export type EvaluationNode = readonly [
  /** Null for a constant. */
  evaluate: ((moduleInstance: ModuleInstance) => void) | null,
  /** The index of the node's module in `ModuleEvaluation.instances`. */
  moduleIndex: number,
  location: SourceLocation,
  /** Indexes of earlier rows. */
  dependencies: readonly number[],
  /** `sensitiveVariable` includes ephemeral variables. */
  role?: "variable" | "sensitiveVariable" | "validation" | "resource",
  /** The name of a variable. For a resource, the number of leading `dependencies` that `count` or `for_each` reads. */
  detail?: string | number,
];

/** Returns the module calls that lead to an instance, innermost first. */
export function getInstanceCallFrames(
  { parent, prefix, expansionNodeIndex }: ModuleInstance,
  nodes: readonly EvaluationNode[],
): CallFrame[] {
  return parent ? [[prefix.slice(0, -1), nodes[expansionNodeIndex!][2]], ...getInstanceCallFrames(parent, nodes)] : [];
}
