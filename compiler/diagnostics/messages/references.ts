// Errors in resolving references and in ordering the dependency graph.
import { UNKNOWN_VARIABLE, UNSUPPORTED_ATTRIBUTE } from "../../../runtime/errors/catalogue.js";
import { HclError, type DiagnosticKind } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { createErrorAt, type Span } from "../source-file.js";

export type DeclarationCategory = "input variable" | "local value" | "module" | "resource";

const INVALID_REFERENCE: DiagnosticKind = { code: "invalid-reference", summary: "Invalid reference" };
const MAX_DISPLAYED_CYCLE_LENGTH = 30;

export function createUndeclaredKind(category: DeclarationCategory): DiagnosticKind {
  return {
    code: `reference-to-undeclared-${category.replace(" ", "-")}`,
    summary: `Reference to undeclared ${category}`,
  };
}

export function createInvalidAttributeKind(root: string): DiagnosticKind {
  return { code: "invalid-built-in-attribute", summary: `Invalid "${root}" attribute` };
}

export function createUndeclaredReferenceError(
  span: Span,
  category: DeclarationCategory,
  address: string,
  declarations: Iterable<{ readonly address: string }>,
): HclError {
  const addresses = Array.from(declarations, (declaration) => declaration.address);
  const suggestion = addresses.includes(`data.${address}`)
    ? ` Did you mean data.${address}?`
    : formatSuggestion(address, addresses);
  return createErrorAt(span, createUndeclaredKind(category), `The module does not declare ${address}.${suggestion}`);
}

export function createIncompleteReferenceError(span: Span, expectedForm: string, kind = INVALID_REFERENCE): HclError {
  return createErrorAt(span, kind, `The reference must have the form ${expectedForm}. For a string, add quotes.`);
}

export function createTypeAsValueError(span: Span, name: string): HclError {
  return createErrorAt(span, UNKNOWN_VARIABLE, `Expected a value; received the type keyword ${name}.`);
}

export function createInvalidAttributeError(
  span: Span,
  root: string,
  name: string,
  names: readonly string[],
): HclError {
  return createErrorAt(
    span,
    createInvalidAttributeKind(root),
    `The ${root} object has no attribute ${quoteString(name)}.${formatSuggestion(name, names)}`,
  );
}

export function createUnsupportedAttributeError(
  span: Span,
  type: string,
  name: string,
  names: readonly string[],
): HclError {
  return createErrorAt(
    span,
    UNSUPPORTED_ATTRIBUTE,
    `A ${type} resource has no attribute ${quoteString(name)}, only ${names.join(", ")}.`,
  );
}

/** `names` lists the members of the cycle. Each depends on the next, and the last on the first. */
export function createCycleError(span: Span, names: readonly string[]): HclError {
  const omittedCount = names.length - MAX_DISPLAYED_CYCLE_LENGTH;
  const displayedNames =
    omittedCount > 1 ? names.toSpliced(MAX_DISPLAYED_CYCLE_LENGTH / 2, omittedCount, `(${omittedCount} more)`) : names;
  return createErrorAt(
    span,
    { code: "cycle", summary: "Cycle" },
    `Each declaration depends on the next: ${[...displayedNames, names[0]].join(" -> ")}.`,
  );
}

export function createReservedSymbolError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    { code: "reserved-symbol-name", summary: "Reserved symbol name" },
    `Terraform reserves the name ${quoteString(name)}. For a resource of that type, write resource.${name}.`,
  );
}

export function createCountOutOfScopeError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "reference-to-count-in-non-counted-context", summary: 'Reference to "count" in non-counted context' },
    "count.index is in scope only in a block that sets count.",
  );
}

export function createEachOutOfScopeError(span: Span, attributeName: string): HclError {
  return createErrorAt(
    span,
    {
      code: "reference-to-each-without-for-each",
      summary:
        attributeName === "value"
          ? "each.value cannot be used in this context"
          : 'Reference to "each" in context without for_each',
    },
    `each.${attributeName} is in scope only in a resource or module block that sets for_each. A dynamic block has its own iterator.`,
  );
}

export function createSelfOutOfScopeError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-self-reference", summary: 'Invalid "self" reference' },
    "self is in scope only in postcondition, provisioner and connection blocks.",
  );
}

export function createScopedResourceError(span: Span, address: string, checkName: string): HclError {
  return createErrorAt(
    span,
    { code: "reference-to-scoped-resource", summary: "Reference to scoped resource" },
    `${address} is in scope only in the check block ${quoteString(checkName)}.`,
  );
}

export function createMissingInstanceKeyError(
  span: Span,
  address: string,
  expansionKind: "count" | "for_each",
): HclError {
  return createErrorAt(
    span,
    { code: "missing-resource-instance-key", summary: "Missing resource instance key" },
    `${address} sets ${expansionKind}, so an attribute access requires an instance key, as in ${address}[${expansionKind === "count" ? "0" : '"key"'}].`,
  );
}

export function createUnexpectedInstanceKeyError(span: Span, address: string): HclError {
  return createErrorAt(
    span,
    { code: "unexpected-resource-instance-key", summary: "Unexpected resource instance key" },
    `${address} sets neither count nor for_each. Remove the instance key.`,
  );
}

export function createInvalidInstanceKeyError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-index-key", summary: "Invalid index key" },
    `An instance key must be a string or an integer; received ${span.file.text.slice(span.start, span.end)}.`,
  );
}

export function createCountAttributeError(span: Span, address: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-resource-count-attribute", summary: "Invalid resource count attribute" },
    `A resource has no count attribute. For the number of instances, write length(${address}).`,
  );
}

export function createAttributeDependencyError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-depends-on-reference", summary: "Invalid depends_on reference" },
    "A reference in depends_on must name an object, not one of its attributes.",
  );
}

export function createSelfReferencingLocalError(span: Span, address: string): HclError {
  return createErrorAt(
    span,
    { code: "self-referencing-local-value", summary: "Self-referencing local value" },
    `${address} refers to itself, which is a cycle.`,
  );
}

export function createSelfReferencingBlockError(span: Span, address: string): HclError {
  return createErrorAt(
    span,
    { code: "self-referential-block", summary: "Self-referential block" },
    `${address} refers to itself, which is a cycle.`,
  );
}

export function createSelfReferencingConditionError(span: Span, type: string, address: string): HclError {
  return createErrorAt(
    span,
    { code: "self-referencing-condition", summary: `Invalid reference in ${type}` },
    `A ${type} of ${address} cannot refer to ${address}. A postcondition can use self.`,
  );
}

export function createUnknownTargetError(target: string, addresses: Iterable<string>): HclError {
  return new HclError(
    { code: "invalid-target", summary: "Invalid target" },
    `${quoteString(target)} is not declared. A target is an address such as output.x, local.x, aws_vpc.x or module.x.${target.includes("[") ? " A target has no instance keys." : formatSuggestion(target, addresses)}`,
  );
}

export function createInvalidTargetsError(): HclError {
  return new HclError(
    { code: "invalid-target", summary: "Invalid target" },
    "The targets option must be an array of strings.",
  );
}
