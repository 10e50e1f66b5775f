// Translates a body to an expression, which the code generator, the evaluator and type inference then all serve.
//
//   job "web" {                             { job = { web = [{
//     dynamic "port" {                        port = collect([
//       for_each = ports                        for key, value in check(ports) :
//       content { number = port.value }           { number = value }
//     }                                       ])
//   }                                       }] } }
import {
  checkBlockCount,
  createArgumentConverter,
  createBlockCollector,
  createCollectionCheck,
  createLabelConverter,
  type BlockLayout,
} from "../../../runtime/functions/config.js";
import { withBody } from "../../../runtime/functions/core/define.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import type { Value } from "../../../runtime/values/model.js";
import { anyType } from "../../../runtime/values/types.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import * as messages from "../../diagnostics/messages/config.js";
import { createDuplicateBlockError, createMissingArgumentError } from "../../diagnostics/messages/declarations.js";
import { createErrorAt } from "../../diagnostics/source-file.js";
import {
  findArgumentErrors,
  findHeaderError,
  getItemBounds,
  getSchemaEntry,
  type AttributeSchema,
  type BlockSchema,
  type BodySchema,
} from "../../schema/body-schema.js";
import type { Body, Expression, Literal, Span } from "../../syntax/ast.js";
import { createIteration, decodeBlock, type ConfigBlock } from "./blocks.js";
import type { BodyOperation } from "./model.js";
import * as nodes from "./nodes.js";
import type { DecodedSchema } from "./schema-option.js";

/** Records the errors of a body in `errors`, and translates the parts that are valid. */
export class BodyTranslator {
  readonly operations = new Map<string, BodyOperation>();

  constructor(
    private readonly schema: DecodedSchema | undefined,
    private readonly errors: DiagnosticList,
  ) {}

  /** Returns the properties of the object for `body`. `block` is its block, unless it is that of the file. */
  translateBody(body: Body, schema: BodySchema, block?: ConfigBlock): Map<string, Expression> {
    const span = block?.span ?? { file: body.file, start: 0, end: 0 };
    const owner = block ? `the ${block.type} block` : "the file";
    const properties = new Map<string, Expression>();
    const bodyArguments = new Map(body.arguments.map((argument) => [argument.name, argument]));
    for (const error of findArgumentErrors(body.arguments, schema)) this.errors.add(error);
    for (const name of new Set([...Object.keys(schema.attributes ?? {}), ...bodyArguments.keys()])) {
      const attribute = getSchemaEntry(schema.attributes, name) ?? schema.additionalAttributes;
      const value = bodyArguments.get(name)?.value;
      if (attribute) properties.set(name, this.#translateArgument(owner, name, attribute, value, span));
    }

    const blocksByType = this.#groupBlocks(body, schema);
    for (const type of new Set([...Object.keys(schema.blocks ?? {}), ...blocksByType.keys()])) {
      const blocks = blocksByType.get(type) ?? [];
      if (blocks.length > 0 && properties.has(type))
        this.errors.add(messages.createNameConflictError(blocks[0].span, type, bodyArguments.get(type)!));
      else if (!properties.has(type)) properties.set(type, this.#translateBlocks(type, blocks, schema, span));
    }

    const createMissingError = block ? createMissingArgumentError : messages.createMissingFileArgumentError;
    for (const [name, { required }] of Object.entries(schema.attributes ?? {}))
      if (required && !bodyArguments.has(name)) this.errors.add(createMissingError(span, name));
    return properties;
  }

  #createCall(span: Span, operation: BodyOperation, args: Expression[] = []): Expression {
    const name = `${operation.kind}#${this.operations.size}`;
    this.operations.set(name, operation);
    return nodes.call(span, name, args);
  }

  #createConstant(span: Span, value: Value): Expression {
    if (value === null || typeof value === "string") return nodes.literal(span, value);
    const definition = withBody({ name: "default", parameters: [], returns: anyType }, () => value);
    return this.#createCall(span, { kind: "constant", value, definition });
  }

