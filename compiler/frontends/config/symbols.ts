// Resolves the names in a configuration file's expressions, in place.
//
//   local.base      →    the symbol "local.base"
//   double(2)       →    function::double(2)
//   path.module     →    "."
//   TAG             →    var.TAG, if the file has bare variables
import { formatSuggestion } from "../../../runtime/support/suggest.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import { createMisspelledFunctionError, createUndeclaredLocalError } from "../../diagnostics/messages/config.js";
import { createUndeclaredVariableError } from "../../diagnostics/messages/sources.js";
import type { Expression } from "../../syntax/ast.js";
import { findReferences, listDescendants, type Reference } from "../../syntax/references.js";
import type { TraversalStep } from "../../syntax/traversal.js";
import type { Definition } from "./model.js";
import * as nodes from "./nodes.js";

/** An expression, and the parameters that are in scope if it is the result of a function. */
export type ScopedExpression = Pick<Definition, "node" | "signature">;

export interface SymbolTable {
  readonly definitions: ReadonlyMap<string, Definition>;
  readonly localNames: ReadonlySet<string>;
  readonly variableNames: ReadonlySet<string>;
  readonly functionNames: ReadonlySet<string>;
  /** False if the `types` option gives `path` a type, so that it is read from the scope. */
  readonly hasModulePath: boolean;
  /** Whether `name` is a built-in or host function. */
  isExternalFunction(name: string): boolean;
}

export const getFunctionAddress = (name: string): string => `function::${name}`;

/** Returns the name in `root.name` or `root["name"]`, or undefined if it is not a literal. */
export function getStepName([step]: readonly TraversalStep[]): string | undefined {
  if (step?.kind === "attribute") return step.name;
  return step?.key.kind === "literal" && typeof step.key.value === "string" ? step.key.value : undefined;
}

export function findFreeReferences({ node, signature }: ScopedExpression): Reference[] {
  const isParameter = (name: string): boolean =>
    name === signature?.restName || !!signature?.parameterNames.includes(name);
  return findReferences(node).filter(({ root }) => !isParameter(root.name));
}

/**
 * If `expressions` refer to one of `variableNames` and never to `var`, prefixes those references with `var.` and returns
 * true.
 */
export function qualifyBareVariables(
  expressions: readonly ScopedExpression[],
  variableNames: ReadonlySet<string>,
): boolean {
  const roots = variableNames.size > 0 ? expressions.flatMap(findFreeReferences).map(({ root }) => root) : [];
  const bareRoots = roots.some(({ name }) => name === "var") ? [] : roots.filter(({ name }) => variableNames.has(name));
  for (const root of bareRoots) nodes.replaceNode(root, nodes.attribute(nodes.variable(root, "var"), root.name));
  return bareRoots.length > 0;
}

/** Resolves a reference to `local` or `var`, whose attributes are `names`. */
function resolveMember({ root, steps }: Reference, names: ReadonlySet<string>, { definitions }: SymbolTable): void {
  const prefix = root.name;
  const isDefined = (name: string): boolean => definitions.has(`${prefix}.${name}`);
  const createMember = (name: string): Expression =>
    isDefined(name) ? nodes.variable(root, `${prefix}.${name}`) : nodes.attribute(nodes.variable(root, prefix), name);
  const name = getStepName(steps);
  if (name === undefined) {
    const members = [...names];
    if (members.some(isDefined))
      nodes.replaceNode(
        root,
        nodes.object(
          root,
          members.map((key) => [key, createMember(key)]),
        ),
      );
  } else if (isDefined(name)) nodes.replaceNode(steps[0], createMember(name));
  else if (!names.has(name))
    throw (prefix === "var" ? createUndeclaredVariableError : createUndeclaredLocalError)(steps[0], name, names);
}

export function resolveSymbols(expression: ScopedExpression, symbols: SymbolTable, errors: DiagnosticList): void {
  const { localNames, variableNames, functionNames } = symbols;
  for (const reference of findFreeReferences(expression)) {
    const { root, steps } = reference;
    // With no declarations, `local` and `var` are read from the scope like any other name.
    const names = root.name === "local" ? localNames : root.name === "var" ? variableNames : undefined;
    if (names?.size) errors.recover(() => resolveMember(reference, names, symbols));
    else if (root.name === "path" && symbols.hasModulePath && getStepName(steps) === "module")
      nodes.replaceNode(steps[0], nodes.literal(root, "."));
  }
  if (functionNames.size === 0) return;
  for (const node of listDescendants(expression.node)) {
    if (node.kind !== "call" || (symbols.isExternalFunction(node.name) && !functionNames.has(node.name))) continue;
    const suggestion = formatSuggestion(node.name, functionNames);
    if (functionNames.has(node.name)) Object.assign(node, { name: getFunctionAddress(node.name) });
    else if (suggestion) errors.add(createMisspelledFunctionError(node, node.name, suggestion));
  }
}
