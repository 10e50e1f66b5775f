// Estimates the code for a syntax tree, so that a source that is too costly to compile is rejected before lowering.
import type { Expression, TemplateFor } from "./ast.js";
import { getLargeLiteral } from "./large-literal.js";
import { getChildNodes } from "./references.js";

/** By kind of syntax node or graph vertex. One unit takes up to about a microsecond and 150 bytes to compile. */
const CODE_SIZES: Readonly<Record<string, number | undefined>> = {
  resource: 300,
  local: 75,
  output: 75,
  expansion: 150,
  for: 400,
  templateFor: 400,
  splat: 200,
  call: 60,
  conditional: 60,
  binary: 30,
  index: 20,
  attribute: 10,
  literal: 10,
  number: 10,
};

const DEFAULT_CODE_SIZE = 5;

/** The size of one node or vertex, without its children. */
export const getOwnCodeSize = ({ kind }: { readonly kind: string }): number => CODE_SIZES[kind] ?? DEFAULT_CODE_SIZE;

/** The size of `expression` with all of its descendants. A large literal becomes one string, and counts as one node. */
export function estimateCodeSize(expression: Expression): number {
  let size = 0;
  const pending: (Expression | TemplateFor)[] = [expression];
  for (let node; (node = pending.pop());) {
    size += getOwnCodeSize(node);
    if (getLargeLiteral(node) === undefined) for (const child of getChildNodes(node)) pending.push(child);
  }
  return size;
}
