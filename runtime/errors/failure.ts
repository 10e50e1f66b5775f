import { consumeBudget } from "../support/budget.js";
import { HclError, type DiagnosticKind, type SourceLocation } from "../support/error.js";
import { evaluationState } from "../support/evaluation-state.js";

/**
 * An error that `try` and `can` may catch. Operations return it, because a throw is a hundred times as slow. It has no
 * location: the caller passes one to `createError`.
 */
export class EvaluationFailure {
  constructor(
    readonly errorKind: DiagnosticKind,
    /** The detail, or a function that formats it lazily, since most failures are never reported. */
    readonly reason: string | (() => string),
    /** The index of the operand or argument that caused the failure, if any. */
    readonly operand?: number,
  ) {}

  get detail(): string {
    return typeof this.reason === "string" ? this.reason : this.reason();
  }
}

/** Replaces the detail of an error in a loop over a sensitive value, whose elements carry no marks. */
export const REDACTED_DETAIL = "The cause is redacted: it may be sensitive.";

export function createError({ errorKind, detail, operand }: EvaluationFailure, location: SourceLocation): HclError {
  // Constructing an error is expensive, and `&&` or `||` may discard one in every iteration of a loop.
  consumeBudget(50);
  const operands = location[5];
  // All arguments expanded with `...` use the location of the last operand.
  const operandLocation = operands && operand !== undefined ? (operands[operand] ?? operands.at(-1)) : undefined;
  return new HclError(
    errorKind,
    evaluationState.markedLoopDepth > 0 ? REDACTED_DETAIL : detail,
    operandLocation ?? location,
  );
}

export function throwFailure(failure: EvaluationFailure, location: SourceLocation): never {
  throw createError(failure, location);
}

export function unwrapOrThrow<T>(result: T | EvaluationFailure, location: SourceLocation): T {
  if (result instanceof EvaluationFailure) throw createError(result, location);
  return result;
}
