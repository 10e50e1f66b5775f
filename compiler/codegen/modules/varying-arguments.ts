// A constant argument specializes the code of a child module. Where the calls of a module pass many different values
// for a variable, the value is passed at run time instead, and the calls share the code that reads it.
import { isRecord } from "../../../runtime/support/records.js";
import { getContents } from "../../../runtime/values/values.js";
import { visitExpressions } from "../../config/dependencies.js";
import type { Declaration, GraphNode } from "../../config/index.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { Expression } from "../../syntax/ast.js";
import { listDescendants } from "../../syntax/references.js";
import type { Operand } from "../core/operand.js";

/** The number of different arguments for one variable up to which each has its own code. */
const MAX_SPECIALIZATION_COUNT = 3;

/** Returns the declarations that a file or template function depends on. Their constants must be retained. */
function findExternalCallInputs(order: readonly GraphNode[], builtIns: FunctionRegistry): Set<Declaration> {
  const results = new Map<Expression, boolean>();
  const hasExternalCall = (node: GraphNode): boolean => {
    let isFound = false;
    visitExpressions(node, node.scope, (expression) => {
      isFound ||= results.getOrInsertComputed(expression, () =>
        listDescendants(expression).some(
          (child) => child.kind === "call" && builtIns.get(child.name)?.rule.usesExternalResources,
        ),
      );
    });
    return isFound;
  };
  const inputs = new Set(order.filter(hasExternalCall));
  for (const node of inputs) for (const dependency of node.dependencies) inputs.add(dependency);
  return new Set(inputs.values().map(({ declaration }) => declaration));
}

/** Returns the variables that are not specialized to their arguments. */
export function findVaryingVariables(order: readonly GraphNode[], builtIns: FunctionRegistry): Set<Declaration> {
  const argumentTexts = new Map<Declaration, Set<string>>();
  for (const { kind, declaration, scope } of order) {
    const argument = kind === "variable" && scope.caller?.call.arguments.get(declaration.name)?.value;
    if (argument)
      argumentTexts.getOrInsert(declaration, new Set()).add(argument.file.text.slice(argument.start, argument.end));
  }
  const variables = new Set(
    argumentTexts.keys().filter((variable) => argumentTexts.get(variable)!.size > MAX_SPECIALIZATION_COUNT),
  );
  return variables.size === 0 ? variables : variables.difference(findExternalCallInputs(order, builtIns));
}

/** Returns `operand` as a run-time value. Null, a bool and an empty collection stay constant: they eliminate code. */
export function generalizeArgument(operand: Operand): Operand {
  const { constant, expression, staticType } = operand;
  if (constant === undefined) return { expression, staticType };
  const contents = getContents(constant);
  const isEmpty = (Array.isArray(contents) || isRecord(contents)) && Object.keys(contents).length === 0;
  return isEmpty || contents === null || typeof contents === "boolean" ? operand : { expression, staticType };
}
