import type { Block, Node, Span } from "./ast.js";
import { SyntaxNode } from "./node.js";

/** Creates an AST node outside the native parser. */
export function createSyntheticNode<const Fields extends { kind: string }>(
  { file, start, end }: Span,
  fields: Fields,
): Fields & Node {
  return Object.assign(new SyntaxNode(fields.kind, file, start, end), fields);
}

export function getHeaderSpan({ file, start, headerEnd }: Block): Span {
  return { file, start, end: headerEnd };
}
