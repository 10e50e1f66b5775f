// Errors in the blocks and arguments of a module, found while it is loaded.
import { FUNCTION_CALLS_NOT_ALLOWED, VARIABLES_NOT_ALLOWED } from "../../../runtime/errors/catalogue.js";
import type { DiagnosticKind, HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { describeInput } from "../../../runtime/values/describe.js";
import { createErrorAt, type Span } from "../source-file.js";

interface DeclarationSummaries {
  /** One summary for each label. */
  readonly invalidLabels: readonly string[];
  /** `TYPE` is a placeholder for the first label. */
  readonly duplicate: string;
  readonly missingBase?: string;
}

/** Terraform's summaries, by the type of the declaring block. */
const DECLARATION_SUMMARIES: Record<string, DeclarationSummaries> = {
  variable: {
    invalidLabels: ["Invalid variable name"],
    duplicate: "Duplicate variable declaration",
    missingBase: "Missing base variable declaration to override",
  },
  locals: {
    invalidLabels: ["Invalid local value name"],
    duplicate: "Duplicate local value definition",
    missingBase: "Missing base local value definition to override",
  },
  output: {
    invalidLabels: ["Invalid output name"],
    duplicate: "Duplicate output definition",
    missingBase: "Missing base output definition to override",
  },
  module: {
    invalidLabels: ["Invalid module instance name"],
    duplicate: "Duplicate module call",
    missingBase: "Missing module call to override",
  },
  resource: {
    invalidLabels: ["Invalid resource type name", "Invalid resource name"],
    duplicate: 'Duplicate resource "TYPE" configuration',
    missingBase: "Missing resource to override",
  },
  data: {
    invalidLabels: ["Invalid data source name", "Invalid data resource name"],
    duplicate: 'Duplicate data "TYPE" configuration',
    missingBase: "Missing data resource to override",
  },
  ephemeral: {
    invalidLabels: ["Invalid ephemeral resource type", "Invalid ephemeral resource name"],
    duplicate: 'Duplicate ephemeral "TYPE" configuration',
  },
  check: { invalidLabels: ["Invalid check block name"], duplicate: 'Duplicate check "TYPE" configuration' },
  action: {
    invalidLabels: ["Invalid action type name", "Invalid action name"],
    duplicate: 'Duplicate action "TYPE" configuration',
    missingBase: "Missing resource to override",
  },
  provider: { invalidLabels: [], duplicate: "Duplicate provider configuration" },
};

/** The block types for which Terraform's summary is not `Duplicate TYPE block`. */
const DUPLICATE_BLOCK_SUMMARIES = new Map([
  ["_", "Duplicate escaping block"],
  ["backend", "Duplicate 'backend' configuration block"],
  ["cloud", "Duplicate HCP Terraform configurations"],
  ["content", "Extraneous dynamic content block"],
  ["data", "Multiple data resource blocks"],
  ["required_providers", "Duplicate required providers configuration"],
]);

export const INVALID_LIFECYCLE_BLOCK: DiagnosticKind = {
  code: "invalid-lifecycle-block",
  summary: "Invalid lifecycle block",
};
export const INVALID_REQUIRED_PROVIDERS_BLOCK: DiagnosticKind = {
  code: "invalid-required-providers-block",
  summary: "Invalid required_providers block",
};
export const POSTCONDITIONS_NOT_ALLOWED: DiagnosticKind = {
  code: "postconditions-not-allowed",
  summary: "Postconditions are not allowed",
};

export function createReservedBlockKind(parentType: string): DiagnosticKind {
  return { code: "reserved-block-type-name", summary: `Reserved block type name in ${parentType} block` };
}

export function createInvalidLifecycleBlockKind(mode: string): DiagnosticKind {
  return { code: "invalid-lifecycle-nested-block", summary: `Invalid ${mode} resource lifecycle nested block` };
}

function formatPosition({ file, start }: Span): string {
  return `${file.filename}:${file.getPosition(start).line}`;
}

export function createForbiddenBlockError(span: Span, kind: DiagnosticKind, type: string): HclError {
  return createErrorAt(span, kind, `Terraform does not allow a block of type ${quoteString(type)} here.`);
}

export function createLabelCountError(
  span: Span,
  type: string,
  labels: readonly string[],
  actualCount: number,
): HclError {
  const kind =
    actualCount < labels.length
      ? { code: "missing-label", summary: `Missing ${labels[actualCount]} for ${type}` }
      : { code: "extraneous-label", summary: `Extraneous label for ${type}` };
  const header = [type, ...labels.map((label) => `"${label.toUpperCase()}"`)].join(" ");
  return createErrorAt(
    span,
    kind,
    `The label count of a ${type} block must be ${labels.length}, as in ${header} { ... }; received ${actualCount}.`,
  );
}

export function createVariablesNotAllowedError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    VARIABLES_NOT_ALLOWED,
    `An argument that is evaluated at load time must be constant; received a reference to ${quoteString(name)}.`,
  );
}

