// Reports an unknown `count` or `for_each`, with the resource attributes that the caller must supply to make it known.
import { INVALID_COUNT_ARGUMENT, INVALID_FOR_EACH_ARGUMENT } from "../errors/catalogue.js";
import { HclError } from "../support/error.js";
import { formatPathStep } from "../support/message-format.js";
import type { UnknownExpansionError } from "./expansion.js";
import type { ModuleEvaluation, UnknownAttributeRead } from "./instance.js";
import type { EvaluationNode } from "./node.js";

const MAX_LISTED_ATTRIBUTE_COUNT = 3;

/**
 * Returns the unknown reads of the current node and of its transitive dependencies. The search continues through the
 * arguments of other resources only if `entersResources` is set.
 */
function findUnknownReads(
  { nodeIndex, module, unknownReads }: ModuleEvaluation,
  nodes: readonly EvaluationNode[],
  entersResources: boolean,
): UnknownAttributeRead[] {
  // A read in another instance of the current module cannot affect this instance.
  const relevantReads = unknownReads.filter(
    (read) => nodes[read.nodeIndex][1] !== nodes[nodeIndex][1] || read.module.prefix === module.prefix,
  );
  const readsByNode = Map.groupBy(relevantReads, (read) => read.nodeIndex);
  const visitedIndexes = new Set([nodeIndex]);
  for (const index of visitedIndexes) {
    const [, , , dependencies, , expansionDependencyCount] = nodes[index];
    const dependencyCount = index === nodeIndex ? (expansionDependencyCount as number | undefined) : undefined;
    for (const dependency of dependencies.slice(0, dependencyCount)) {
      const role = nodes[dependency][4];
      if (role !== "validation" && (entersResources || role !== "resource")) visitedIndexes.add(dependency);
    }
  }
  return [...visitedIndexes].flatMap((index) => readsByNode.get(index) ?? []);
}

export function createUnknownExpansionError(
  evaluation: ModuleEvaluation,
  nodes: readonly EvaluationNode[],
  { argument }: UnknownExpansionError,
): HclError {
  const directReads = findUnknownReads(evaluation, nodes, false);
  const reads = directReads.length > 0 ? directReads : findUnknownReads(evaluation, nodes, true);
  const names = [
    ...new Set(reads.map(({ address, attribute }) => address + (attribute ? formatPathStep(attribute) : ""))),
  ];
  const nameList =
    names.slice(0, MAX_LISTED_ATTRIBUTE_COUNT).join(", ") +
    (names.length > MAX_LISTED_ATTRIBUTE_COUNT ? " and more" : "");
  // A resource is a single node, so the argument that made each read is not recorded.
  const qualifier = directReads.length === 0 && names.length > 1 ? "at least one of " : "";
  const cause =
    names.length > 0
      ? `${qualifier}${nameList}, which a provider computes. Supply it as a known value.`
      : "a value that is unknown until apply.";
  const errorKind = argument === "count" ? INVALID_COUNT_ARGUMENT : INVALID_FOR_EACH_ARGUMENT;
  return new HclError(errorKind, `The ${argument} argument depends on ${cause}`, nodes[evaluation.nodeIndex][2]);
}
