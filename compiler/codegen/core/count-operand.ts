import { applyCountPrecision } from "../../../runtime/values/boxing-descriptor.js";
import * as b from "../../js/builders.js";
import { COUNT, LOW_PRECISION, NUMBER, withPrecisionFlags } from "../../types/static-type.js";
import type { Context } from "./context.js";
import { createConstant, type Operand } from "./operand.js";

/** Creates the operand for a length or an index, which Terraform represents with 64 bits of precision. */
export function createCountOperand(context: Context, expression: b.JsExpression | number): Operand {
  const { unit } = context;
  if (typeof expression === "number")
    return createConstant(
      unit,
      unit.tracksCountPrecision ? applyCountPrecision(expression) : expression,
      LOW_PRECISION,
    );
  return unit.tracksCountPrecision
    ? {
        expression: unit.callRuntime(applyCountPrecision, expression),
        staticType: withPrecisionFlags(NUMBER, LOW_PRECISION),
      }
    : { expression, staticType: COUNT };
}
