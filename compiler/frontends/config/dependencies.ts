// The dependencies among the definitions and variables of a configuration file.
import { isIdentifier } from "../../../runtime/support/strings.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import { createCycleError } from "../../diagnostics/messages/references.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import type { Expression } from "../../syntax/ast.js";
import { listDescendants, type Reference } from "../../syntax/references.js";
import type { Config, Definition } from "./model.js";
import { findFreeReferences, getStepName, type ScopedExpression } from "./symbols.js";

type Definitions = Config["definitions"];

export function findDirectDependencies(expression: Expression, definitions: Definitions): Definition[] {
  return listDescendants(expression).flatMap((node) =>
    node.kind === "variable" || node.kind === "call" ? (definitions.get(node.name) ?? []) : [],
  );
}

/** Returns the definitions that `node` refers to, directly or through functions. */
export function findDependencies(node: Expression, definitions: Definitions): Set<Definition> {
  const dependencies = new Set(findDirectDependencies(node, definitions));
  // Iteration also visits the definitions that it adds.
  for (const { node: result, signature } of dependencies)
    if (signature) for (const dependency of findDirectDependencies(result, definitions)) dependencies.add(dependency);
  return dependencies;
}

/** Returns `definitions` with each value after those that it depends on. Only functions may form a cycle. */
export function sortDefinitions(definitions: Definitions, errors: DiagnosticList): Map<string, Definition> {
  const sorted = new Map<string, Definition>();
  // The stack is explicit, because a chain of locals can have any length.
  const stack: { definition: Definition; unvisited: Definition[] }[] = [];
  const stackIndexes = new Map<Definition, number>();
  const visitDefinition = (definition: Definition): void => {
    if (sorted.has(definition.address)) return;
    const index = stackIndexes.getOrInsert(definition, stack.length);
    if (index < stack.length) {
      const addresses = stack.slice(index).map((frame) => frame.definition.address);
      return errors.add(createCycleError(definition.span, addresses));
    }
    const unvisited = definition.signature ? [] : [...findDependencies(definition.node, definitions)].reverse();
    stack.push({ definition, unvisited });
  };
  for (const start of definitions.values()) {
    visitDefinition(start);
    for (let frame; (frame = stack.at(-1));) {
      const dependency = frame.unvisited.pop();
      if (dependency) visitDefinition(dependency);
      else sorted.set(frame.definition.address, stack.pop()!.definition);
    }
  }
  return sorted;
}

/** What evaluating one expression of a configuration file involves. */
export interface Requirements {
  /** The expression, and those of its definitions and validation rules. */
  readonly expressions: readonly ScopedExpression[];
  /** The references that read the scope. */
  readonly references: readonly Reference[];
  readonly variables: ReadonlySet<TypedVariable>;
  readonly definitions: ReadonlySet<Definition>;
}

export function getRuleExpressions({ declaration }: TypedVariable): Expression[] {
  return declaration.validations.flatMap(({ condition, errorMessage }) => [condition, errorMessage]);
}

export function findRequirements(config: Config, roots: readonly ScopedExpression[]): Requirements {
  const expressions = [...roots];
  const references: Reference[] = [];
  const variables = new Set<TypedVariable>();
  const definitions = new Set<Definition>();
  // Iteration also visits the expressions that it adds.
  for (const expression of expressions) {
    for (const definition of findDirectDependencies(expression.node, config.definitions))
      if (!definitions.has(definition)) {
        definitions.add(definition);
        expressions.push(definition);
      }
    for (const reference of findFreeReferences(expression)) {
      const { root, steps } = reference;
      if (isIdentifier(root.name)) references.push(reference);
      if (root.name !== "var") continue;
      const name = getStepName(steps);
      for (const variable of name === undefined ? config.variables.values() : [config.variables.get(name)]) {
        if (!variable || variables.has(variable)) continue;
        variables.add(variable);
        expressions.push(...getRuleExpressions(variable).map((node) => ({ node })));
      }
    }
  }
  return { expressions, references, variables, definitions };
}

/**
 * Returns the values to evaluate before the validation rules of `requirements`, and those to evaluate after them. A
 * local may assume that the variables are valid, so only what the rules need precedes them.
 */
export function scheduleValues(config: Config, { variables, definitions }: Requirements): [Definition[], Definition[]] {
  if (definitions.size === 0) return [[], []];
  const rules = [...variables].flatMap(getRuleExpressions).map((node) => ({ node }));
  const early = findRequirements(config, rules).definitions;
  const values = [...config.definitions.values()].filter((value) => !value.signature && definitions.has(value));
  return [values.filter((value) => early.has(value)), values.filter((value) => !early.has(value))];
}
