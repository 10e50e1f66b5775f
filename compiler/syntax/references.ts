import type { Range } from "../../runtime/support/error.js";
import type { Attribute, Expression, For, Index, TemplateFor, Variable } from "./ast.js";
import { hasTypeArgument } from "./special-forms.js";
import { splitTraversal } from "./traversal.js";

/** A free variable and its static traversal steps: all of `a.b[0]`, but only `a.b` of `a.b[i].c`. */
export interface Reference {
  readonly root: Variable;
  /** Innermost first. The key of an `Index` is a literal or a number. */
  readonly steps: readonly (Attribute | Index)[];
  /** The last step, or `root` if there is none. It spans the entire reference. */
  readonly node: Variable | Attribute | Index;
}

/** A serializable reference: `var.users["ps"]` has the name `var` and the path `["users", "ps"]`. */
export interface ReferenceDescription {
  readonly name: string;
  readonly path: readonly (string | number | boolean | null)[];
  readonly range: Range;
}

type ExpressionNode = Expression | TemplateFor;

/** Returns the children of `node` in source order. */
export function getChildNodes(node: ExpressionNode): readonly ExpressionNode[] {
  switch (node.kind) {
    case "template":
      return node.parts;
    case "templateFor":
      return [node.collection, node.body];
    case "parentheses":
      return [node.expression];
    case "attribute":
      return [node.target];
    case "index":
      return [node.target, node.key];
    case "splat":
      return [node.target, node.each];
    case "call":
      return node.arguments;
    case "unary":
      return [node.operand];
    case "binary":
      return [node.left, node.right];
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "tuple":
      return node.items;
    case "object":
      return node.items.flatMap(({ key, value }) => [key, value]);
    case "for":
      return [node.collection, node.key, node.value, node.condition].filter((child) => child !== undefined);
    default:
      return [];
  }
}

/** Returns `expression` and all its descendants, breadth first. */
export function listDescendants(expression: Expression): ExpressionNode[] {
  const nodes: ExpressionNode[] = [expression];
  for (const node of nodes) for (const child of getChildNodes(node)) nodes.push(child);
  return nodes;
}

function isDynamicStep(step: Attribute | Index): boolean {
  return step.kind === "index" && step.key.kind !== "literal" && step.key.kind !== "number";
}

export function createReference(root: Variable, chain: readonly (Attribute | Index)[]): Reference {
  const dynamicIndex = chain.findIndex(isDynamicStep);
  const steps = dynamicIndex < 0 ? chain : chain.slice(0, dynamicIndex);
  return { root, steps, node: steps.at(-1) ?? root };
}

/** Returns `expression` as a reference, or undefined unless it is a variable with only static steps. */
export function toStaticReference(expression: Expression): Reference | undefined {
  const { base, steps } = splitTraversal(expression);
  return base.kind === "variable" && !steps.some(isDynamicStep) ? createReference(base, steps) : undefined;
}

/** A work list entry at which the variables of `loop` enter scope (1) or leave it (-1). */
interface ScopeChange {
  readonly kind: "scope";
  readonly loop: For | TemplateFor;
  readonly change: 1 | -1;
}

/** Returns the free references in source order. Iterative, because operator chains have no length limit. */
export function findReferences(expression: Expression): Reference[] {
  const references: Reference[] = [];
  const bindingCounts = new Map<string | undefined, number>();
  const pending: (ExpressionNode | ScopeChange)[] = [expression];
  const pushInReverse = (nodes: readonly (ExpressionNode | ScopeChange)[]): void => {
    for (let index = nodes.length - 1; index >= 0; index--) pending.push(nodes[index]);
  };

  for (let node; (node = pending.pop());) {
    if (node.kind === "scope") {
      for (const name of [node.loop.keyName, node.loop.valueName]) {
        bindingCounts.set(name, (bindingCounts.get(name) ?? 0) + node.change);
      }
    } else if (node.kind === "variable" || node.kind === "attribute" || node.kind === "index") {
      const { base, steps } = splitTraversal(node);
      for (const step of steps.toReversed()) if (step.kind === "index") pending.push(step.key);
      if (base.kind !== "variable") pending.push(base);
      else if (!bindingCounts.get(base.name)) references.push(createReference(base, steps));
    } else if (node.kind === "for" || node.kind === "templateFor") {
      const [collection, ...body] = getChildNodes(node);
      const scope = { kind: "scope", loop: node } as const;
      pushInReverse([collection, { ...scope, change: 1 }, ...body, { ...scope, change: -1 }]);
    } else if (node.kind === "call" && hasTypeArgument(node)) {
      // The second argument is a type, whose names are keywords.
      pushInReverse(node.arguments.toSpliced(1, 1));
    } else pushInReverse(getChildNodes(node));
  }
  return references;
}

export function describeReference({ root, steps, node }: Reference): ReferenceDescription {
  const path = steps.map((step) => {
    if (step.kind === "attribute") return step.name;
    return step.key.kind === "number" ? Number(step.key.text) : (step.key as Expression & { kind: "literal" }).value;
  });
  return { name: root.name, path, range: node.range };
}
