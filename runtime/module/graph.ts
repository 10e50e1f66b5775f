// Evaluates the node table of a compiled module, in dependency order.
import { attachLocation } from "../errors/attach-location.js";
import { LIMIT_EXCEEDED } from "../errors/catalogue.js";
import { InputTypeError } from "../host/input-error.js";
import { consumeBudget } from "../support/budget.js";
import { HclError } from "../support/error.js";
import { evaluationState } from "../support/evaluation-state.js";
import { addCallTrace } from "./call-trace.js";
import { UnknownExpansionError } from "./expansion.js";
import type { ModuleEvaluation } from "./instance.js";
import { getInstanceCallFrames, type EvaluationNode } from "./node.js";
import { createUnknownExpansionError } from "./unknown-expansion.js";
import { createInputTypeDiagnostics, createVariablesError } from "./variable-diagnostics.js";

const NODE_COST = 2;

/**
 * Appends `thrown` to the evaluation's diagnostics if it is an input type error or comes from a validation rule.
 * Rethrows limit errors and non-HCL errors. Rethrows any other error only if there are no diagnostics yet.
 */
function handleNodeError(evaluation: ModuleEvaluation, nodes: readonly EvaluationNode[], thrown: unknown): void {
  const { nodeIndex, module, diagnostics } = evaluation;
  const [, , location, , role] = nodes[nodeIndex];
  if (thrown instanceof InputTypeError)
    return void diagnostics.push(...createInputTypeDiagnostics(evaluation, nodes[nodeIndex], thrown));
  const error =
    thrown instanceof UnknownExpansionError
      ? createUnknownExpansionError(evaluation, nodes, thrown)
      : attachLocation(thrown, location);
  addCallTrace(error, getInstanceCallFrames(module, nodes));
  if (!(error instanceof HclError) || error.code === LIMIT_EXCEEDED.code) throw error;
  if (role === "validation") {
    diagnostics.push({
      nodeIndex,
      module,
      errorKind: error,
      message: error.detail,
      location: HclError.getLocation(error)!,
    });
  } else if (diagnostics.length === 0) throw error;
}

/** After an invalid variable, continues with the nodes that do not depend on it, to report all invalid variables. */
export function evaluateGraph(evaluation: ModuleEvaluation, nodes: readonly EvaluationNode[]): void {
  const { diagnostics, instances, warnings } = evaluation;
  const failedNodes = new Set<number>();
  for (let nodeIndex = 0; nodeIndex < nodes.length; nodeIndex++) {
    const node = nodes[nodeIndex];
    const diagnosticCount = diagnostics.length;
    if (diagnosticCount > 0 && node[3].some((dependency) => failedNodes.has(dependency))) {
      failedNodes.add(nodeIndex);
      continue;
    }
    evaluation.nodeIndex = nodeIndex;
    const moduleInstances = instances[node[1]] ?? [];
    for (let instanceIndex = 0; instanceIndex < moduleInstances.length; instanceIndex++) {
      try {
        consumeBudget(NODE_COST);
        evaluationState.markedLoopDepth = 0;
        evaluation.module = moduleInstances[instanceIndex];
        const warningCount = warnings.length;
        node[0]?.(evaluation.module);
        for (let warningIndex = warningCount; warningIndex < warnings.length; warningIndex++)
          addCallTrace(warnings[warningIndex], getInstanceCallFrames(evaluation.module, nodes));
      } catch (thrown) {
        handleNodeError(evaluation, nodes, thrown);
        failedNodes.add(nodeIndex);
      }
    }
    if (diagnostics.length > diagnosticCount) failedNodes.add(nodeIndex);
  }
  if (diagnostics.length > 0) throw createVariablesError(diagnostics, nodes);
}
