// The `variable` blocks of an `.hcl` file. Unlike those of a module, its variables are validated only as far as they
// are read.
import { createRedactingDecoder } from "../../../runtime/host/decode-redacting.js";
import { createMissingVariableFailure } from "../../../runtime/operations/failures.js";
import type { Type } from "../../../runtime/values/model.js";
import { hasAny, objectOf } from "../../../runtime/values/types.js";
import { SENSITIVE, withMarks } from "../../../runtime/values/values.js";
import type { Context, Environment } from "../../codegen/core/context.js";
import { getDecodedType, getDecoder } from "../../codegen/core/decoders.js";
import { createThrowingHandler } from "../../codegen/core/failure-handler.js";
import { emitDeclaredRead, toInputData } from "../../codegen/core/input-reads.js";
import { callDecoder, createInputOperand, emitDeepValidation } from "../../codegen/core/input.js";
import { boxOperand, emitLiteral, type Operand } from "../../codegen/core/operand.js";
import { isTrustedDefault, isTrustedType } from "../../codegen/core/trusted-input.js";
import { createStructure } from "../../codegen/expressions/constructors.js";
import type { Variables } from "../../codegen/programs.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import * as b from "../../js/builders.js";
import type { Variable } from "../../syntax/ast.js";
import type { TraversalStep } from "../../syntax/traversal.js";
import { createAnyType, MARKED } from "../../types/static-type.js";
import { withDeclarationType, withDefiniteMark } from "../../types/unions.js";
import { inferVariableType } from "../../types/variable-type.js";
import { getStepName } from "./symbols.js";

/** The type of `var` in the scope: its container is validated, and its attributes are not converted. */
export const UNDECODED_VARIABLES_TYPE: Type = objectOf({});

function lowerVariable(
  context: Context,
  variablesObject: Operand,
  variable: TypedVariable,
  span: Variable | TraversalStep,
): Operand {
  const { unit } = context;
  const { name, address, nullable, sensitive } = variable.declaration;
  const { type } = variable;
  const value = context.declare(name, emitDeclaredRead(unit, variablesObject.expression, name));
  const isMissing = nullable ? b.isUndefined(value) : b.binary(value, "==", b.literal(null));
  if (variable.default === undefined) {
    const failure = context.callRuntime(
      createMissingVariableFailure,
      b.literal(address),
      ...(nullable ? [] : [b.literal(true)]),
    );
    // The error is in the input, so `try` must not catch it.
    context.with({ handler: createThrowingHandler() }).emitFailureIf(isMissing, failure, { span });
  } else {
    context.emit(
      b.ifStatement(isMissing, b.assign(value, emitLiteral(unit, toInputData(variable.default, !hasAny(type))))),
    );
  }
  const path = {
    span,
    steps: ["var", name],
    isTrusted: isTrustedType(unit, type) && isTrustedDefault(variable.default),
  };
  const input = createInputOperand(value, type, path, inferVariableType(variable));
  if (!sensitive) return input;

  const defineDecoder = (): b.JsExpression =>
    unit.defineTopLevel(variable, `${name}Decoder`, () =>
      unit.callRuntime(createRedactingDecoder, getDecoder(unit, type, name)),
    );
  const decoded = {
    expression: input.path ? context.declare(name, callDecoder(context, defineDecoder(), input)) : value,
    staticType: getDecodedType(type),
  };
  const { expression, staticType } = boxOperand(unit, decoded);
  return {
    expression: context.declare(name, context.callRuntime(withMarks, expression, b.literal(SENSITIVE))),
    staticType: withDefiniteMark(withDeclarationType(createAnyType(staticType.valueFlags | MARKED), input.staticType)),
  };
}

/**
 * Extends `outer` to resolve `var` to the declared `variables`. In `outer`, `var` must have the type
 * `UNDECODED_VARIABLES_TYPE`.
 */
export function withVariables(outer: Environment, variables: Variables): Environment {
  const hasSensitive = [...variables.values()].some(({ declaration }) => declaration.sensitive);
  return {
    ...outer,
    mayBeUnknownOrMarked(root, steps) {
      const name = getStepName(steps);
      return root.name === "var" && (name === undefined ? hasSensitive : !!variables.get(name)?.declaration.sensitive);
    },
    resolve(root, steps, context) {
      const resolved = outer.resolve(root, steps, context);
      if (root.name !== "var") return resolved;
      const getVariable = (variable: TypedVariable, span: Variable | TraversalStep): Operand =>
        context.getOrEmit(variable, "read", () => lowerVariable(context, resolved.operand, variable, span));
      const name = getStepName(steps);
      if (name === undefined) {
        const attributes = Array.from(variables, ([key, variable]) => [
          key,
          emitDeepValidation(context, getVariable(variable, root)),
        ]);
        return { operand: createStructure(context, Object.fromEntries(attributes)), consumedStepCount: 0 };
      }
      return { operand: getVariable(variables.get(name)!, steps[0]), consumedStepCount: 1 };
    },
  };
}
