import type * as ES from "estree";
import { walk } from "estree-walker";
import * as b from "./builders.js";
import type { CompilationUnit } from "./unit.js";

function findDeclaredVariables(root: ES.Node): Set<ES.Node> {
  const declared = new Set<ES.Node>();
  walk(root, {
    enter(node) {
      if (node.type === "VariableDeclarator") declared.add(node.id);
      else if (node.type === "LabeledStatement") declared.add(node.label);
      else if (node.type === "CatchClause") declared.add(node.param!);
      else if ("params" in node) node.params.forEach((param) => declared.add(param));
    },
  });
  return declared;
}

/**
 * Returns an arrow function with `body` that captures copies of the outer variables, and the declarations of those
 * copies. V8 stores a captured variable on the heap, so a closure on a cold path would otherwise slow the hot one.
 */
export function createClosureOverCopies(
  unit: CompilationUnit,
  body: b.Statement[],
): { closure: b.JsExpression; declarations: b.Statement[] } {
  const original = b.arrow([], body);
  const declared = findDeclaredVariables(original);
  const copies = new Map<b.Identifier, b.Identifier>();
  // Subtrees may be shared with the outer code, so they are cloned. A location reference is completed by the linker.
  const clone = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(clone);
    if (typeof node !== "object" || node === null || !("type" in node) || "request" in node) return node;
    if (!("isVariable" in node))
      return Object.fromEntries(Object.entries(node).map(([key, child]) => [key, clone(child)]));
    const variable = node as b.Identifier;
    const isOuter = !declared.has(variable) && !unit.imports.has(variable) && !unit.definitions.has(variable);
    return isOuter ? copies.getOrInsertComputed(variable, ({ name }) => b.variable(name)) : variable;
  };
  const closure = clone(original) as b.JsExpression;
  return { closure, declarations: Array.from(copies, ([variable, copy]) => b.declare(copy, variable)) };
}
