// Errors in the files and variables that the CLI's options name. None quotes a value, which may be a secret.
import { HclError, type DiagnosticKind } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { createErrorAt, type Span } from "../source-file.js";

const UNDECLARED_VARIABLE: DiagnosticKind = {
  code: "value-for-undeclared-variable",
  summary: "Value for undeclared variable",
};

/** `span` locates the definition if it is in a variables file. */
export function createUndeclaredVariableError(name: string, declaredNames: Iterable<string>, span?: Span): HclError {
  const detail = `The root module declares no variable ${quoteString(name)}.${formatSuggestion(name, declaredNames)}`;
  return span ? createErrorAt(span, UNDECLARED_VARIABLE, detail) : new HclError(UNDECLARED_VARIABLE, detail);
}

export function createUndeclaredConstantError(name: string): HclError {
  return new HclError(UNDECLARED_VARIABLE, `The root module declares no const variable ${quoteString(name)}.`);
}

export function createOmittedWarningsError(omittedCount: number): HclError {
  return new HclError(
    { code: "values-for-undeclared-variables", summary: "Values for undeclared variables" },
    `The variables files set ${omittedCount} more undeclared variables.`,
  );
}

export function createInvalidJsonDataError(): HclError {
  return new HclError(
    { code: "invalid-json", summary: "Invalid JSON" },
    "The file has a number that is out of range, or an object with a duplicate property name.",
  );
}

/** `reason` is a clause, here and below. */
export function createInvalidKnownFileError(path: string, reason: string): HclError {
  return new HclError(
    { code: "invalid-known-values", summary: "Invalid known values" },
    `In ${quoteString(path)}, ${reason}.`,
  );
}

export function createInvalidStateFileError(path: string, reason: string): HclError {
  return new HclError(
    { code: "invalid-state-file", summary: "Invalid state file" },
    `In ${quoteString(path)}, ${reason}.`,
  );
}

export function createInvalidFunctionsFileError(path: string, reason: string): HclError {
  return new HclError(
    { code: "invalid-host-functions", summary: "Invalid host functions" },
    `In ${quoteString(path)}, ${reason}.`,
  );
}

export function createJsonOutputError(reason: string): HclError {
  return new HclError({ code: "unprintable-json", summary: "Cannot print the result as JSON" }, `${reason}.`);
}

export function createOutputWriteError(reason: string): HclError {
  return new HclError({ code: "failed-to-write-result", summary: "Failed to write the result" }, `${reason}.`);
}

export function createUnknownTestFileError(path: string): HclError {
  return new HclError(
    { code: "unknown-test-file", summary: "Unknown test file" },
    `The filter ${quoteString(path)} names no test file in the module's directory or its test directory.`,
  );
}

export function createCoverageThresholdError(measure: string, percentage: string, threshold: number): HclError {
  return new HclError(
    { code: "coverage-below-threshold", summary: "Coverage below threshold" },
    `The tests cover ${percentage} of the ${measure}, and the threshold is ${threshold}%.`,
  );
}

export function createInvalidTestDirectoryError(path: string): HclError {
  return new HclError(
    { code: "invalid-testing-directory", summary: "Invalid testing directory" },
    `The test directory must be a relative path inside the module's directory; received ${quoteString(path)}.`,
  );
}
