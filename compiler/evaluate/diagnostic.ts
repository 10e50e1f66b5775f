import { REDACTED_DETAIL, type EvaluationFailure } from "../../runtime/errors/failure.js";
import type { HclError } from "../../runtime/support/error.js";
import { createErrorAt, type Span } from "../diagnostics/source-file.js";

/** An evaluation error. Most are dropped by `try` or an untaken branch, so the detail and the `HclError` are lazy. */
export class EvaluationDiagnostic {
  readonly #failure: EvaluationFailure;
  readonly #isRedacted: boolean;

  constructor(
    failure: EvaluationFailure,
    readonly span: Span,
    isRedacted: boolean,
  ) {
    this.#failure = failure;
    this.#isRedacted = isRedacted;
  }

  get code(): string {
    return this.#failure.errorKind.code;
  }

  get summary(): string {
    return this.#failure.errorKind.summary;
  }

  get detail(): string {
    return this.#isRedacted ? REDACTED_DETAIL : this.#failure.detail;
  }

  createError(): HclError {
    return createErrorAt(this.span, this.#failure.errorKind, this.detail);
  }
}
