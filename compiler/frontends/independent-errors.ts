// Lowering stops at the first error of an expression. Checks that continue after an error then find the others.
import { HclError, type Position } from "../../runtime/support/error.js";
import { DiagnosticList } from "../diagnostics/diagnostic-list.js";

export const comparePositions = (left: Position, right: Position): number =>
  left.line - right.line || left.column - right.column;

/** Two checks can word one error differently, and report it at an expression or at its last step. */
function isSameError({ range: left }: HclError, { range: right }: HclError): boolean {
  if (!left || left.filename !== right?.filename) return false;
  return comparePositions(left.start, right.start) === 0 || comparePositions(left.end, right.end) === 0;
}

function getThrownErrors(check: () => unknown): readonly HclError[] {
  try {
    check();
    return [];
  } catch (error) {
    if (error instanceof HclError) return error.diagnostics;
    throw error;
  }
}

/**
 * Returns the result of `action`. If it throws an `HclError`, runs `checks` and rethrows that error with theirs
 * appended to its `diagnostics`, in source order. The checks cost nothing for a valid source, and cannot reject one.
 */
export function runWithErrorChecks<Result>(action: () => Result, checks: readonly (() => unknown)[]): Result {
  const errors = new DiagnosticList();
  try {
    return action();
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    // This throws at once if the error is an exceeded limit.
    errors.add(error);
    const found = [...error.diagnostics];
    for (const check of checks)
      found.push(
        ...getThrownErrors(check).filter((candidate) => !found.some((known) => isSameError(known, candidate))),
      );
    const additional = found.slice(error.diagnostics.length).filter(({ range }) => range);
    for (const other of additional.sort((left, right) => comparePositions(left.range!.start, right.range!.start)))
      errors.add(other);
    errors.throwIfErrors();
    throw error;
  }
}
