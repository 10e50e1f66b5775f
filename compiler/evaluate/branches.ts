// The events from which coverage is computed.
import { INVALID_CONDITION_RESULT } from "../../runtime/errors/catalogue.js";
import { convertToBoolPreservingMarks } from "../../runtime/operations/coerce.js";
import type { Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import type { Span } from "../diagnostics/source-file.js";

/** What happened at a span. Each comment names the construct that the span is of. */
export type Branch =
  /** An entire expression, or a subexpression that is not always evaluated for its value. */
  | "evaluated"
  /** A conditional. */
  | "true"
  | "false"
  /** One iteration of a `for`. */
  | "included"
  | "excluded"
  /** The argument of `try` that is its result. */
  | "selected"
  /** The `count` or `for_each` of a resource, module call or dynamic block. */
  | "none"
  | "some"
  /** The condition of a validation, precondition, postcondition or check. */
  | "passed"
  | "failed";

export interface BranchObserver {
  /** Receives each branch that is taken. A branch that is evaluated only for its type or its errors is not taken. */
  readonly onBranch?: (span: Span, branch: Branch) => void;
}

/** Reports `result`, the value of a rule's `condition`, unless it is unknown or invalid. */
export function recordRuleResult(condition: Span, result: Value, { onBranch }: BranchObserver): void {
  if (!onBranch) return;
  const outcome = unmark(convertToBoolPreservingMarks(result, INVALID_CONDITION_RESULT) as Value);
  if (typeof outcome === "boolean") onBranch(condition, outcome ? "passed" : "failed");
}
