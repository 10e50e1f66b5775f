// Sorts the dependency graph topologically, and selects the nodes that the `targets` option requires.
import { defaultLimits, type Limits } from "../../runtime/support/limit-options.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import { DiagnosticList } from "../diagnostics/diagnostic-list.js";
import * as messages from "../diagnostics/messages/references.js";
import { buildGraph, type Vertex } from "./graph.js";
import type { GraphNode, ModuleConfigNode } from "./model.js";

export interface OrderOptions {
  /** Addresses without instance keys, such as `output.x`, `module.m.aws_vpc.this`, or `module.m` for an entire module. */
  readonly targets?: readonly string[];
  readonly limits?: Limits;
}

const UNVISITED = -1;
const FINISHED = -2;

function getAbsoluteAddress({ scope, declaration }: Vertex): string {
  return scope.prefix + declaration.address;
}

function formatCycleMember(vertex: Vertex): string {
  return (
    getAbsoluteAddress(vertex) +
    (vertex.kind === "validation" || vertex.kind === "expansion" ? ` (${vertex.kind})` : "")
  );
}

/**
 * Returns `vertices` in depth-first postorder, and records in `diagnostics` each cycle that shares no vertex with an
 * earlier one. The stack is explicit, because a chain of locals can have any length.
 */
function sortTopologically(vertices: readonly Vertex[], diagnostics: DiagnosticList): Vertex[] {
  const order: Vertex[] = [];
  const stack: Vertex[] = [];
  // By the index of the vertex: its index in `stack`, `UNVISITED` or `FINISHED`, and the number of its visited edges.
  const states = new Int32Array(vertices.length).fill(UNVISITED);
  const edgeCounts = new Uint32Array(vertices.length);
  // A cycle that starts below this stack index overlaps one that is already recorded.
  let minCycleIndex = 0;

  function visitVertex(vertex: Vertex): void {
    const state = states[vertex.index];
    if (state === UNVISITED) states[vertex.index] = stack.push(vertex) - 1;
    else if (state >= minCycleIndex) {
      diagnostics.add(messages.createCycleError(vertex.declaration.span, stack.slice(state).map(formatCycleMember)));
      minCycleIndex = stack.length;
    }
  }

  for (const start of vertices) {
    visitVertex(start);
    while (stack.length > 0) {
      const { index, dependencies, orderingDependencies } = stack[stack.length - 1];
      const edgeIndex = edgeCounts[index]++;
      if (edgeIndex < dependencies.length) visitVertex(dependencies[edgeIndex]);
      else if (edgeIndex < dependencies.length + orderingDependencies.length)
        visitVertex(orderingDependencies[edgeIndex - dependencies.length]);
      else {
        order.push(stack.pop()!);
        states[index] = FINISHED;
        minCycleIndex = Math.min(minCycleIndex, stack.length);
      }
    }
  }
  return order;
}

function selectTargets(targets: readonly string[], vertices: readonly Vertex[]): Set<Vertex> {
  if (!Array.isArray(targets) || targets.some((target) => typeof target !== "string"))
    throw messages.createInvalidTargetsError();
  const unmatchedTargets = new Set(targets);
  const selected = new Set(vertices.filter((vertex) => unmatchedTargets.has(getAbsoluteAddress(vertex))));
  for (const vertex of selected) unmatchedTargets.delete(getAbsoluteAddress(vertex));
  for (const target of unmatchedTargets)
    throw messages.createUnknownTargetError(target, vertices.map(getAbsoluteAddress));

  // A set's iterator also visits the elements that are added during iteration.
  for (const vertex of selected) {
    if (vertex.kind === "module") for (const member of vertex.orderingDependencies) selected.add(member);
  }
  for (const vertex of selected) for (const dependency of vertex.dependencies) selected.add(dependency);
  return selected;
}

/**
 * Resolves every reference, and returns the nodes in dependency order, with the root's variables and validations as
 * early as possible. Invalid references and cycles are errors even in nodes that `targets` does not select.
 */
export function sortByDependencies(
  root: ModuleConfigNode,
  { targets, limits = defaultLimits }: OrderOptions = {},
): GraphNode[] {
  const vertices = collectErrors((diagnostics) => buildGraph(root, limits, diagnostics));
  const order = collectErrors((diagnostics) => sortTopologically(vertices, diagnostics));
  if (targets === undefined) return order;
  const selected = selectTargets(targets, vertices);
  return order.filter((vertex) => selected.has(vertex));
}

/** Returns all nodes in dependency order. An invalid reference adds no edge, and is not reported. */
export function sortDespiteInvalidReferences(root: ModuleConfigNode, limits: Limits): GraphNode[] {
  const vertices = buildGraph(root, limits, new DiagnosticList());
  return collectErrors((diagnostics) => sortTopologically(vertices, diagnostics));
}
