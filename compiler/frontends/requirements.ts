// Lists what a call of a built module may need and lacks: included files, and the values of data sources.
import { markAsWarning, type HclError } from "../../runtime/support/error.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import type { GraphNode } from "../config/index.js";
import { selectRules } from "../config/provider-rules.js";
import { createIncludeRequiredWarning, createKnownValueRequiredWarning } from "../diagnostics/messages/requirements.js";

/** Whether a rule of `runtime/providers` reads the data source, and has the `provider` block that it needs. */
function isComputedOffline({ declaration, dependencies }: GraphNode & { kind: "resource" }): boolean {
  const { rules, readsSettings } = selectRules(declaration, () => false);
  return rules.length > 0 && (!readsSettings || dependencies.some(({ kind }) => kind === "provider"));
}

/** Returns the data sources that `roots` read through variables, locals and outputs that are not in `visited`. */
function findDataSources(roots: readonly GraphNode[], visited: Set<GraphNode>): GraphNode[] {
  const dataSources: GraphNode[] = [];
  const pending = [...roots];
  for (const node of pending) {
    if (visited.has(node) || node.kind === "validation" || node.kind === "expansion") continue;
    visited.add(node);
    if (node.kind !== "resource" || isComputedOffline(node))
      for (const dependency of node.dependencies) pending.push(dependency);
    else if (node.declaration.mode === "data") dataSources.push(node);
  }
  return dataSources;
}

/** Reports each data source once, at the first `count` or `for_each` that depends on it. */
function findDataSourceWarnings(order: readonly GraphNode[]): HclError[] {
  const visited = new Set<GraphNode>();
  return order.flatMap((node) => {
    if ((node.kind !== "resource" && node.kind !== "expansion") || !node.declaration.expansion) return [];
    const { kind, expression } = node.declaration.expansion;
    const end = node.kind === "resource" ? (node.scope.caller ? 1 : 0) + node.expansionDependencyCount : undefined;
    return findDataSources(node.dependencies.slice(0, end), visited).map(({ scope, declaration }) =>
      createKnownValueRequiredWarning(expression, kind, scope.prefix + declaration.address),
    );
  });
}

/** `order` must have been lowered with `externalResources`, which records the paths that are not constant. */
export function findRequirementWarnings(order: readonly GraphNode[], { files }: ExternalResources): HclError[] {
  const reads = files?.embedding.globs.length === 0 ? [...files.embedding.dynamicReads] : [];
  return [...reads.map((call) => createIncludeRequiredWarning(call, call.name)), ...findDataSourceWarnings(order)].map(
    markAsWarning,
  );
}
