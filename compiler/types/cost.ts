// The cost units that expressions consume from the budget. Generated code and the evaluator share these figures.
import type { Expression, For, Splat, TemplateFor } from "../syntax/ast.js";
import { splitBinaryChain, splitTraversal } from "../syntax/traversal.js";

type CostedNode = Expression | TemplateFor | undefined;

const costs = new WeakMap<object, number>();

const sumCosts = (nodes: readonly CostedNode[]): number => nodes.reduce((total, node) => total + getCost(node), 0);

function computeCost(node: Expression | TemplateFor): number {
  switch (node.kind) {
    case "attribute":
    case "index": {
      const { base, steps } = splitTraversal(node);
      const keys = steps.map((step) => (step.kind === "index" ? step.key : undefined));
      return steps.length / 8 + getCost(base) + sumCosts(keys);
    }
    case "binary": {
      const { first, links } = splitBinaryChain(node, () => true);
      return links.length / 4 + getCost(first) + sumCosts(links.map(({ right }) => right));
    }
    case "call":
      return 1 + sumCosts(node.arguments);
    case "conditional":
      return sumCosts([node.condition, node.whenTrue, node.whenFalse]);
    case "for":
    case "templateFor":
      return 3 + getCost(node.collection);
    case "splat":
      return 3 + getCost(node.target);
    case "template":
      return node.parts.length + sumCosts(node.parts);
    case "tuple":
      return 2 + node.items.length / 2 + sumCosts(node.items);
    case "object":
      return 2 + node.items.length / 2 + sumCosts(node.items.flatMap(({ key, value }) => [key, value]));
    case "unary":
      return getCost(node.operand);
    case "parentheses":
      return getCost(node.expression);
    default:
      return 0;
  }
}

/** The cost units of one evaluation of `node`, excluding the iterations of the loops in it. */
export function getCost(node: CostedNode): number {
  if (!node || node.kind === "literal" || node.kind === "number" || node.kind === "variable") return 0;
  let cost = costs.get(node);
  if (cost === undefined) costs.set(node, (cost = computeCost(node)));
  return cost;
}

export function getIterationCost(loop: For | Splat): number {
  if (loop.kind === "splat") return 1 + getCost(loop.each);
  return (loop.key ? 4 : 1) + getCost(loop.key) + getCost(loop.value) + getCost(loop.condition);
}

/**
 * The cost of an iteration of a join that fails `condition`, as a multiple of 1/8. A join is a filtered loop inside
 * another loop: most of its iterations allocate nothing, so only a match pays the full iteration cost.
 */
export function getRejectionCost(condition: Expression): number {
  return Math.max(1, Math.round((getCost(condition) * 8) / 3)) / 8;
}
