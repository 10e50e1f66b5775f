import type { DiagnosticKind } from "../../../runtime/support/error.js";

/** Returns the kind that has `summary`, with the words of the summary as its code. */
export function createKind(summary: string): DiagnosticKind {
  return {
    code: summary
      .toLowerCase()
      .match(/[a-z]+/g)!
      .join("-"),
    summary,
  };
}
