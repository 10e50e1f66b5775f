// Disagreements between a configuration and a provider's schema.
import { HclError } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import { createErrorAt, type Span } from "../source-file.js";

export function createInvalidProviderSchemaError(detail: string): HclError {
  return new HclError({ code: "invalid-provider-schema", summary: "Invalid provider schema" }, detail);
}

const TYPE_NOUNS = { resource: "resource type", data: "data source", ephemeral: "ephemeral resource" };

export function createUnknownTypeError(
  span: Span,
  mode: keyof typeof TYPE_NOUNS,
  type: string,
  source: string,
  types: Iterable<string>,
): HclError {
  return createErrorAt(
    span,
    { code: "invalid-resource-type", summary: `Invalid ${TYPE_NOUNS[mode]}` },
    `The provider ${source} has no ${TYPE_NOUNS[mode]} ${quoteString(type)}.${formatSuggestion(type, types)}`,
  );
}

/** The summary is that of the provider's SDK. */
export function createReadOnlyAttributeError(span: Span, name: string, isLegacySdk: boolean): HclError {
  const summary = isLegacySdk ? "Value for unconfigurable attribute" : "Invalid Configuration for Read-Only Attribute";
  return createErrorAt(
    span,
    { code: "read-only-attribute", summary },
    `The provider computes the attribute ${quoteString(name)}, so it cannot be set.`,
  );
}

/** Extends the detail of `error`, which a schema of what may be another provider version caused. */
export function createSchemaWarning(error: HclError, source: string, version: string | undefined): HclError {
  const detail = `${error.detail} This is according to ${source} ${version}; for another version, pass its schema.`;
  return new HclError(error, detail, HclError.getLocation(error));
}
