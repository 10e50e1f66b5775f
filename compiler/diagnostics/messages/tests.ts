// Errors and warnings of test files and their runs.
import type { DiagnosticKind, HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { createErrorAt, type Span } from "../source-file.js";

const createKind = (summary: string): DiagnosticKind => ({
  code: summary
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim()
    .replaceAll(" ", "-"),
  summary,
});

/** Returns the constructor of an error. `formatDetail` receives the arguments after the span. */
function defineError<Arguments extends unknown[]>(
  summary: string,
  formatDetail: (...args: Arguments) => string,
): (span: Span, ...args: Arguments) => HclError {
  return (span, ...args) => createErrorAt(span, createKind(summary), formatDetail(...args));
}

export function createInvalidKeywordError(span: Span, name: string, keywords: readonly string[]): HclError {
  const detail = `The ${name} argument must be one of the keywords ${keywords.join(", ")}, without quotes.`;
  return createErrorAt(span, createKind(`Invalid "${name}" keyword`), detail);
}

export function createDuplicateTestBlockError(span: Span, type: string, name: string): HclError {
  return createErrorAt(span, createKind(`Duplicate ${type} block`), `An earlier ${type} block also declares ${name}.`);
}

export const createInvalidRunNameError = defineError(
  "Invalid run block name",
  (name: string) => `The name of a run block must be an identifier; received ${quoteString(name)}.`,
);

export const createInvalidOverrideTargetError = defineError(
  "Invalid override target",
  (type: string, expected: string) => `The target of an ${type} block must be the address of a ${expected}.`,
);

export const createUndeclaredTargetWarning = defineError(
  "Invalid override target",
  (address: string) => `The module does not declare ${address}, so this override has no effect.`,
);

export const createInvalidExpectedFailureError = defineError(
  "Invalid `expect_failures` reference",
  () => "An element of expect_failures must be an input variable, an output, a resource, a data source or a check.",
);

export const createIncompatiblePlanOptionsError = defineError(
  "Incompatible plan options",
  () => "The mode refresh-only cannot be combined with refresh = false.",
);

export const createMissingProviderDefinitionError = defineError(
  "Missing provider definition",
  (name: string) => `The test file has no provider or mock_provider block for ${name}.`,
);

export const createMissingMockSourceError = defineError(
  "Failed to read mock data directory",
  (path: string) => `The source ${quoteString(path)} is not a directory.`,
);

export const createInvalidMockDataError = defineError(
  "Invalid replacement value",
  () => "The defaults, values or outputs of a mock or an override must be an object.",
);

export const createMockAttributeError = defineError(
  "Failed to compute attribute",
  (path: string) => `The mocked value of ${path} is not convertible to the type in the provider's schema.`,
);

export const createEphemeralMockError = defineError(
  "No ephemeral resource types in mock providers",
  (address: string) => `The provider of ${address} is mocked, and a mock provider has no ephemeral resources.`,
);

export const createMockImportError = defineError(
  "Invalid import request",
  (address: string) => `A mock provider cannot import ${address}. Supply its attributes in an override_resource block.`,
);

export const createNullRequiredArgumentError = defineError(
  "Missing required argument",
  (path: string) => `${path} is required, but is unset or null.`,
);

export const createInvalidRandomArgumentError = defineError(
  "Invalid Attribute Value",
  (address: string, requirement: string) => `In ${address}, ${requirement}.`,
);

export const createPreventedDestroyError = defineError(
  "Instance cannot be destroyed",
  (address: string) => `The plan destroys ${address}, whose lifecycle block sets prevent_destroy.`,
);

export const createInvalidTestReferenceError = defineError(
  "Invalid reference",
  () => "A variable in a test file can refer only to var.NAME and run.NAME.",
);

export const createMockReferenceError = defineError(
  "Variables not allowed",
  () => "The values of a mock or an override may call functions, but must not contain references.",
);

export const createUnavailableVariableError = defineError(
  "Reference to unavailable variable",
  (name: string) => `Neither the test file nor a global variable defines var.${name}.`,
);

export const createUnknownRunError = defineError(
  "Reference to unknown run block",
  (name: string) => `No earlier run block in this file is named ${quoteString(name)}.`,
);

export const createUnknownRunOutputError = defineError(
  "Reference to unknown value",
  (name: string) => `This output of run.${name} is unknown until apply. Use command = apply in that run block.`,
);

export const createUndeclaredOutputError = defineError(
  "Reference to undeclared output value",
  (name: string) => `The module does not declare an output named ${quoteString(name)}.`,
);

export const createMissingTestVariableError = defineError(
  "No value for required variable",
  (name: string) => `var.${name} has no default. Set it in a variables block, or with -var or -var-file.`,
);

export const createUnsetEphemeralVariableError = defineError(
  "No value for required variable",
  (name: string) => `var.${name} is ephemeral, so a run whose command is apply must set it, even if it has a default.`,
);

export const createInvalidTestVariableError = defineError(
  "Invalid value for input variable",
  (name: string) => `The value of var.${name} is not convertible to its declared type.`,
);

export const createUndeclaredVariableWarning = defineError(
  "Value for undeclared variable",
  (name: string) => `The module does not declare var.${name}, and no assertion of this run reads it.`,
);

export const createUnknownConditionError = defineError(
  "Unknown condition value",
  () =>
    "The condition depends on a value that is unknown until apply. Use command = apply, or supply the value in a mock or an override with override_during = plan.",
);

export const createEphemeralAssertionError = defineError(
  "Ephemeral resources cannot be asserted",
  () => "An ephemeral resource is closed before the assertions of a run are evaluated.",
);

export const createNullErrorMessageError = defineError(
  "Invalid error message",
  () => "The error message must not be null.",
);

export const createUnknownCheckError = defineError(
  "Check block assertion known after apply",
  () => "The condition depends on a value that is unknown until apply, which fails a run whose command is plan.",
);

export const createMissingFailureError = defineError(
  "Missing expected failure",
  (address: string) => `${address} is in expect_failures, but none of its conditions failed.`,
);

export const createFailureWhilePlanningWarning = defineError(
  "Expected failure while planning",
  (address: string) =>
    `${address} failed during planning, so the apply did not start. Use command = plan to expect this failure.`,
);

export const createMissingSchemaWarning = defineError(
  "Missing provider schema",
  (type: string) =>
    `No schema describes ${type}, so each attribute that is neither configured nor mocked is unknown. Supply a provider schema to generate them.`,
);

export const createSkippedProvisionerWarning = defineError(
  "Provisioner not executed",
  (address: string) => `The provisioners of ${address} were not executed.`,
);

export const TEST_ASSERTION_FAILED: DiagnosticKind = {
  code: "test-assertion-failed",
  summary: "Test assertion failed",
};
