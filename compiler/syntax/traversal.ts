import type { Attribute, Binary, Expression, For, Index, TemplateFor } from "./ast.js";

export type TraversalStep = Attribute | Index;

/** The name to which a splat's current element is bound. It is not a valid identifier, so it cannot collide. */
export const SPLAT_ITEM = "*";

/** Whether `node` is a variable followed only by steps, as the first argument of `templatestring` must be. */
export function isBareTraversal(node: Expression): boolean {
  while (node.kind === "attribute" || node.kind === "index" || node.kind === "splat") node = node.target;
  return node.kind === "variable";
}

export function stripParentheses(node: Expression): Expression {
  while (node.kind === "parentheses") node = node.expression;
  return node;
}

/** Splits `a.b[c]` into `a` and its steps, innermost first. Iterative, because chains have no length limit. */
export function splitTraversal(node: Expression): { base: Expression; steps: TraversalStep[] } {
  const steps: TraversalStep[] = [];
  for (; node.kind === "attribute" || node.kind === "index"; node = node.target) steps.push(node);
  return { base: node, steps: steps.reverse() };
}

/** Splits `a + b - c` into `a` and its operations, descending the left operands while `accepts` returns true. */
export function splitBinaryChain(
  node: Expression,
  accepts: (link: Binary) => boolean,
): { first: Expression; links: Binary[] } {
  const links: Binary[] = [];
  for (; node.kind === "binary" && accepts(node); node = node.left) links.push(node);
  return { first: node, links: links.reverse() };
}

export const stripCoreNamespace = (name: string): string => name.replace(/^core::/, "");

/** Returns the tuple `for` whose elements the `%{ for }` directive concatenates. */
export function toTupleFor({ file, start, end, keyName, valueName, collection, body }: TemplateFor): For {
  return { kind: "for", file, start, end, keyName, valueName, collection, value: body, groups: false } as For;
}
