// Builders of the expressions that a configuration file is translated to.
import type { Call, Expression, For, Span } from "../../syntax/ast.js";
import { createSyntheticNode } from "../../syntax/synthetic-nodes.js";

export const literal = (span: Span, value: string | null): Expression =>
  createSyntheticNode(span, { kind: "literal", value });

export const variable = (span: Span, name: string): Expression => createSyntheticNode(span, { kind: "variable", name });

export const attribute = (target: Expression, name: string): Expression =>
  createSyntheticNode(target, { kind: "attribute", target, name, stepStart: target.start });

export function firstElement(target: Expression): Expression {
  const key = createSyntheticNode(target, { kind: "number", text: "0" });
  return createSyntheticNode(target, { kind: "index", target, key, stepStart: target.start });
}

export const tuple = (span: Span, items: readonly Expression[]): Expression =>
  createSyntheticNode(span, { kind: "tuple", items });

export function object(span: Span, entries: Iterable<readonly [string, Expression]>): Expression {
  const items = Array.from(entries, ([name, value]) => ({ key: literal(value, name), value }));
  return createSyntheticNode(span, { kind: "object", items });
}

export const call = (span: Span, name: string, args: readonly Expression[]): Call =>
  createSyntheticNode(span, { kind: "call", name, arguments: args, expandsLast: false });

export function tupleFor(
  span: Span,
  clauses: Pick<For, "valueName" | "collection" | "value"> & Partial<Pick<For, "keyName" | "condition">>,
): Expression {
  const defaults = { keyName: undefined, key: undefined, condition: undefined, groups: false };
  return createSyntheticNode(span, { kind: "for", ...defaults, ...clauses });
}

/** Turns `node` into `replacement` in place, and keeps its span. */
export function replaceNode(node: Expression, replacement: Expression): void {
  Object.assign(node, replacement, { start: node.start, end: node.end });
}
