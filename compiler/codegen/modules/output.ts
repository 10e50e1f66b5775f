import {
  EPHEMERAL_VALUE_NOT_ALLOWED,
  MODULE_OUTPUT_VALUE_PRECONDITION_FAILED,
} from "../../../runtime/errors/catalogue.js";
import { checkCondition, convertOutput, rejectEphemeral, rejectSensitive } from "../../../runtime/module/index.js";
import type { Output } from "../../config/index.js";
import { decodeDeclaredType, isSensitiveOrEphemeral } from "../../evaluate/typed-variable.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import { emitDiagnosticKind } from "../../js/diagnostic-kind.js";
import { MARKED } from "../../types/static-type.js";
import { emitBoxingDescriptor } from "../core/operand.js";
import { emitBoxedValue } from "../core/operation.js";
import { lowerValue } from "../expressions/expression.js";
import { lowerCheckRules, storeNodeValue, type NodeContext } from "./node-context.js";
import { applyDeclaredMarks, createConvertedOperand } from "./variable.js";

export function lowerOutput(nodeContext: NodeContext, output: Output): void {
  const { context, symbols } = nodeContext;
  const { unit } = context;
  const errorLocation = { span: output.value };
  lowerCheckRules(
    output.preconditions,
    context,
    checkCondition,
    emitDiagnosticKind(context.unit, MODULE_OUTPUT_VALUE_PRECONDITION_FAILED),
  );

  let operand = lowerValue(output.value, context, "exactType", output.name);
  const type = decodeDeclaredType(output, unit);
  if (type.kind !== "any") {
    const isSensitive = b.literal(isSensitiveOrEphemeral(output));
    const conversion = context.callRuntime(
      convertOutput,
      emitBoxedValue(context, operand),
      emitBoxingDescriptor(unit, type),
      isSensitive,
    );
    operand = createConvertedOperand(
      context,
      context.emitFallibleCall(toCamelCase(`converted_${output.name}`), conversion, errorLocation),
      type,
      operand.staticType,
    );
  }
  if (operand.staticType.valueFlags & MARKED) {
    operand = context.storeInTemporary(operand, toCamelCase(output.name));
    const emitValue = (): b.JsExpression => emitBoxedValue(context, operand);
    if (!symbols.parent && !output.sensitive) {
      context.emitFallibleCall(
        toCamelCase(`non_sensitive_${output.name}`),
        context.callRuntime(rejectSensitive, emitValue()),
        { span: output.span },
      );
    }
    if (!output.ephemeral) {
      context.emitFallibleCall(
        toCamelCase(`non_ephemeral_${output.name}`),
        context.callRuntime(
          rejectEphemeral,
          emitValue(),
          emitDiagnosticKind(context.unit, EPHEMERAL_VALUE_NOT_ALLOWED),
        ),
        errorLocation,
      );
    }
  }
  storeNodeValue(nodeContext, output, applyDeclaredMarks(context, operand, output));
}
