// The type of the `bodySchema` option: the fields of the internal `BodySchema` that a caller may set.

export interface AttributeSchema {
  /** The type constraint that the value is converted to, such as `"list(string)"`. Defaults to `"any"`. */
  readonly type?: string;
  readonly required?: boolean;
  /** The value if the argument is omitted or null. */
  readonly default?: unknown;
}

export interface BodySchema {
  readonly attributes?: Readonly<Record<string, AttributeSchema>>;
  readonly blocks?: Readonly<Record<string, BlockSchema>>;
  /** The schema of any attribute that `attributes` does not list. If absent, such an attribute is an error. */
  readonly additionalAttributes?: AttributeSchema;
  /** The schema of any block type that `blocks` does not list. Such a block may have any labels. */
  readonly additionalBlocks?: BodySchema;
}

export interface BlockSchema extends BodySchema {
  /** The names of the labels. */
  readonly labels?: readonly string[];
  /** With `"single"`, a body may contain at most one block of the type. Defaults to `"list"`. */
  readonly nesting?: "single" | "list" | "map";
  /** The same as a `minItems` of 1. */
  readonly required?: boolean;
  readonly minItems?: number;
  /** 0, the default, means no limit. */
  readonly maxItems?: number;
}
