// Errors in `provider` blocks and in references to them.
import type { HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { createErrorAt, type Span } from "../source-file.js";
import { createKind } from "./kind.js";

export function createInvalidAliasError(span: Span, alias: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-provider-configuration-alias", summary: "Invalid provider configuration alias" },
    `The alias argument must be an identifier; received ${quoteString(alias)}.`,
  );
}

export function createReservedArgumentError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    { code: "reserved-argument-name-in-provider-block", summary: "Reserved argument name in provider block" },
    `A provider block cannot have the argument ${quoteString(name)}.`,
  );
}

export function createMissingProviderBaseError(span: Span, key: string): HclError {
  return createErrorAt(
    span,
    { code: "missing-base-provider-configuration", summary: "Missing base provider configuration for override" },
    `No primary file of this module declares the provider configuration ${key}.`,
  );
}

export function createMissingAliasError(span: Span): HclError {
  const detail = "A provider block with for_each must have an alias.";
  return createErrorAt(span, createKind('Alias required when using "for_each"'), detail);
}

export function createDuplicateProviderKeyError(span: Span, key: string): HclError {
  return createErrorAt(span, createKind("Duplicate provider address"), `The providers argument sets ${key} twice.`);
}

export function createUndeclaredProviderError(span: Span, key: string): HclError {
  return createErrorAt(
    span,
    createKind("Provider configuration not present"),
    `This module has no provider block for ${key}, and does not receive it in the providers argument of its call.`,
  );
}

export function createUnpassedProviderError(span: Span, key: string): HclError {
  const detail = `The module lists ${key} in configuration_aliases, so the providers argument must set it.`;
  return createErrorAt(span, createKind("Missing required provider configuration"), detail);
}

export function createProviderOverrideError(span: Span, key: string): HclError {
  const detail = `The module configures ${key} itself, so the providers argument cannot set it.`;
  return createErrorAt(span, createKind("Cannot override provider configuration"), detail);
}

export function createProviderMismatchError(span: Span, key: string, expected: string, actual: string): HclError {
  const detail = `In the module, ${key} is the provider ${expected}; received a configuration of ${actual}.`;
  return createErrorAt(span, createKind("Provider type mismatch"), detail);
}

export function createProviderKeyMismatchError(span: Span, key: string, hasForEach: boolean): HclError {
  const detail = hasForEach
    ? `${key} sets for_each, so a reference to it needs an instance key.`
    : `${key} does not set for_each, so a reference to it must have no instance key.`;
  return createErrorAt(span, createKind("Invalid resource provider configuration"), detail);
}