export function createCallsNotAllowedError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    FUNCTION_CALLS_NOT_ALLOWED,
    `An argument that is evaluated at load time must be constant; received a call to ${quoteString(name)}.`,
  );
}

export function createQuotedTypeError(span: Span, type: string): HclError {
  const isLegacy = type === "string" || type === "list" || type === "map";
  const summary = isLegacy ? "Invalid quoted type constraints" : "Invalid legacy variable type hint";
  return createErrorAt(
    span,
    { code: "quoted-type-constraint", summary },
    `The type argument must be unquoted, as in string or list(string); received ${quoteString(type)}.`,
  );
}

export function createUnsupportedArgumentError(
  span: Span,
  name: string,
  names: Iterable<string>,
  isBlock = false,
): HclError {
  return createErrorAt(
    span,
    { code: "unsupported-argument", summary: "Unsupported argument" },
    `An argument named ${quoteString(name)} is not expected here.${isBlock ? " It is a block type: remove the equals sign." : formatSuggestion(name, names)}`,
  );
}

export function createUnsupportedBlockError(
  span: Span,
  type: string,
  types: Iterable<string>,
  isArgument = false,
): HclError {
  return createErrorAt(
    span,
    { code: "unsupported-block-type", summary: "Unsupported block type" },
    `A block of type ${quoteString(type)} is not expected here.${isArgument ? " It is an argument: add an equals sign." : formatSuggestion(type, types)}`,
  );
}

export function createUnexpectedBlockError(span: Span, type: string): HclError {
  return createErrorAt(
    span,
    { code: "unexpected-block", summary: `Unexpected "${type}" block` },
    `Only arguments are allowed here. To define ${quoteString(type)} as an object, add an equals sign.`,
  );
}

export function createMissingArgumentError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    { code: "missing-required-argument", summary: "Missing required argument" },
    `The argument ${quoteString(name)} is required, but the block does not set it.`,
  );
}

export function createInvalidNameError(span: Span, blockType: string, name: string, labelIndex = 0): HclError {
  return createErrorAt(
    span,
    { code: "invalid-name", summary: DECLARATION_SUMMARIES[blockType].invalidLabels[labelIndex] },
    `A name must start with a letter or _, and contain only letters, digits, _ and -; received ${quoteString(name)}.`,
  );
}

export function createReservedVariableError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    { code: "reserved-variable-name", summary: "Invalid variable name" },
    `The variable name ${quoteString(name)} is reserved, because it has a special meaning in a module block.`,
  );
}

export function createDuplicateDeclarationError(
  span: Span,
  blockType: string,
  firstLabel: string,
  address: string,
  previous: Span,
): HclError {
  return createErrorAt(
    span,
    { code: "duplicate-declaration", summary: DECLARATION_SUMMARIES[blockType].duplicate.replace("TYPE", firstLabel) },
    `${address} is already declared at ${formatPosition(previous)}.`,
  );
}

export function createDuplicateBlockError(span: Span, type: string, previous: Span): HclError {
  return createErrorAt(
    span,
    { code: "duplicate-block", summary: DUPLICATE_BLOCK_SUMMARIES.get(type) ?? `Duplicate ${type} block` },
    `Only one ${type} block is allowed; the first is at ${formatPosition(previous)}.`,
  );
}

export function createDuplicateArgumentError(span: Span, name: string, previous: Span): HclError {
  return createErrorAt(
    span,
    { code: "duplicate-argument", summary: "Duplicate argument" },
    `The argument ${quoteString(name)} is already set at ${formatPosition(previous)}.`,
  );
}

export function createMissingOverrideBaseError(span: Span, blockType: string, address: string): HclError {
  return createErrorAt(
    span,
    { code: "missing-override-base", summary: DECLARATION_SUMMARIES[blockType].missingBase! },
    `An override file can only change an existing declaration, and no other file declares ${address}.`,
  );
}

export function createBlockOverrideError(span: Span, type: string): HclError {
  return createErrorAt(
    span,
    {
      code: "block-not-overridable",
      summary:
        type === "moved" || type === "import" ? `Cannot override '${type}' blocks` : `Can't override ${type} blocks`,
    },
    `An override file cannot contain a block of type ${quoteString(type)}. Change the original file instead.`,
  );
}

