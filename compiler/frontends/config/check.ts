// Finds the errors of a configuration file that need no input.
import type { HclError } from "../../../runtime/support/error.js";
import { combineErrors, DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import { createCompileBudget, type CompileBudget } from "../../evaluate/budget.js";
import { createVariablesType } from "../../evaluate/typed-variable.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import { createMarkedVariable, createValidator, type Lookup } from "../../validate/expression.js";
import { comparePositions, runWithErrorChecks } from "../independent-errors.js";
import { getParameterNames } from "./functions.js";
import type { Config } from "./model.js";
import type { ScopedExpression } from "./symbols.js";

export function createVariableLookup({ variables }: Config): Lookup {
  return (root, name) =>
    root === "var" && variables.has(name) ? createMarkedVariable(variables.get(name)!) : undefined;
}

/** Records the errors that evaluating each of `expressions` reports when all input is unknown. */
export function checkExpressions(
  config: Config,
  expressions: Iterable<ScopedExpression>,
  budget: CompileBudget & { readonly builtIns: FunctionRegistry },
  hostFunctions: ReadonlyMap<string, unknown>,
  errors: DiagnosticList,
): void {
  const types = new Map(config.types);
  if (config.variables.size > 0) types.set("var", createVariablesType(config.variables.values()));
  const lookup = createVariableLookup(config);
  for (const expression of expressions) {
    const parameterNames = expression.signature ? getParameterNames(expression) : [];
    // A root with no type is opaque, as a parameter must be.
    const rootTypes = new Map([...types].filter(([name]) => !parameterNames.includes(name)));
    const validate = createValidator(rootTypes, budget, (name) => hostFunctions.has(name));
    errors.recover(() => validate(expression.node, parameterNames.includes("var") ? undefined : lookup));
  }
}

/**
 * Throws `errors`, which has those of loading, with the static errors of the expressions. The definitions are always
 * checked, since evaluation may not reach them.
 */
export function throwStaticErrors(
  config: Config,
  builtIns: FunctionRegistry,
  hostFunctions: ReadonlyMap<string, unknown>,
  errors: DiagnosticList,
): void {
  const budget = { ...createCompileBudget(config.limits), builtIns };
  const staticErrors = new DiagnosticList();
  checkExpressions(config, config.definitions.values(), budget, hostFunctions, staticErrors);
  if (!errors.hasErrors && !staticErrors.hasErrors) return;
  checkExpressions(config, [{ node: config.body }], budget, hostFunctions, staticErrors);
  try {
    // The checks repeat an invalid reference or call in other words, which this omits.
    runWithErrorChecks(() => errors.throwIfErrors(), [() => staticErrors.throwIfErrors()]);
    staticErrors.throwIfErrors();
  } catch (error) {
    // The first stays first, so that a misspelt name precedes the missing argument that it causes.
    const [first, ...others] = (error as HclError).diagnostics;
    throw combineErrors([
      first,
      ...others.sort((left, right) =>
        left.range && right.range ? comparePositions(left.range.start, right.range.start) : 0,
      ),
    ]);
  }
}
