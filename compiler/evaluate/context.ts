import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import type { Value } from "../../runtime/values/model.js";
import { DYNAMIC } from "../../runtime/values/values.js";
import type { Span } from "../diagnostics/source-file.js";
import type { Branch } from "./branches.js";
import { EvaluationDiagnostic } from "./diagnostic.js";
import type { EvaluationEnvironment } from "./environment.js";
import type { LazyValue } from "./input/host-input.js";

/** A name bound by a `for` or a splat. */
export interface Binding {
  readonly name: string | undefined;
  readonly value: LazyValue;
  readonly outer: Binding | undefined;
}

/** Bounds the memory of a loop in which every iteration fails. */
const MAX_LOOP_DIAGNOSTIC_COUNT = 100;

/**
 * The mutable state of one evaluation. Diagnostics form a stack: a construct reads `errorCount` before it evaluates a
 * subexpression, and uses that index to detect, reorder or drop the subexpression's errors.
 */
export class EvaluationContext {
  readonly diagnostics: EvaluationDiagnostic[] = [];
  bindings: Binding | undefined = undefined;
  /**
   * True while only a type or an error is needed: in an untaken branch, in an operand after a decisive one, and in the
   * precheck of a `for` condition.
   */
  isSpeculative = false;
  /** The number of diagnostics that the right operands of the enclosing `&&` and `||` operators may still cancel. */
  cancellableErrorCount = 0;

  constructor(readonly environment: EvaluationEnvironment) {}

  get errorCount(): number {
    return this.diagnostics.length;
  }

  /** Records `failure` at `span`, and returns `placeholder`, the value with which evaluation continues. */
  reportFailure(failure: EvaluationFailure, span: Span, placeholder: Value = DYNAMIC): Value {
    this.diagnostics.push(new EvaluationDiagnostic(failure, span, evaluationState.markedLoopDepth > 0));
    return placeholder;
  }

  /** Removes and returns the diagnostics from `startIndex` on. */
  takeDiagnostics(startIndex: number): EvaluationDiagnostic[] {
    return this.diagnostics.splice(startIndex);
  }

  appendDiagnostics(diagnostics: readonly EvaluationDiagnostic[]): void {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
  }

  dropDiagnostics(startIndex: number): void {
    if (this.diagnostics.length > startIndex) this.diagnostics.length = startIndex;
  }

  /** Retains only the first diagnostics of the loop that began at `startIndex`. */
  truncateLoopDiagnostics(startIndex: number): void {
    this.dropDiagnostics(startIndex + MAX_LOOP_DIAGNOSTIC_COUNT);
  }

  findBinding(name: string): Binding | undefined {
    let binding = this.bindings;
    while (binding && binding.name !== name) binding = binding.outer;
    return binding;
  }

  recordBranch(span: Span, branch: Branch): void {
    if (!this.isSpeculative) this.environment.onBranch?.(span, branch);
  }
}
