// The types that describe a module's interface. They are here because the declarations of a built module import them.

export type JsonType = "string" | "number" | "boolean" | "array" | "object" | "null";

/** The subset of JSON Schema that is generated. It is draft 7, which form libraries support. */
export interface JsonSchema {
  $schema?: string;
  type?: JsonType | JsonType[];
  description?: string;
  default?: unknown;
  writeOnly?: boolean;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  minProperties?: number;
  maxProperties?: number;
  items?: JsonSchema | JsonSchema[];
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  enum?: (string | number | boolean | null)[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
}

export interface OutputDescription {
  readonly name: string;
  /** The declared type constraint as HCL, on one line. With none it is `any`. */
  readonly type: string;
  readonly description: string | undefined;
  /** The author's message. */
  readonly deprecated: string | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
}

export interface VariableDescription extends OutputDescription {
  readonly required: boolean;
  readonly nullable: boolean;
  /** Undefined if required. If sensitive or ephemeral: a `SensitiveValue`, or undefined in a built module. */
  readonly default: unknown;
  readonly schema: JsonSchema;
}
