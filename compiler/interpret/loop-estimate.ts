// Estimates the iterations of an expression before it runs, from the lengths of the collections that it references.
import { isRecord } from "../../runtime/support/records.js";
import { getContents, unmark } from "../../runtime/values/values.js";
import { evaluateExpression, type EvaluationEnvironment } from "../evaluate/index.js";
import type { Expression, TemplateFor } from "../syntax/ast.js";
import { findReferences, getChildNodes, listDescendants, type Reference } from "../syntax/references.js";

export interface Loop {
  /** The free references in the collection. */
  readonly references: readonly Reference[];
  /** The innermost loop whose body contains this one. */
  readonly outer: Loop | undefined;
}

/** Returns the `for` expressions and directives in `expression`, each after its outer loop. */
export function findLoops(expression: Expression): Loop[] {
  const loops: Loop[] = [];
  let references: Map<unknown, Reference> | undefined;
  const pending: [Expression | TemplateFor, Loop?][] = [[expression]];
  for (const [node, outer] of pending) {
    if (node.kind !== "for" && node.kind !== "templateFor") {
      for (const child of getChildNodes(node)) pending.push([child, outer]);
      continue;
    }
    references ??= new Map(findReferences(expression).map((reference) => [reference.node, reference]));
    const loop = {
      references: listDescendants(node.collection).flatMap((child) => references!.get(child) ?? []),
      outer,
    };
    loops.push(loop);
    for (const child of getChildNodes(node)) pending.push([child, child === node.collection ? outer : loop]);
  }
  return loops;
}

function getCollectionLength({ node }: Reference, environment: EvaluationEnvironment): number {
  const contents = getContents(unmark(evaluateExpression(node, environment).value));
  return Array.isArray(contents) ? contents.length : isRecord(contents) ? Object.keys(contents).length : 1;
}

/** Assumes that each loop is as long as the longest collection that it references. */
export function estimateIterations(loops: readonly Loop[], environment: EvaluationEnvironment): number {
  const counts = new Map<Loop | undefined, number>();
  let total = 0;
  for (const loop of loops) {
    const length = loop.references.reduce(
      (max, reference) => Math.max(max, getCollectionLength(reference, environment)),
      1,
    );
    const count = length * (counts.get(loop.outer) ?? 1);
    counts.set(loop, count);
    total += count;
  }
  return total;
}
