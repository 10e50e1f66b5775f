// What a provider declares about its resources, data sources, configuration and functions.
import type { Type } from "../../../runtime/values/model.js";

/** A `"group"` is a single block that is never null: when it is absent, its attributes are. */
export type Nesting = "single" | "group" | "list" | "set" | "map";

export type DefaultValue = string | number | boolean;

export interface AttributeSchema {
  /** The type of the value. It has no optional attributes: `nested` says which may be omitted. */
  readonly type: Type;
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly writeOnly: boolean;
  /** Set if the attribute's objects have attributes with flags of their own. */
  readonly nested?: NestedBlockSchema;
  /** What the provider plans for a new resource when the attribute is unset. Absent where that was not measured. */
  readonly default?: DefaultValue;
}

/** One object may describe several identical blocks. Look names up with `own`: the records have a prototype. */
export interface BlockSchema {
  readonly attributes: Readonly<Record<string, AttributeSchema>>;
  readonly blocks: Readonly<Record<string, NestedBlockSchema>>;
}

export interface NestedBlockSchema extends BlockSchema {
  readonly nesting: Nesting;
  readonly minItems: number;
  /** 0 means no limit. */
  readonly maxItems: number;
}

export interface ResourceSchema extends BlockSchema {
  /** The `schema_version` of plans and states. */
  readonly version: number;
  /**
   * Whether `id` is both optional and computed, as the older plugin SDK makes it. Such a resource may plan a default
   * for an optional attribute that is not computed.
   */
  readonly legacySdk: boolean;
}

export interface ParameterSchema {
  readonly name: string;
  readonly type: Type;
  readonly nullable: boolean;
}

export interface FunctionSchema {
  readonly parameters: readonly ParameterSchema[];
  readonly variadicParameter?: ParameterSchema;
  readonly returnType: Type;
}

export type ResourceKind = "resource" | "data" | "ephemeral";

/** Each lookup decodes one entry, and returns the same object when it is repeated. */
export interface ProviderSchema {
  /** The source address, with its host name. */
  readonly source: string;
  /** Absent for the output of `terraform providers schema -json`, which has no versions. */
  readonly version?: string;
  getSchema(kind: ResourceKind, type: string): ResourceSchema | undefined;
  /** The schema of the `provider` block. */
  getConfigurationSchema(): BlockSchema;
  getFunction(name: string): FunctionSchema | undefined;
  /** In sorted order. This decompresses all of a bundled provider, so it is for tools and error messages. */
  listNames(kind: ResourceKind | "function"): string[];
}
