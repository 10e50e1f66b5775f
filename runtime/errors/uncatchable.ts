import { HclError, type DiagnosticKind, type SourceLocation } from "../support/error.js";
import { evaluationState } from "../support/evaluation-state.js";
import { attachLocation } from "./attach-location.js";

/**
 * An error in a function that `try` and `can` must not catch, because the call might succeed in Terraform.
 * `attachCallLocation` adds the location of the call.
 */
export class UncatchableCallError extends HclError {
  /** Replaces `detail` when an argument is sensitive. */
  readonly redactedDetail: string;

  /** `formatDetail` builds the detail from `subject`, which may contain argument values. */
  constructor(errorKind: DiagnosticKind, subject: string, formatDetail: (subject: string) => string) {
    super(errorKind, formatDetail(subject));
    this.redactedDetail = formatDetail("(sensitive value)");
  }
}

/** Returns `thrown` with any argument values removed from its detail. */
export function redactError(thrown: unknown): unknown {
  if (!(thrown instanceof UncatchableCallError)) return thrown;
  return new UncatchableCallError(thrown, "", () => thrown.redactedDetail);
}

export function attachCallLocation(thrown: unknown, call: SourceLocation): unknown {
  return attachLocation(evaluationState.markedLoopDepth > 0 ? redactError(thrown) : thrown, call);
}
