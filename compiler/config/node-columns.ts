// Computes the columns of an `EvaluationNode`, for generated code and for the interpreter.
import type { EvaluationNode } from "../../runtime/module/node.js";
import type { Span } from "../diagnostics/source-file.js";
import type { GraphNode, InputVariable } from "./model.js";

type RoleColumns = [role?: EvaluationNode[4], detail?: EvaluationNode[5]];

const isMarked = ({ sensitive, ephemeral }: InputVariable): boolean => sensitive || ephemeral;

/** Returns the span that is reported for a node's errors that have no location of their own. */
export function getErrorSpan({ kind, declaration, scope }: GraphNode): Span {
  if (kind === "resource" || kind === "expansion") return declaration.expansion?.expression ?? declaration.span;
  // Messages quote the source line, so the argument of a sensitive variable must not be the location.
  const isQuotable = kind === "variable" && !isMarked(declaration);
  return (isQuotable ? scope.caller?.call.arguments.get(declaration.name)?.value : undefined) ?? declaration.span;
}

/** Returns the dependencies of a resource that its `count` or `for_each` reads. */
export function getExpansionDependencies(node: GraphNode): GraphNode[] | undefined {
  if (node.kind !== "resource" || !node.declaration.expansion) return undefined;
  const start = node.scope.caller ? 1 : 0;
  return node.dependencies.slice(start, start + node.expansionDependencyCount);
}

/** Returns the `role` and `detail` columns of a node's row. */
export function getRoleColumns({ kind, declaration }: GraphNode, expansionDependencyCount?: number): RoleColumns {
  if (kind === "resource") return expansionDependencyCount === undefined ? [kind] : [kind, expansionDependencyCount];
  if (kind === "variable") return [isMarked(declaration) ? "sensitiveVariable" : kind, declaration.name];
  return kind === "validation" ? [kind, declaration.name] : [];
}
