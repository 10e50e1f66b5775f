import { toHostValue } from "../../../runtime/host/output.js";
import { toHostNumber } from "../../../runtime/numbers/index.js";
import * as b from "../../js/builders.js";
import { NEEDS_HOST_CONVERSION } from "../../types/static-type.js";
import type { Context } from "./context.js";
import { emitDeepValidation } from "./input.js";
import { emitLiteral, isConstant, type Operand } from "./operand.js";

/**
 * Validates `source` and converts it to its host representation. The static type of the result is valid only for
 * `.d.ts` output.
 */
export function emitHostConversion(context: Context, source: Operand): Operand {
  const operand = emitDeepValidation(context, source, true);
  const { staticType } = operand;
  if (!(staticType.valueFlags & NEEDS_HOST_CONVERSION)) return operand;
  const hostType = { ...staticType, valueFlags: staticType.valueFlags & ~NEEDS_HOST_CONVERSION };
  if (isConstant(operand) && staticType.valueFlags === NEEDS_HOST_CONVERSION) {
    return { expression: emitLiteral(context.unit, toHostValue(operand.constant) as never), staticType: hostType };
  }
  if (staticType.kind === "object" && operand.expression.type === "ObjectExpression") {
    const convertEntry = ([name, expression]: [string, b.JsExpression]): [string, b.JsExpression] => [
      name,
      emitHostConversion(context, { expression, staticType: staticType.attributes[name] }).expression,
    ];
    return { expression: b.object(b.getObjectEntries(operand.expression).map(convertEntry)), staticType: hostType };
  }
  return {
    expression: context.callRuntime(
      staticType.kind === "number" && !staticType.nullable ? toHostNumber : toHostValue,
      operand.expression,
    ),
    staticType: hostType,
  };
}
