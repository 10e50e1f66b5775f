// Finds the managed resources whose changes make Terraform read a data source only during apply.
import type { DeferralInfo } from "../../runtime/module/deferral.js";
import type { Vertex } from "./graph.js";
import type { GraphNode } from "./model.js";

const isManaged = (node: GraphNode): boolean => node.kind === "resource" && node.declaration.mode === "resource";

/** Returns the nodes that `depends_on` names: in `vertex`, and in the calls that lead to its module. */
function listExplicitDependencies(vertex: Vertex): Vertex[] {
  const { scope, dependencies, orderingDependencies } = vertex;
  return scope.caller ? orderingDependencies.concat(listExplicitDependencies(dependencies[0])) : orderingDependencies;
}

/** Returns `vertices` with their transitive dependencies. */
function listAncestors(vertices: readonly Vertex[]): Vertex[] {
  const ancestors = new Set(vertices);
  for (const { dependencies, orderingDependencies } of ancestors)
    for (const dependency of dependencies.concat(orderingDependencies)) ancestors.add(dependency);
  return [...ancestors];
}

/**
 * Returns the resources that the data source `node` references directly or through `depends_on`. A module in
 * `depends_on` stands for all that it depends on, and so does a data source that has conditions.
 */
export function listDeferringResources(node: GraphNode): GraphNode[] {
  if (node.kind !== "resource" || node.declaration.mode !== "data") return [];
  const { preconditions, postconditions } = node.declaration;
  const vertex = node as Vertex;
  if (preconditions.length + postconditions.length > 0) return listAncestors([vertex]).filter(isManaged);
  const explicit = listExplicitDependencies(vertex);
  const indirect = listAncestors(explicit.filter(({ kind }) => kind !== "resource"));
  return [...new Set([...vertex.dependencies, ...explicit, ...indirect].filter(isManaged))];
}

export function getDeferralInfo(node: GraphNode): DeferralInfo {
  const { local, external } = Object.groupBy(listDeferringResources(node), ({ scope }) =>
    scope === node.scope ? "local" : "external",
  );
  return {
    localDependencies: local?.map(({ declaration }) => declaration.address),
    externalDependencies: external?.map(({ scope, declaration }) => scope.prefix + declaration.address),
  };
}
