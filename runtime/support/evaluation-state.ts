// The mutable state of the current call, and the functions that reset, save and restore it.
import { callLimits, type CallLimits } from "./limit-options.js";

interface EvaluationState {
  limits: CallLimits;
  remainingBudget: number;
  /** The cache of `memoizeForCall`. It lasts one call, since the host may mutate its input between calls. */
  memo: WeakMap<object, unknown> | undefined;
  /** The number of active loops over marked collections. Their elements are unmarked, so errors must be redacted. */
  markedLoopDepth: number;
  /** Input whose size has not yet been added to the budget. It is measured only when `remainingBudget` runs out. */
  input: unknown;
  /** Characters of source and files that have not yet been added to the budget. */
  sourceLength: number;
  /** Whether a call is in progress, so that a re-entrant call must save this state. */
  isRunning: boolean;
}

/** The state of the call in progress. */
export const evaluationState: EvaluationState = {
  limits: callLimits,
  remainingBudget: 20_000_000,
  memo: undefined,
  markedLoopDepth: 0,
  input: undefined,
  sourceLength: 0,
  isRunning: false,
};

/** Resets the state. The budget grows with the size of `input` and with `sourceLength`. */
export function resetEvaluationState(limits: CallLimits = callLimits, input?: unknown, sourceLength = 0): void {
  evaluationState.limits = limits;
  evaluationState.remainingBudget = limits.work;
  evaluationState.memo = undefined;
  evaluationState.markedLoopDepth = 0;
  evaluationState.input = input;
  evaluationState.sourceLength = sourceLength;
}

/**
 * Starts a call from the host. A getter or proxy trap can make one during another call, whose state is then returned.
 * The result must be passed to `exitCall` in a `finally` block.
 */
export function enterCall(input?: unknown, sourceLength?: number, limits?: CallLimits): EvaluationState | undefined {
  const outerState = evaluationState.isRunning ? { ...evaluationState } : undefined;
  resetEvaluationState(limits, input, sourceLength);
  evaluationState.isRunning = true;
  return outerState;
}

/** Restores `outerState`. After the outermost call, releases the input and leaves a full budget for module loading. */
export function exitCall(outerState: EvaluationState | undefined): void {
  if (outerState) Object.assign(evaluationState, outerState);
  else {
    evaluationState.isRunning = false;
    evaluationState.input = undefined;
    evaluationState.remainingBudget = callLimits.work;
  }
}

/** Calls `run`, which may reset the state or start other calls, and then restores the state of the current call. */
export function withSavedState<Result>(run: () => Result): Result {
  const state = { ...evaluationState };
  evaluationState.isRunning = true;
  try {
    return run();
  } finally {
    Object.assign(evaluationState, state);
  }
}

/** Runs an entry point of the compiler with fresh state, and leaves any call in progress unchanged. */
export function runIsolated<Result>(run: () => Result): Result {
  return withSavedState(() => {
    resetEvaluationState();
    return run();
  });
}
