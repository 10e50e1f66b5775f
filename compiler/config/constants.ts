/** Evaluates the `source` and `version` of a module call, which may read const variables and locals, at compile time. */
import { createLimitError } from "../../runtime/support/budget.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { createMarkedSourceError } from "../diagnostics/messages/dialects.js";
import { createNonConstantArgumentError, createUnknownConstantError } from "../diagnostics/messages/files.js";
import { createCycleError } from "../diagnostics/messages/references.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import type { InputVariable, Local, ModuleConfigNode } from "./model.js";
import { resolveReferences } from "./resolve.js";
import { evaluateSetting, type Evaluator } from "./settings.js";

export interface ConstantOptions {
  readonly limits: Limits;
  readonly evaluate?: Evaluator;
  readonly variables?: Readonly<Record<string, unknown>>;
}

export function evaluateConstantArgument(
  argumentExpression: Expression,
  callerScope: ModuleConfigNode,
  argumentName: string,
  options: ConstantOptions,
): unknown {
  const { limits, evaluate, variables = {} } = options;
  const inProgress: string[] = [];

  function evaluateVariable(variable: InputVariable, { caller }: ModuleConfigNode): unknown {
    const { name, address } = variable;
    const isEarly = callerScope.tree.dialect === "opentofu";
    if (isEarly && (variable.sensitive || variable.ephemeral))
      throw createMarkedSourceError(argumentExpression, argumentName, address);
    if (variable.const || isEarly) {
      const callArgument = caller?.call.arguments.get(name)?.value;
      const rootValue = !caller && Object.hasOwn(variables, name) ? variables[name] : undefined;
      const inputValue = callArgument ? evaluateExpression(callArgument, caller!.scope) : rootValue;
      if (inputValue !== undefined && (inputValue !== null || variable.nullable)) return inputValue;
      if (variable.default) return evaluateSetting(variable.default, {}, evaluate);
    }
    throw createUnknownConstantError(argumentExpression, argumentName, address);
  }

  function evaluateDeclaration(declaration: InputVariable | Local, scope: ModuleConfigNode): unknown {
    const constants = scope.constants as Map<string, unknown>;
    const { address, span } = declaration;
    if (!constants.has(address)) {
      const name = scope.prefix + address;
      if (inProgress.includes(name)) throw createCycleError(span, inProgress.slice(inProgress.indexOf(name)));
      if (inProgress.push(name) > limits.sourceDepth) throw createLimitError("sourceDepth", limits, getLocation(span));
      constants.set(
        address,
        "value" in declaration ? evaluateExpression(declaration.value, scope) : evaluateVariable(declaration, scope),
      );
      inProgress.pop();
    }
    return constants.get(address);
  }

  function evaluateExpression(expression: Expression, scope: ModuleConfigNode): unknown {
    const entries: Record<"var" | "local", [string, unknown][]> = { var: [], local: [] };
    // The children of `scope` are not loaded yet, so a `module` reference cannot be resolved.
    const callReference = findReferences(expression).find(({ root }) => root.name === "module");
    if (callReference) throw createNonConstantArgumentError(callReference.node, argumentName);
    for (const referent of resolveReferences(expression, { scope })) {
      if (referent.kind === "variable")
        entries.var.push([referent.variable.name, evaluateDeclaration(referent.variable, scope)]);
      else if (referent.kind === "local")
        entries.local.push([referent.local.name, evaluateDeclaration(referent.local, scope)]);
      else if (referent.kind !== "path.module" && referent.kind !== "path.root")
        throw createNonConstantArgumentError(referent.node, argumentName);
    }
    const path = { module: scope.path, root: "." };
    return evaluateSetting(
      expression,
      { var: Object.fromEntries(entries.var), local: Object.fromEntries(entries.local), path },
      evaluate,
    );
  }

  return argumentExpression.kind === "literal"
    ? argumentExpression.value
    : evaluateExpression(argumentExpression, callerScope);
}
