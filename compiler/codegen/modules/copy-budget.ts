import type { Limits } from "../../../runtime/support/limit-options.js";
import { visitExpressions } from "../../config/dependencies.js";
import { createBudgetCounter } from "../../config/graph.js";
import type { GraphNode, Module, ModuleConfigNode } from "../../config/index.js";
import { estimateCodeSize, getOwnCodeSize } from "../../syntax/code-size.js";

/**
 * Returns a function to call before a node is lowered. The `codeSize` limit covers the first call of a module. The code
 * that further calls cannot share is charged against `limits.work`.
 */
export function createCopyCounter(root: ModuleConfigNode, limits: Limits): (node: GraphNode) => void {
  const consumeBudget = createBudgetCounter(root, limits);
  const firstScopes = new Map<Module, ModuleConfigNode>();
  return (node) => {
    const { scope, declaration } = node;
    if (firstScopes.getOrInsert(scope.module, scope) === scope) return;
    let codeSize = getOwnCodeSize(node);
    visitExpressions(node, scope, (expression) => void (codeSize += estimateCodeSize(expression)));
    consumeBudget(codeSize, declaration.span);
  };
}
