import { evaluationState, resetEvaluationState, withSavedState } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";

/** The work that compile-time evaluation may use. A `CompilationUnit` is one. */
export interface CompileBudget {
  readonly limits: Limits;
  /** Finite only when a running call compiles a template, and is charged for it. */
  remainingBudget: number;
}

/** Returns a budget that bounds each evaluation by `limits`, with no bound on their total. */
export const createCompileBudget = (limits: Limits): CompileBudget => ({ limits, remainingBudget: Infinity });

/** Runs `action` in a fresh evaluation state with at most `maxWork`, and charges `budget` for the work used. */
export function runWithBudget<Result>(budget: CompileBudget, maxWork: number, action: () => Result): Result {
  const work = Math.min(maxWork, budget.remainingBudget);
  return withSavedState(() => {
    resetEvaluationState(budget.limits);
    evaluationState.remainingBudget = work;
    try {
      return action();
    } finally {
      budget.remainingBudget -= work - Math.max(0, evaluationState.remainingBudget);
    }
  });
}
