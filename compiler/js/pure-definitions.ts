// Makes the top-level constants of a unit removable by a bundler that does no analysis of property reads.
import type * as ES from "estree";
import { walk } from "estree-walker";
import * as b from "./builders.js";
import type { CompilationUnit } from "./unit.js";

/** The printer annotates a call as pure only if it is outside any array or object literal. */
function appearsImpure(initializer: ES.Expression): boolean {
  let isImpure = false;
  let literalDepth = 0;
  const isLiteral = ({ type }: ES.Node): boolean => type === "ArrayExpression" || type === "ObjectExpression";
  walk(initializer, {
    enter(node) {
      const { type } = node;
      isImpure ||=
        type === "MemberExpression" || type === "NewExpression" || (type === "CallExpression" && literalDepth > 0);
      if (isImpure || type === "FunctionExpression" || type === "ArrowFunctionExpression") this.skip();
      else if (isLiteral(node)) literalDepth++;
    },
    leave(node) {
      if (isLiteral(node)) literalDepth--;
    },
  });
  return isImpure;
}

/** Wraps each initializer that appears to have side effects in a call, which the printer annotates as pure. */
export function makeDefinitionsPure({ definitions }: CompilationUnit): void {
  for (const definition of definitions.values()) {
    if (definition.type !== "VariableDeclaration") continue;
    const [declarator] = definition.declarations;
    if (appearsImpure(declarator.init!)) declarator.init = b.call(b.arrow([], declarator.init!));
  }
}
