// Lets a recursive function terminate.
//
// HCL evaluates both branches of a conditional, and both operands of `&&` and `||`, so `n == 0 ? 1 : n * f(n - 1)` would
// never return. An operand with a recursive call is therefore guarded. When it is not selected, it fails without being
// evaluated, and HCL discards that error:
//
//   c ? a : f(x)    →    [for test in [c] : test ? a : [for _ in [null] : f(x) if !test][0]][0]
import type { Expression, TemplateFor } from "../../syntax/ast.js";
import { getChildNodes, listDescendants } from "../../syntax/references.js";
import { createSyntheticNode } from "../../syntax/synthetic-nodes.js";
import * as nodes from "./nodes.js";

const TEST = "is.selected";

function guardOperand(operand: Expression, expectedOutcome: boolean): Expression {
  const test = nodes.variable(operand, TEST);
  const condition = expectedOutcome ? test : createSyntheticNode(test, { kind: "unary", operator: "!", operand: test });
  const collection = nodes.tuple(operand, [nodes.literal(operand, null)]);
  return nodes.firstElement(nodes.tupleFor(operand, { valueName: "#", collection, value: operand, condition }));
}

function bindTest(test: Expression, value: Expression): Expression {
  return nodes.firstElement(nodes.tupleFor(value, { valueName: TEST, collection: nodes.tuple(test, [test]), value }));
}

/** Returns a conditional that evaluates only the selected branch, and so does not unify the types of the two. */
export function selectLazily(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  const branches = { whenTrue: guardOperand(whenTrue, true), whenFalse: guardOperand(whenFalse, false) };
  const test = nodes.variable(condition, TEST);
  return bindTest(condition, createSyntheticNode(condition, { kind: "conditional", condition: test, ...branches }));
}

/** Guards, in place, each conditionally needed operand in `result` that calls a function that `isRecursive` accepts. */
export function guardRecursiveCalls(result: Expression, isRecursive: (name: string) => boolean): void {
  const recursiveNodes = new Set<Expression | TemplateFor>();
  // Children come before their parents.
  for (const node of listDescendants(result).reverse()) {
    const hasRecursiveChild = getChildNodes(node).some((child) => recursiveNodes.has(child));
    if (!hasRecursiveChild && !(node.kind === "call" && isRecursive(node.name))) continue;
    recursiveNodes.add(node);
    const guard = (operand: Expression, outcome: boolean): Expression =>
      recursiveNodes.has(operand) ? guardOperand(operand, outcome) : operand;
    if (node.kind === "conditional") {
      const branches = { whenTrue: guard(node.whenTrue, true), whenFalse: guard(node.whenFalse, false) };
      const condition = nodes.variable(node.condition, TEST);
      nodes.replaceNode(node, bindTest(node.condition, createSyntheticNode(node, { ...node, condition, ...branches })));
    } else if (node.kind === "binary" && (node.operator === "&&" || node.operator === "||")) {
      const operands = { left: nodes.variable(node.left, TEST), right: guard(node.right, node.operator === "&&") };
      nodes.replaceNode(node, bindTest(node.left, createSyntheticNode(node, { ...node, ...operands })));
    }
  }
}
