// Evaluates the expressions whose values the compiler needs, within a compile-time budget.
import { FUNCTION_CALLS_NOT_ALLOWED } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import type { Type, Value } from "../../runtime/values/model.js";
import { createInvalidOptionError } from "../diagnostics/messages/options.js";
import { SourceFile } from "../diagnostics/source-file.js";
import { decodeTypeConstraint } from "../schema/type-constraint.js";
import { createUnknownFunctionFailure } from "../signatures/lookup.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/index.js";
import { runWithBudget, type CompileBudget } from "./budget.js";
import { evaluateConstant } from "./constant.js";
import type { EvaluationEnvironment } from "./index.js";

interface ConstantScope {
  readonly values: Readonly<Record<string, Value>>;
  readonly builtIns: FunctionRegistry;
}

/** Exposes the entries of `values`, and the built-in functions whose results depend only on their arguments. */
function createScopeEnvironment({ values, builtIns }: ConstantScope): EvaluationEnvironment {
  return {
    resolve: ({ name }) => ({ value: values[name], consumedStepCount: 0 }),
    getFunction(call) {
      const builtIn = builtIns.get(call.name);
      if (!builtIn) return createUnknownFunctionFailure(call);
      if (!builtIn.definition.signature.impure && !builtIn.rule.usesExternalResources) return builtIn.definition;
      const detail = `The function ${call.name} cannot be called at compile time, because its result depends on more than its arguments.`;
      return new EvaluationFailure(FUNCTION_CALLS_NOT_ALLOWED, detail);
    },
  };
}

/** Evaluates an expression whose value the compiler needs. Without `scope`, it may use no names and no functions. */
export function foldConstant(node: Expression, budget: CompileBudget, scope?: ConstantScope): Value {
  const evaluate = (): Value => evaluateConstant(node, scope && createScopeEnvironment(scope));
  // As in a call, the budget grows with the size of the source.
  const sourceWork = (node.end - node.start) * budget.limits.workPerCharacter;
  return runWithBudget(budget, budget.limits.work + sourceWork, evaluate);
}

/** Parses a type constraint from an option. `subject` names what it constrains, for error messages. */
export function parseConstraint(subject: string, text: string, budget: CompileBudget): Type {
  if (typeof text !== "string")
    throw createInvalidOptionError(`The type of ${subject}`, 'a string, such as "list(string)"', text);
  const node = parseExpression(new SourceFile(`<type of ${subject}>`, text), budget.limits);
  return decodeTypeConstraint(node, (expression) => foldConstant(expression, budget));
}
