// The `target` plan option.
import type { Vertex } from "../config/graph.js";
import type { GraphNode } from "../config/index.js";

/** Returns the nodes that must be evaluated before `node`, including those that only `depends_on` names. */
export function getPredecessors(node: GraphNode): GraphNode[] {
  return [...node.dependencies, ...(node as Vertex).orderingDependencies];
}

/** Returns `nodes` and all their transitive predecessors. */
export function collectAncestors(nodes: Iterable<GraphNode>): Set<GraphNode> {
  const ancestors = new Set(nodes);
  for (const node of ancestors) for (const predecessor of getPredecessors(node)) ancestors.add(predecessor);
  return ancestors;
}

/**
 * Returns the nodes that `targets` name or contain, their ancestors, and the root outputs that read only
 * resources among those.
 */
export function selectTargetedNodes(order: readonly GraphNode[], targets: readonly string[]): GraphNode[] {
  const isTargeted = ({ scope, declaration }: GraphNode): boolean =>
    targets.some((target) => `${scope.prefix}${declaration.address}.`.startsWith(`${target}.`));
  const targeted = collectAncestors(order.filter(isTargeted));
  const isImplied = (node: GraphNode): boolean => {
    if (node.scope.caller || node.kind !== "output") return false;
    const resources = [...collectAncestors([node])].filter(({ kind }) => kind === "resource");
    return resources.length > 0 && resources.every((resource) => targeted.has(resource));
  };
  const selected = collectAncestors([...targeted, ...order.filter(isImplied)]);
  return order.filter((node) => selected.has(node));
}
