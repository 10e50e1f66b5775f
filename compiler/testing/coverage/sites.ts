// Lists what coverage measures in a module. The evaluator reports only branches, and a line's count is that of the
// branch that encloses it.
import type { CheckRule, Module, ResourceBody } from "../../config/index.js";
import type { Span } from "../../diagnostics/source-file.js";
import type { Branch } from "../../evaluate/branches.js";
import type { Call, Expression, TemplateFor } from "../../syntax/ast.js";
import { findReferences, getChildNodes } from "../../syntax/references.js";
import { stripCoreNamespace } from "../../syntax/traversal.js";

/** The arguments of one kind of `onBranch` call. */
export type Counter = readonly [span: Span, branch: Branch];

/** A construct that takes one of several branches. It is reported at the first line of `span`. */
export interface Decision {
  readonly span: Span;
  readonly counters: readonly Counter[];
}

/** A syntax node, and the counter that increases whenever it is evaluated. */
type CountedNode = readonly [node: Expression | TemplateFor, counter: Counter];

const countOnEntry = (node: Expression): CountedNode => [node, [node, "evaluated"]];

const isTry = ({ name }: Call): boolean => stripCoreNamespace(name) === "try";

function listCountedChildren([node, counter]: CountedNode): CountedNode[] {
  return getChildNodes(node).map((child): CountedNode => {
    if (node.kind === "conditional" && child !== node.condition)
      return [child, [node, child === node.whenTrue ? "true" : "false"]];
    if (node.kind === "for" && child === node.condition) return countOnEntry(child);
    if ((node.kind === "for" || node.kind === "templateFor") && child !== node.collection)
      return [child, [node, "included"]];
    if (node.kind === "binary" && child === node.right && ["&&", "||"].includes(node.operator))
      return countOnEntry(child);
    if (node.kind === "call" && isTry(node)) return countOnEntry(child as Expression);
    return [child, counter];
  });
}

export class CoverageSites {
  readonly nodes: CountedNode[] = [];
  readonly decisions: Decision[] = [];

  addModule({ variables, locals, outputs, resources, checks, calls }: Module): void {
    for (const { validations } of variables.values()) this.#addRules(validations);
    for (const { value } of locals.values()) this.#addExpression(value);
    for (const { value, preconditions } of outputs.values()) {
      this.#addRules(preconditions);
      this.#addExpression(value);
    }
    for (const { expansion, body, preconditions, postconditions } of resources.values()) {
      this.#addExpansion(expansion?.expression);
      this.#addBody(body);
      this.#addRules([...preconditions, ...postconditions]);
    }
    for (const { assertions } of checks.values()) this.#addRules(assertions);
    for (const call of calls.values()) {
      this.#addExpansion(call.expansion?.expression);
      for (const { value } of call.arguments.values()) this.#addExpression(value);
    }
  }

  #addDecision(span: Span, branches: readonly Branch[], reportedSpan = span): void {
    this.decisions.push({ span: reportedSpan, counters: branches.map((branch) => [span, branch]) });
  }

  #addRules(rules: readonly CheckRule[]): void {
    for (const { condition, errorMessage } of rules) {
      this.#addDecision(condition, ["passed", "failed"]);
      this.#addExpression(condition);
      this.#addExpression(errorMessage);
    }
  }

  #addExpansion(expression: Expression | undefined): void {
    if (!expression) return;
    // No test can change the size of a constant such as `count = 2`.
    if (findReferences(expression).length > 0) this.#addDecision(expression, ["none", "some"]);
    this.#addExpression(expression);
  }

  #addBody(body: ResourceBody): void {
    for (const { value } of body.arguments) this.#addExpression(value);
    for (const block of body.blocks) {
      this.#addExpansion(block.dynamic?.forEach);
      this.#addBody(block.body);
    }
  }

  /** Iterative, because operator chains have no length limit. */
  #addExpression(expression: Expression): void {
    const pending = [countOnEntry(expression)];
    for (const entry of pending) {
      const [node] = entry;
      this.nodes.push(entry);
      if (node.kind === "conditional") this.#addDecision(node, ["true", "false"]);
      else if (node.kind === "for" && node.condition) this.#addDecision(node, ["included", "excluded"], node.condition);
      else if (node.kind === "call" && isTry(node) && node.arguments.length > 1)
        this.decisions.push({ span: node, counters: node.arguments.map((argument) => [argument, "selected"]) });
      for (const child of listCountedChildren(entry)) pending.push(child);
    }
  }
}