export function createDependsOnOverrideError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "unsupported-override", summary: "Unsupported override" },
    "An override file cannot set depends_on. Change the original block instead.",
  );
}

export function createLifecycleArgumentError(span: Span, mode: string, name: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-lifecycle-argument", summary: `Invalid ${mode} resource lifecycle argument` },
    `The lifecycle argument ${quoteString(name)} is valid only in a resource block.`,
  );
}

export function createScopedExpansionError(span: Span, name: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-scoped-data-expansion", summary: `Invalid "${name}" attribute` },
    `A data block in a check block cannot set ${name}.`,
  );
}

export function createActionDependencyError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-depends-on-action-reference", summary: "Invalid depends_on Action Reference" },
    "The depends_on argument cannot refer to an action.",
  );
}

export function createCountWithForEachError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-combination-of-count-and-for-each", summary: 'Invalid combination of "count" and "for_each"' },
    "The count and for_each arguments are mutually exclusive. Remove one.",
  );
}

export function createUnsuitableValueError(span: Span, name: string, expectedType: string, value: unknown): HclError {
  return createErrorAt(
    span,
    { code: "unsuitable-value-type", summary: "Unsuitable value type" },
    `The ${name} argument must be a ${expectedType}; received ${describeInput(value)}.`,
  );
}

export function createLiteralRequiredError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "literal-required", summary: "Invalid expression" },
    "An argument that is required to load the module must be a literal.",
  );
}

export function createNullDefaultError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-default-value-for-variable", summary: "Invalid default value for variable" },
    "The default argument cannot be null, because nullable is false.",
  );
}

export function createMarkedConstantError(span: Span, flag: string): HclError {
  return createErrorAt(
    span,
    { code: "marked-const-variable", summary: `Const variable cannot be ${flag}` },
    `The const and ${flag} arguments are mutually exclusive. Remove one.`,
  );
}

export function createConstantConditionError(span: Span, type: string): HclError {
  return createErrorAt(
    span,
    { code: "constant-condition", summary: `Invalid ${type} expression` },
    `The condition argument of the ${type} block must contain at least one reference.`,
  );
}

export function createUnrelatedValidationError(span: Span, address: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-variable-validation-condition", summary: "Invalid variable validation condition" },
    `The condition argument must refer to ${address}, which it validates.`,
  );
}

export function createMissingAssertionError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "zero-assert-blocks", summary: "Zero assert blocks" },
    "A check block must contain at least one assert block.",
  );
}

export function createStaticListRequiredError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "static-list-required", summary: "Invalid expression" },
    "The argument must be a static list: a tuple constructor such as [a, b].",
  );
}

export function createStaticReferenceRequiredError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "static-reference-required", summary: "Invalid expression" },
    "The expression must be a static reference, with no operators, calls or computed keys.",
  );
}

export function createInvalidProviderError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-provider-configuration-reference", summary: "Invalid provider configuration reference" },
    "The provider argument must be a provider name with an optional alias, such as aws or aws.west.",
  );
}

export function createInvalidIteratorError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-dynamic-iterator-name", summary: "Invalid dynamic iterator name" },
    "The iterator argument must be a single identifier.",
  );
}

export function createMissingContentError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "missing-dynamic-content-block", summary: "Missing dynamic content block" },
    "A dynamic block must contain a content block with the body of the generated blocks.",
  );
}

export function createDynamicMetaBlockError(span: Span, type: string): HclError {
  return createErrorAt(
    span,
    { code: "unsupported-block-type", summary: "Unsupported block type" },
    `A ${type} block is decoded before evaluation, so it cannot be dynamic.`,
  );
}

export function createIgnoreChangesWildcardError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-ignore-changes-wildcard", summary: "Invalid ignore_changes wildcard" },
    'The ignore_changes argument does not accept "*". To ignore every argument, set ignore_changes = all.',
  );
}

export function createInvalidMoveAddressError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-address", summary: "Invalid address" },
    "The from and to arguments must each name a resource or a module call.",
  );
}

export function createMismatchedMoveError(span: Span): HclError {
  return createErrorAt(
    span,
    { code: "invalid-moved-addresses", summary: 'Invalid "moved" addresses' },
    "The from and to arguments must both name resources or both name module calls.",
  );
}

export function createInvalidTypeSpecificationError(span: Span, detail: string): HclError {
  return createErrorAt(span, { code: "invalid-type-specification", summary: "Invalid type specification" }, detail);
}

export function createInvalidOptionalDefaultError(span: Span, reason: string): HclError {
  return createErrorAt(
    span,
    { code: "invalid-default-value-for-optional-attribute", summary: "Invalid default value for optional attribute" },
    `The default value is not convertible to the attribute's type: ${reason}.`,
  );
}
