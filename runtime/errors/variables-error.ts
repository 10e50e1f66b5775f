import { HclError, type Range, type SourceLocation } from "../support/error.js";

export interface VariableProblem {
  /** The variable's name. */
  readonly variable: string;
  /** `var.name`, or `module.a["x"].var.name` in a child. */
  readonly address: string;
  /** The keys and indexes of the invalid field. Empty if the problem concerns the whole variable. */
  readonly path: readonly (string | number)[];
  readonly code: string;
  readonly summary: string;
  /** For a failed validation, the author's message. */
  readonly message: string;
  readonly range: Range;
}

const MAX_LISTED_COUNT = 20;

/**
 * Lists every variable that is missing, has the wrong type or fails validation. Its summary and location are those of
 * the first.
 */
export class VariablesError extends HclError {
  readonly problems: readonly VariableProblem[];

  constructor(problems: readonly VariableProblem[], location: SourceLocation) {
    const lines = problems.slice(0, MAX_LISTED_COUNT).map(({ address, message }) => `${address}: ${message}`);
    if (problems.length > MAX_LISTED_COUNT) lines.push(`And ${problems.length - MAX_LISTED_COUNT} more.`);
    super(problems[0], lines.join("\n"), location);
    this.problems = problems;
  }
}
