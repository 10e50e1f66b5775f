// Names generated variables after the source. A lowering declares its result with a generic hint such as "result", and
// `lowerExpression` replaces it here. Names are only hints until the linker makes them unique.
//
//   var.azs[i]                      azsElement
//   length(var.azs)                 azsLength
//   [for subnet in subnets : ...]   subnetList
//   cidr_block = a ? b : c          cidrBlock
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import type { Expression } from "../../syntax/ast.js";
import { stripParentheses } from "../../syntax/traversal.js";
import type { Context } from "../core/context.js";
import type { Operand } from "../core/operand.js";

/** Matches a hint that says nothing about the source. */
const GENERIC_HINT = /^(value|result|element|object|text|string|number|bool)$|Result$/;

/** The maximum number of nodes that contribute to a name. It bounds the time spent on deeply nested expressions. */
const MAX_NAME_DEPTH = 4;

/** Variables that were named after their expression, which the name of an enclosing argument may still replace. */
const derivedVariables = new WeakSet<b.JsExpression>();

/** Returns a name for the value of `expression`, or undefined if its syntax suggests none. */
export function deriveName(expression: Expression, depth = 0): string | undefined {
  if (depth >= MAX_NAME_DEPTH) return undefined;
  const node = stripParentheses(expression);
  const deriveFrom = (child: Expression | undefined, suffix = ""): string | undefined => {
    const name = child && deriveName(child, depth + 1);
    return name && (name.toLowerCase().endsWith(suffix) ? name : toCamelCase(`${name}_${suffix}`));
  };
  switch (node.kind) {
    case "variable":
    case "attribute":
      return toCamelCase(node.name);
    case "index":
      return node.key.kind === "literal" && typeof node.key.value === "string"
        ? toCamelCase(node.key.value)
        : deriveFrom(node.target, "element");
    case "splat":
      return deriveFrom(node.each, "list") ?? deriveFrom(node.target, "list");
    case "for": {
      const stem = node.valueName.length > 1 ? node.valueName : deriveFrom(node.collection);
      return stem && toCamelCase(stem) + (node.key ? "Map" : "List");
    }
    case "conditional":
      return deriveFrom(node.whenTrue) ?? deriveFrom(node.whenFalse) ?? deriveFrom(node.condition, "choice");
    case "binary": {
      const suffix = node.operator === "&&" || node.operator === "||" ? "condition" : "result";
      return deriveFrom(node.right, suffix) ?? deriveFrom(node.left, suffix);
    }
    case "unary":
      return deriveFrom(node.operand, "negation");
    case "template":
      return deriveFrom(
        node.parts.find((part): part is Expression => part.kind !== "literal" && part.kind !== "templateFor"),
        "string",
      );
    case "call":
      return deriveFrom(node.arguments[0], node.name) ?? toCamelCase(`${node.name}_result`);
    default:
      return undefined;
  }
}

/** Declares a variable named after `node`. The name of an enclosing argument still takes precedence. */
export function declareDerivedVariable(context: Context, node: Expression): b.Identifier {
  const variable = context.declare(deriveName(node) ?? "result");
  derivedVariables.add(variable);
  return variable;
}

/**
 * Renames the variable that holds `operand`, the value of `node`, if its hint is generic and it is declared in
 * `statements` at or after `startIndex`. `name` is that of the argument or attribute that `node` is assigned to.
 */
export function nameResult(
  { expression: variable }: Operand,
  node: Expression,
  statements: readonly b.Statement[],
  startIndex: number,
  name?: string,
): void {
  if (variable.type !== "Identifier") return;
  if (!GENERIC_HINT.test(variable.name) && !(name && derivedVariables.has(variable))) return;
  const isDeclaration = (statement: b.Statement): boolean =>
    statement.type === "VariableDeclaration" && statement.declarations[0].id === variable;
  const hint = name ?? deriveName(node);
  if (!hint || !statements.slice(startIndex).some(isDeclaration)) return;
  variable.name = b.variable(toCamelCase(hint)).name;
  // The variable of a traversal is cached and shared by later reads, so it keeps the traversal's name.
  if (node.kind !== "index" && node.kind !== "attribute") derivedVariables.add(variable);
}
