import type { GraphNode } from "../../config/index.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";

export interface LoweredNode {
  readonly node: GraphNode;
  /** The function that evaluates the node. Undefined if the node has no run-time work. */
  readonly functionName: b.Identifier | undefined;
  readonly moduleIndex: number;
}

/** The columns of an `EvaluationNode`. */
export interface NodeRow extends LoweredNode {
  readonly span: Span;
  readonly dependencyIndexes: readonly number[];
  readonly roleColumns: readonly (string | number | undefined)[];
}

/** Emits an `EvaluationNode` or a `RelocatableNode`, which differ in the meaning of `index` and `dependencies`. */
export function emitRow(
  unit: CompilationUnit,
  { functionName, span, roleColumns }: NodeRow,
  index: number,
  dependencies: readonly number[],
): b.JsExpression {
  return b.array([
    functionName ?? b.literal(null),
    b.literal(index),
    unit.referenceLocation({ span }),
    b.array(dependencies.map(b.literal)),
    ...roleColumns.map((column) => b.literal(column!)),
  ]);
}
