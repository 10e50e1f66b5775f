import { resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import type { ModuleConfigNode } from "../config/index.js";
import type { PlanRun } from "./run.js";

/** The cost units of printing one instance or declaration. */
const WORK_PER_ENTRY = 4000;

function countDeclarations({ module: { variables, outputs, resources }, children }: ModuleConfigNode): number {
  const ownCount = 1 + variables.size + outputs.size + resources.size;
  return children.values().reduce((count, child) => count + countDeclarations(child), ownCount);
}

/** Printing has its own budget: a value that shares its children can be exponentially larger as text. */
export function resetPrintBudget({ module, resources, dataSources, limits, input }: PlanRun): void {
  const entryCount = resources.length + dataSources.length + countDeclarations(module.root);
  resetEvaluationState({ ...limits, work: limits.work + WORK_PER_ENTRY * entryCount }, input, module.sourceLength);
}
