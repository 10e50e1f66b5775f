// Errors in `import`, `moved` and `removed` blocks.
import type { HclError } from "../../../runtime/support/error.js";
import { createErrorAt, type Span } from "../source-file.js";
import { createKind } from "./kind.js";

const createError = (span: Span, summary: string, detail: string): HclError =>
  createErrorAt(span, createKind(summary), detail);

export const createImportIdentifierError = (span: Span): HclError =>
  createError(span, "Invalid import block", "An import block must set exactly one of id and identity.");

export const createImportAddressError = (span: Span): HclError =>
  createError(span, "Invalid import address", "The to argument must be the address of a managed resource instance.");

export const createImportProviderError = (span: Span): HclError =>
  createError(
    span,
    "Invalid import provider argument",
    "The provider argument must match that of the target, and cannot be set for a target in another module.",
  );

export const createImportKeyError = (span: Span, detail: string): HclError =>
  createError(span, "Invalid import 'to' expression", detail);

export const createImportKeyMismatchError = (span: Span, address: string, kind: string | undefined): HclError =>
  createImportKeyError(
    span,
    kind
      ? `${address} sets ${kind}, so the to argument needs a ${kind === "count" ? "number" : "string"} as its instance key.`
      : `${address} sets neither count nor for_each, so the to argument must have no instance key.`,
  );

export const createImportKeyValueError = (span: Span, description: string): HclError =>
  createImportKeyError(span, `An instance key must be a known, unmarked string or integer; received ${description}.`);

export const createMissingImportTargetError = (span: Span, address: string): HclError =>
  createError(span, "Configuration for import target does not exist", `The configuration does not declare ${address}.`);

export const createUndeclaredImportResourceError = (span: Span, address: string): HclError =>
  createError(span, "Resource has no configuration", `The configuration does not declare ${address}.`);

export function createDuplicateImportError(span: Span, address: string): HclError {
  const kind = { code: "duplicate-import-configuration", summary: `Duplicate import configuration for "${address}"` };
  return createErrorAt(span, kind, `Another import block already has the target ${address}.`);
}

export const createImportIdError = (span: Span, description: string): HclError =>
  createError(
    span,
    "Invalid import id argument",
    `The id argument must be a non-empty string; received ${description}.`,
  );

export const createImportIdTypeError = (span: Span, description: string): HclError =>
  createError(span, "Incorrect value type", `The id argument must be a string; received ${description}.`);

export const createImportSelfReferenceError = (span: Span, address: string): HclError =>
  createError(span, "Invalid import id argument", `The id argument cannot refer to its own target, ${address}.`);

export const createImportForEachError = (span: Span, description: string): HclError =>
  createError(
    span,
    "Invalid for_each argument",
    `The for_each argument must be a collection; received ${description}.`,
  );

export const createRedundantMoveError = (span: Span, address: string): HclError =>
  createError(span, "Redundant move statement", `The from and to arguments are both ${address}.`);

export const createAmbiguousMoveError = (span: Span, argumentName: string, address: string): HclError =>
  createError(span, "Ambiguous move statements", `Two different moved blocks have ${argumentName} = ${address}.`);

export const createMoveCycleError = (span: Span, address: string): HclError =>
  createError(span, "Cyclic dependency in move statements", `The chain of moves from ${address} returns to it.`);

export const createMoveSourceDeclaredError = (span: Span, address: string): HclError =>
  createError(span, "Moved object still exists", `The from argument is ${address}, which is still declared.`);

export const createRemovedDeclaredError = (span: Span, address: string, isModule: boolean): HclError =>
  createError(
    span,
    `Removed ${isModule ? "module" : "resource"} still exists`,
    `The from argument is ${address}, which is still declared.`,
  );

export const createRemovedKeyError = (span: Span, isModule: boolean): HclError =>
  createError(
    span,
    `${isModule ? "Module" : "Resource"} instance keys not allowed`,
    "The from argument of a removed block applies to all instances, so it must have no instance key.",
  );

export const createRemovedDataSourceError = (span: Span): HclError =>
  createError(
    span,
    "Data source address not allowed",
    "The from argument must be a managed resource or a module call.",
  );

export const createRemovedProvisionerError = (span: Span): HclError =>
  createError(
    span,
    "Invalid provisioner block",
    "A provisioner in a removed block must set when = destroy, and the from argument must be a resource.",
  );
