// Describes the attributes and blocks that a body may contain, and validates a body against that description.
import type { DiagnosticKind, HclError } from "../../runtime/support/error.js";
import type { Type } from "../../runtime/values/model.js";
import * as messages from "../diagnostics/messages/declarations.js";
import type { Argument, Block, Span } from "../syntax/ast.js";
import type { StringMode } from "../syntax/json/expressions.js";
import type { JsonValue } from "../syntax/json/read.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import type { Nesting } from "./providers/model.js";
import type * as Option from "./body-schema-option.js";

export interface AttributeSchema extends Omit<Option.AttributeSchema, "type"> {
  /** The type constraint that the value is converted to, as source text or decoded. Defaults to `"any"`. */
  readonly type?: string | Type;
  /** How a string is read in JSON syntax. Defaults to `"template"`. */
  readonly stringMode?: StringMode;
}

/** `Option.BodySchema`, with the internal fields in its attributes and blocks. */
export interface BodySchema {
  readonly attributes?: Readonly<Record<string, AttributeSchema>>;
  readonly blocks?: Readonly<Record<string, BlockSchema>>;
  readonly additionalAttributes?: AttributeSchema;
  readonly additionalBlocks?: BodySchema;
}

export interface BlockSchema extends BodySchema, Omit<Option.BlockSchema, keyof BodySchema | "nesting"> {
  /** With `"single"`, a body may contain at most one block of the type. Defaults to `"list"`. */
  readonly nesting?: Nesting;
  /** False if an override file may not contain the block. */
  readonly overridable?: boolean;
  /** If present, every occurrence of the block is an error of this kind. */
  readonly forbidden?: DiagnosticKind;
  /** In JSON syntax, returns the schema of one body from its labels and its JSON. */
  readonly selectBodySchema?: (labels: readonly string[], json: JsonValue) => BodySchema;
}

/** A body that may contain any arguments and blocks. */
export const OPEN_BODY: BodySchema = {
  additionalAttributes: {},
  get additionalBlocks() {
    return OPEN_BODY;
  },
};

/** Returns the bounds of the number of blocks. A maximum of 0 means no limit. */
export function getItemBounds({ nesting, required, minItems = 0, maxItems = 0 }: BlockSchema): [number, number] {
  return [Math.max(minItems, required ? 1 : 0), nesting === "single" ? 1 : maxItems];
}

/** Looks up an own property only, because `name` comes from source text and may be `constructor` or `__proto__`. */
export function getSchemaEntry<Value>(
  table: Readonly<Record<string, Value>> | undefined,
  name: string,
): Value | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Yields an error for each of `bodyArguments` that `schema` does not allow. */
export function* findArgumentErrors(bodyArguments: readonly Argument[], schema: BodySchema): Generator<HclError> {
  for (const argument of bodyArguments) {
    const { name } = argument;
    if (getSchemaEntry(schema.attributes, name)) continue;
    const blockSchema = getSchemaEntry(schema.blocks, name);
    // A provider may define an argument named `dynamic`, but none named after a single block such as `lifecycle`.
    if (schema.additionalAttributes && blockSchema?.nesting !== "single") continue;
    yield messages.createUnsupportedArgumentError(
      argument,
      name,
      Object.keys(schema.attributes ?? {}),
      blockSchema !== undefined,
    );
  }
}

/** Returns the error in the block header at `span`, if any. */
export function findHeaderError(
  span: Span,
  type: string,
  labelCount: number,
  parent: BodySchema,
  isOverride = false,
): HclError | undefined {
  const schema = getSchemaEntry(parent.blocks, type);
  if (!schema) {
    const isArgument = getSchemaEntry(parent.attributes, type) !== undefined;
    if (parent.additionalBlocks && !isArgument) return undefined;
    if (parent.additionalAttributes && !parent.blocks) return messages.createUnexpectedBlockError(span, type);
    return messages.createUnsupportedBlockError(span, type, Object.keys(parent.blocks ?? {}), isArgument);
  }
  const { labels: labelNames = [], forbidden, overridable = true } = schema;
  if (labelCount !== labelNames.length) return messages.createLabelCountError(span, type, labelNames, labelCount);
  if (forbidden) return messages.createForbiddenBlockError(span, forbidden, type);
  return isOverride && !overridable ? messages.createBlockOverrideError(span, type) : undefined;
}

/**
 * Yields the errors in `block` and its descendants. `parent` is the schema of the body that contains `block`. If
 * `isOverride` is set, no argument is required, except in a dynamic block, which replaces the original entirely.
 */
export function* findBlockErrors(block: Block, parent: BodySchema, isOverride: boolean): Generator<HclError> {
  const headerError = findHeaderError(getHeaderSpan(block), block.type, block.labels.length, parent, isOverride);
  if (headerError) return yield headerError;
  const { type, body } = block;
  const schema = getSchemaEntry(parent.blocks, type) ?? parent.additionalBlocks!;
  const isPartial = isOverride && type !== "dynamic";
  yield* findArgumentErrors(body.arguments, schema);

  const singleBlocks = new Map<string, Span>();
  for (const child of body.blocks) {
    const previous = singleBlocks.get(child.type);
    if (previous) yield messages.createDuplicateBlockError(getHeaderSpan(child), child.type, previous);
    else if (getSchemaEntry(schema.blocks, child.type)?.nesting === "single") singleBlocks.set(child.type, child);
    yield* findBlockErrors(child, schema, isPartial);
  }

  for (const [name, { required }] of Object.entries(schema.attributes ?? {})) {
    if (required && !isPartial && !body.arguments.some((argument) => argument.name === name))
      yield messages.createMissingArgumentError(getHeaderSpan(block), name);
  }
}
