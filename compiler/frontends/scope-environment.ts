import { decodeScope } from "../../runtime/host/decode-shallow.js";
import { createUnknownVariableFailure } from "../../runtime/operations/failures.js";
import { formatSuggestion } from "../../runtime/support/suggest.js";
import type { Type } from "../../runtime/values/model.js";
import { anyType } from "../../runtime/values/types.js";
import type { Context, Environment } from "../codegen/core/context.js";
import { emitDeclaredRead, emitPrototypeTest } from "../codegen/core/input-reads.js";
import { callDecoder, createInputOperand, emitShallowValidation } from "../codegen/core/input.js";
import type { Operand } from "../codegen/core/operand.js";
import { isTrustedType } from "../codegen/core/trusted-input.js";
import * as b from "../js/builders.js";
import type { Variable } from "../syntax/ast.js";
import { SPLAT_ITEM } from "../syntax/traversal.js";
import { withoutNull } from "../types/static-type.js";

function* getBoundNames({ bindings }: Context): Iterable<string> {
  for (let binding = bindings; binding; binding = binding.outer) if (binding.name !== SPLAT_ITEM) yield binding.name;
}

/**
 * Creates the environment of a standalone expression or template: root names resolve to properties of the scope object
 * `parameter`. `types` maps a root name to its type constraint, if it has one.
 */
export function createScopeEnvironment(parameter: b.Identifier, types: ReadonlyMap<string, Type>): Environment {
  let scope: Operand | undefined;

  /** Root names are own properties, enumerable or not, since V8 cannot fold a test of enumerability. */
  function getScopeFields(functionContext: Context): b.JsExpression {
    return functionContext.getOrEmit(scope!, "fields", () => {
      const decoded = callDecoder(functionContext, functionContext.unit.importRuntime(decodeScope), scope!);
      const fields = b.conditional(emitPrototypeTest(parameter), parameter, decoded);
      return { ...scope!, expression: functionContext.declare("scopeFields", fields) };
    }).expression;
  }

  function getTrustedScopeFields(functionContext: Context): b.JsExpression {
    return functionContext.getOrEmit(scope!, "trusted fields", () => ({
      ...scope!,
      expression: functionContext.declare("trustedScope", b.logical(parameter, "??", b.object([]))),
    })).expression;
  }

  /** Reading a root cannot fail, so it is emitted once, at the top of the function. */
  function readRoot(root: Variable, functionContext: Context): Operand {
    const { name } = root;
    const type = types.get(name) ?? anyType;
    const isTrusted = isTrustedType(functionContext.unit, type);
    const fields = isTrusted ? getTrustedScopeFields(functionContext) : getScopeFields(functionContext);
    const field = emitDeclaredRead(functionContext.unit, fields, name);
    const path = { span: root, steps: [name], isTrusted };
    if (name !== "var" || type.kind !== "object") {
      return createInputOperand(functionContext.declare(name === "var" ? "variables" : name, field), type, path);
    }
    // As in Terraform, `var` always exists, so the error for an omitted variable names the variable.
    const input = createInputOperand(
      functionContext.declare("variables", b.logical(field, "??", b.object([]))),
      type,
      path,
    );
    const variables = emitShallowValidation(functionContext, input);
    return { ...variables, staticType: withoutNull(variables.staticType) };
  }

  function requireRoot(root: Variable, context: Context): Operand {
    const functionContext = context.getOutermost();
    const operand = functionContext.getOrEmit(scope!, `root ${root.name}`, () => readRoot(root, functionContext));
    if (!operand.staticType.nullable) return operand;
    // Suggest a `for` symbol with a similar name in preference to a property of the scope.
    const similarName =
      root.name !== "var" && [...getBoundNames(context)].find((bound) => formatSuggestion(root.name, [bound]));
    const candidates = similarName ? b.object([[similarName, b.literal(null)]]) : parameter;
    const failure = context.callRuntime(createUnknownVariableFailure, candidates, b.literal(root.name));
    context.emitFailureIf(b.isUndefined(operand.expression), failure, { span: root });
    return operand;
  }

  return {
    resolve(root, _, context) {
      scope ??= createInputOperand(parameter, anyType, { span: root, steps: [] });
      return {
        operand: context.getOrEmit(scope, `required ${root.name}`, () => requireRoot(root, context)),
        consumedStepCount: 0,
      };
    },
  };
}
