// Errors for OpenTofu's additions to the language. Under the Terraform dialect, each has Terraform's summary.
import { HclError } from "../../../runtime/support/error.js";
import { describeInput } from "../../../runtime/values/describe.js";
import { createErrorAt, type Span } from "../source-file.js";
import { createKind } from "./kind.js";

export const formatDialectHint = (construct: string): string =>
  `Only OpenTofu has ${construct}. To select it, pass --dialect opentofu or set the dialect option.`;

const createDialectError = (span: Span, summary: string, construct: string): HclError =>
  createErrorAt(span, createKind(summary), formatDialectHint(construct));

export const createEncryptionError = (span: Span): HclError =>
  createDialectError(span, "Unsupported block type", "the encryption block");

export const createProviderForEachError = (span: Span): HclError =>
  createDialectError(span, "Reserved argument name in provider block", "for_each in a provider block");

export const createComputedImportKeyError = (span: Span): HclError =>
  createDialectError(span, "Invalid address", "computed instance keys in an import block without for_each");

export const createModuleLifecycleError = (span: Span): HclError =>
  createDialectError(span, "Reserved block type name in module block", "a lifecycle block in a module block");

export const createEnabledError = (span: Span): HclError =>
  createDialectError(span, "Unsupported argument", "the enabled argument");

export const createProviderKeyError = (span: Span): HclError =>
  createDialectError(span, "Invalid provider configuration reference", "instance keys of provider configurations");

export const createTofuObjectError = (span: Span): HclError =>
  createDialectError(span, "Reference to undeclared resource", "the tofu object");

export function createInvalidDialectError(dialect: unknown): HclError {
  const detail = `The dialect must be "terraform" or "opentofu"; received ${describeInput(dialect)}.`;
  return new HclError(createKind("Invalid option"), detail);
}

export function createEnabledConflictError(span: Span, argumentName: string): HclError {
  const kind = createKind(`Invalid combination of "${argumentName}" and "enabled"`);
  return createErrorAt(span, kind, `A block cannot set both ${argumentName} and enabled.`);
}

export function createMarkedSourceError(span: Span, argumentName: string, address: string): HclError {
  const detail = `The ${argumentName} argument cannot read ${address}, which is sensitive or ephemeral.`;
  return createErrorAt(span, createKind("Sensitive value not allowed"), detail);
}
