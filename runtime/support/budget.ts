// Enforces the run-time limits. The budget is measured in cost units, of which `limits.work` is the initial amount.
import { HclError, type DiagnosticKind, type SourceLocation } from "./error.js";
import { evaluationState } from "./evaluation-state.js";
import { measureInput } from "./input-size.js";
import type { Limits } from "./limit-options.js";

export const LIMIT_EXCEEDED: DiagnosticKind = { code: "limit-exceeded", summary: "Limit exceeded" };

/** Creates the error for the limit `name`. Always throw it: `try` and `can` would catch a returned failure. */
export function createLimitError(
  name: keyof Limits,
  limits: Partial<Limits> = evaluationState.limits,
  location?: SourceLocation,
): HclError {
  const growth = name === "work" && limits.workPerCharacter ? ", plus the budget for the input size" : "";
  const detail = `Exceeded the "${name}" limit of ${limits[name]}${growth}. See the limits option.`;
  return new HclError(LIMIT_EXCEEDED, detail, location);
}

/** Increases the budget by the size of the input, once per call, and returns the remaining budget. */
export function growBudget(): number {
  const { input, sourceLength, limits } = evaluationState;
  const size = limits.workPerCharacter && sourceLength + measureInput(input);
  evaluationState.input = undefined;
  evaluationState.sourceLength = 0;
  return (evaluationState.remainingBudget += size && size * limits.workPerCharacter);
}

/** Deducts `cost` from the budget, or throws. Call it before the work, and once per loop rather than per element. */
export function consumeBudget(cost: number): void {
  if ((evaluationState.remainingBudget -= cost) < 0 && growBudget() < 0) throw createLimitError("work");
}

export function checkLengthLimit(length: number): void {
  if (length > evaluationState.limits.stringLength) throw createLimitError("stringLength");
}

/** Checks `length` and deducts the cost of creating or scanning a string of that length. */
export function consumeStringBudget(length: number): void {
  checkLengthLimit(length);
  consumeBudget(length >> 4);
}
