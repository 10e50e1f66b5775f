// Gives static and dynamic blocks one form.
import { getArgument, getBlocks, getStaticListItems } from "../../config/settings.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import { createIteratorAttributeError } from "../../diagnostics/messages/config.js";
import * as messages from "../../diagnostics/messages/declarations.js";
import { findBlockErrors, OPEN_BODY, type BodySchema } from "../../schema/body-schema.js";
import type { Block, Body, Expression, Span } from "../../syntax/ast.js";
import { findReferences } from "../../syntax/references.js";
import { getHeaderSpan } from "../../syntax/synthetic-nodes.js";
import * as nodes from "./nodes.js";
import { getStepName } from "./symbols.js";

export interface ConfigBlock {
  readonly type: string;
  /** Literals, unless the block is dynamic. */
  readonly labels: readonly Expression[];
  readonly body: Body;
  /** The header. */
  readonly span: Span;
  readonly dynamic?: { readonly forEach: Expression; readonly iterator: string };
}

const DYNAMIC_SCHEMA: BodySchema = {
  blocks: {
    dynamic: {
      labels: ["type"],
      attributes: { for_each: { required: true }, iterator: {}, labels: {} },
      blocks: { content: { ...OPEN_BODY, nesting: "single" } },
    },
  },
};

function decodeDynamicBlock(block: Block, span: Span): ConfigBlock {
  const [type] = block.labels;
  const [content] = getBlocks(block, "content");
  if (!content) throw messages.createMissingContentError(span);
  const iterator = getArgument(block, "iterator");
  if (iterator && iterator.kind !== "variable") throw messages.createInvalidIteratorError(iterator);
  const dynamic = { forEach: getArgument(block, "for_each")!, iterator: iterator?.name ?? type };
  return { type, labels: getStaticListItems(getArgument(block, "labels")), body: content.body, span, dynamic };
}

/** Returns undefined, and records the errors, if `block` is an invalid dynamic block. */
export function decodeBlock(block: Block, errors: DiagnosticList): ConfigBlock | undefined {
  const { type, labels, body } = block;
  const span = getHeaderSpan(block);
  if (type !== "dynamic") return { type, labels: labels.map((label) => nodes.literal(span, label)), body, span };
  const blockErrors = [...findBlockErrors(block, DYNAMIC_SCHEMA, false)];
  for (const error of blockErrors) errors.add(error);
  return blockErrors.length > 0 ? undefined : errors.recover(() => decodeDynamicBlock(block, span));
}

/**
 * Returns `[for key, value in collection : element]`, in which the references to `iterator` in `element` read those two
 * symbols.
 */
export function createIteration(
  span: Span,
  iterator: string,
  collection: Expression,
  element: Expression,
  errors: DiagnosticList,
): Expression {
  const createSymbol = (node: Span, name: string): Expression => nodes.variable(node, `${iterator}.${name}`);
  for (const { root, steps } of findReferences(element)) {
    if (root.name !== iterator) continue;
    const name = getStepName(steps);
    if (name === "key" || name === "value") nodes.replaceNode(steps[0], createSymbol(steps[0], name));
    else {
      if (name !== undefined) errors.add(createIteratorAttributeError(steps[0], iterator, name));
      nodes.replaceNode(
        root,
        nodes.object(
          root,
          ["key", "value"].map((key) => [key, createSymbol(root, key)]),
        ),
      );
    }
  }
  return nodes.tupleFor(span, {
    keyName: `${iterator}.key`,
    valueName: `${iterator}.value`,
    collection,
    value: element,
  });
}
