// Finds the schema of a provider: among those that the caller passes, and then among the bundled ones.
import { inflate, readBundledSchema } from "#provider-schemas";
import { isRecord } from "../../../runtime/support/records.js";
import { createInvalidProviderSchemaError } from "../../diagnostics/messages/provider-schemas.js";
import { BUNDLED_PROVIDERS } from "./bundled.js";
import type { CompactProviderSchema } from "./compact-format.js";
import { readCompactSchema } from "./compact-reader.js";
import type { ProviderSchema } from "./model.js";
import { convertProviderSchemas } from "./terraform-json.js";

/** The parsed output of `terraform providers schema -json`, an import of `hcl2js/schemas/NAME`, or an array of them. */
export type ProviderSchemasOption = object | readonly object[];

export interface ResolvedProvider {
  readonly schema: ProviderSchema;
  /** Whether the schema is certainly of the version in use: it is Terraform's output, or of the locked version. */
  readonly isExact: boolean;
  /** False if another major version is locked, whose defaults may differ. */
  readonly hasDefaults: boolean;
}

/** Terraform's and OpenTofu's default registries serve the same providers, so their host names are dropped. */
export function normalizeProviderSource(source: string): string {
  const address = source.toLowerCase().replace(/^registry\.(?:terraform\.io|opentofu\.org)\//, "");
  return address.includes("/") ? address : `hashicorp/${address}`;
}

const providersByDocument = new WeakMap<object, readonly ProviderSchema[]>();

/** Converts the `TypeError` of a malformed schema to an `HclError`. */
export function readSchema<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof TypeError ? createInvalidProviderSchemaError(error.message) : error;
  }
}

function readDocument(document: unknown): readonly ProviderSchema[] {
  if (!isRecord(document)) return convertProviderSchemas(document);
  const isCompact = isRecord(document.pages) && typeof document.source === "string";
  return providersByDocument.getOrInsertComputed(document, () =>
    isCompact
      ? [readCompactSchema(document as unknown as CompactProviderSchema, inflate)]
      : convertProviderSchemas(document),
  );
}

/** `name` is the type of a provider in the `hashicorp` namespace, such as "aws". */
export function loadBundledSchema(name: string): ProviderSchema | undefined {
  const document = BUNDLED_PROVIDERS.includes(name) ? readBundledSchema(name) : undefined;
  return document && readDocument(document)[0];
}

const getMajorVersion = (version: string): string => version.split(".")[0];

export class ProviderRegistry {
  /** By normalized source. A later schema replaces an earlier one. */
  readonly #givenSchemas: ReadonlyMap<string, ProviderSchema>;
  readonly #providers = new Map<string, ResolvedProvider | undefined>();

  constructor(
    option: ProviderSchemasOption = [],
    /** Returns the version in the dependency lock file for a normalized source. */
    private readonly getLockedVersion: (source: string) => string | undefined,
  ) {
    const schemas = readSchema(() => [option].flat().flatMap(readDocument));
    this.#givenSchemas = new Map(schemas.map((schema) => [normalizeProviderSource(schema.source), schema]));
  }

  /** `source` is normalized. */
  getProvider(source: string): ResolvedProvider | undefined {
    return this.#providers.getOrInsertComputed(source, () => {
      const schema = this.#givenSchemas.get(source) ?? loadBundledSchema(source.replace(/^hashicorp\//, ""));
      if (schema?.version === undefined) return schema && { schema, isExact: true, hasDefaults: true };
      const lockedVersion = this.getLockedVersion(source);
      const hasDefaults = getMajorVersion(lockedVersion ?? schema.version) === getMajorVersion(schema.version);
      return { schema, isExact: lockedVersion === schema.version, hasDefaults };
    });
  }
}
