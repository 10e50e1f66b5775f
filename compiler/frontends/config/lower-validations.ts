// The `validation` blocks of the variables of an `.hcl` file.
import { recordValidationResult, throwValidationErrors } from "../../../runtime/operations/validation.js";
import type { Context } from "../../codegen/core/context.js";
import { boxOperand } from "../../codegen/core/operand.js";
import { emitBoxedValue } from "../../codegen/core/operation.js";
import { lowerExpression, lowerValue } from "../../codegen/expressions/expression.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import * as b from "../../js/builders.js";

/** Emits the validation rules of `variables`. All the rules that fail are reported together. */
export function emitValidations(context: Context, variables: Iterable<TypedVariable>): void {
  const rules = [...variables].flatMap(({ declaration: { name, validations } }) =>
    validations.map((rule) => ({ name, ...rule })),
  );
  if (rules.length === 0) return;
  const errors = context.declare("validationErrors", b.array([]));
  for (const { name, condition, errorMessage } of rules) {
    const isValid = context.storeInTemporary(
      boxOperand(context.unit, lowerValue(condition, context)),
      `${name}IsValid`,
    );
    const failureBranch = context.createNested();
    const message = emitBoxedValue(failureBranch, lowerExpression(errorMessage, failureBranch));
    const location = context.unit.referenceLocation({ span: condition });
    failureBranch.emit(
      b.expressionStatement(
        context.callRuntime(recordValidationResult, errors, b.literal(name), isValid.expression, message, location),
      ),
    );
    context.emit(b.ifStatement(b.binary(isValid.expression, "!==", b.literal(true)), failureBranch.statements));
  }
  context.emit(b.expressionStatement(context.callRuntime(throwValidationErrors, errors)));
}