  #translateArgument(
    owner: string,
    name: string,
    attribute: AttributeSchema,
    value: Expression | undefined,
    bodySpan: Span,
  ): Expression {
    const { type, default: defaultValue } = this.schema?.attributes.get(attribute) ?? { type: anyType, default: null };
    if (!value) return this.#createConstant(bodySpan, defaultValue);
    const { required = false } = attribute;
    if (type.kind === "any" && !required && defaultValue === null) return value;
    const args: Parameters<typeof createArgumentConverter> = [owner, name, type, required];
    const operation: BodyOperation = { kind: "argument", args, definition: createArgumentConverter(...args) };
    return this.#createCall(value, operation, [value, this.#createConstant(value, defaultValue)]);
  }

  /** Returns the blocks of `body` whose headers are valid, by type. */
  #groupBlocks(body: Body, schema: BodySchema): Map<string, ConfigBlock[]> {
    const blocks = body.blocks.flatMap((source) => {
      const block = decodeBlock(source, this.errors);
      const error = block && findHeaderError(block.span, block.type, block.labels.length, schema);
      if (error) this.errors.add(error);
      return block && !error ? [block] : [];
    });
    return Map.groupBy(blocks, ({ type }) => type);
  }

  #translateBlocks(type: string, blocks: readonly ConfigBlock[], parent: BodySchema, parentSpan: Span): Expression {
    const declared = getSchemaEntry(parent.blocks, type);
    const schema: BlockSchema = declared ?? parent.additionalBlocks!;
    const layout = (declared ? (declared.nesting ?? "list") : "tree") as BlockLayout;
    const [minItems, maxItems] = getItemBounds(declared ?? {});
    const staticBlocks = blocks.filter(({ dynamic }) => !dynamic);
    if (layout === "single")
      for (const { span } of staticBlocks.slice(1))
        this.errors.add(createDuplicateBlockError(span, type, staticBlocks[0].span));
    const bodies = new Map(blocks.map((block) => [block, this.#translateBlockBody(block, schema, layout)]));
    // Static blocks are nested even beside dynamic ones, to report their duplicate labels.
    const isNested = layout === "map" || layout === "tree";
    const nested = isNested && staticBlocks.length > 0 ? this.#nestBlocks(staticBlocks, bodies, layout, 0) : undefined;

    const firstDynamic = blocks.find(({ dynamic }) => dynamic);
    if (firstDynamic) {
      const labelCount = isNested ? firstDynamic.labels.length : 0;
      const other = blocks.find(({ labels }) => labels.length !== firstDynamic.labels.length);
      if (other) this.errors.add(messages.createInconsistentLabelsError(other.span, type, firstDynamic.span));
      const collectedLayout = isNested && labelCount === 0 ? "list" : layout;
      const args: Parameters<typeof createBlockCollector> = [type, collectedLayout, minItems, maxItems];
      const operation: BodyOperation = { kind: "blocks", args, labelCount, definition: createBlockCollector(...args) };
      const groups = blocks.map((block) => this.#createGroup(block, bodies.get(block)!, labelCount > 0));
      return other ? nodes.tuple(parentSpan, groups) : this.#createCall(firstDynamic.span, operation, groups);
    }

    const failure = checkBlockCount(type, blocks.length, minItems, layout === "single" ? 0 : maxItems);
    if (failure) {
      const span = blocks.length < minItems ? parentSpan : blocks[maxItems].span;
      this.errors.add(createErrorAt(span, failure.errorKind, failure.detail));
    }
    if (layout === "single") return bodies.get(blocks[0]) ?? nodes.literal(parentSpan, null);
    if (isNested) return nested ?? nodes.object(parentSpan, []);
    return nodes.tuple(blocks[0]?.span ?? parentSpan, [...bodies.values()]);
  }

  #translateBlockBody(block: ConfigBlock, schema: BlockSchema, layout: BlockLayout): Expression {
    const properties = this.translateBody(block.body, schema, block);
    const labelNames = layout === "single" || layout === "list" ? (schema.labels ?? []) : [];
    const labels = labelNames.map((name, index) => [name, this.#translateLabel(block, index)] as const);
    for (const name of labelNames) {
      const span = properties.get(name);
      if (span) this.errors.add(messages.createLabelConflictError(span, name, block.type));
    }
    return nodes.object({ ...block.span, end: block.body.end }, [...labels, ...properties]);
  }

  #translateLabel({ type, labels, dynamic }: ConfigBlock, index: number): Expression {
    const label = labels[index];
    if (!dynamic) return label;
    const owner = `dynamic ${quoteString(type)}`;
    return this.#createCall(label, { kind: "label", args: [owner], definition: createLabelConverter(owner) }, [label]);
  }

  /** Returns the tuple of the blocks that `block` stands for, as `createBlockCollector` takes it. */
  #createGroup(block: ConfigBlock, body: Expression, hasLabels: boolean): Expression {
    const { type, span, dynamic } = block;
    const labels = hasLabels ? block.labels.map((_, index) => this.#translateLabel(block, index)) : [];
    const element = hasLabels ? nodes.tuple(span, [...labels, body]) : body;
    if (!dynamic) return nodes.tuple(span, [element]);
    const owner = `dynamic ${quoteString(type)}`;
    const operation: BodyOperation = { kind: "collection", args: [owner], definition: createCollectionCheck(owner) };
    const collection = this.#createCall(dynamic.forEach, operation, [dynamic.forEach]);
    return createIteration(span, dynamic.iterator, collection, element, this.errors);
  }

  /** Nests static `blocks`, whose first `depth` labels are equal, by their other labels. */
  #nestBlocks(
    blocks: readonly ConfigBlock[],
    bodies: ReadonlyMap<ConfigBlock, Expression>,
    layout: "map" | "tree",
    depth: number,
  ): Expression {
    const [first, ...others] = blocks;
    const isLeaf = (block: ConfigBlock): boolean => block.labels.length === depth;
    const consistent = blocks.filter((block) => isLeaf(block) === isLeaf(first));
    const other = blocks.find((block) => isLeaf(block) !== isLeaf(first));
    if (other) this.errors.add(messages.createInconsistentLabelsError(other.span, first.type, first.span));
    const getLabel = ({ labels }: ConfigBlock, index = depth): string => (labels[index] as Literal).value as string;
    if (!isLeaf(first)) {
      const groups = [...Map.groupBy(consistent, (block) => getLabel(block))];
      return nodes.object(
        first.span,
        groups.map(([label, group]) => [label, this.#nestBlocks(group, bodies, layout, depth + 1)]),
      );
    }
    if (layout === "tree")
      return nodes.tuple(
        first.span,
        consistent.map((block) => bodies.get(block)!),
      );
    const labels = first.labels.map((_, index) => getLabel(first, index));
    for (const { span, type } of others)
      this.errors.add(messages.createDuplicateLabelsError(span, type, labels, first.span));
    return bodies.get(first)!;
  }
}
