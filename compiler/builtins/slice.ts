import { isValidSliceRange } from "../../runtime/operations/fast-paths.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import type { Context } from "../codegen/core/context.js";
import { emitGuardedFastPath } from "../codegen/core/fast-path.js";
import { getInputElementType, mayBeNumber } from "../codegen/core/input.js";
import { getNameHint, type Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import { createCollectionType } from "../types/static-type.js";
import { emitValidatedElement } from "./shared/input-access.js";
import { inferSequenceOfElements } from "./shared/type-rules.js";

/** Copies a range of a host array, and validates only the elements in that range. */
const intrinsic: Intrinsic = {
  lower(context, operands, { span }, demand, { genericPath, isReadOnce }) {
    const type = operands.length === 3 && isReadOnce(0) ? getInputElementType(operands[0]) : undefined;
    if (!type || !operands.slice(1).every(mayBeNumber)) return undefined;
    const [items, start, end] = operands.map((operand) => context.storeInTemporary(operand, getNameHint(operand)));
    const fastPath = (inner: Context): Operand => {
      const length = inner.declare("length", b.binary(end.expression, "-", start.expression));
      inner.emit(b.expressionStatement(b.withLocation(span, inner.callRuntime(consumeBudget, length))));
      const result = inner.declare("slice", b.newExpression(b.global("Array"), length));
      const [body, offset] = [inner.createNested(), b.variable("offset")];
      const { expression, staticType } = emitValidatedElement(
        body,
        items,
        b.binary(start.expression, "+", offset),
        type,
        span,
      );
      inner.emit(b.forRange(offset, length, [...body.statements, b.assign(b.member(result, offset), expression)]));
      return {
        expression: result,
        staticType: createCollectionType(type.kind === "any" ? "array" : "list", staticType),
      };
    };
    return emitGuardedFastPath(
      context,
      context.callRuntime(isValidSliceRange, items.expression, start.expression, end.expression),
      fastPath,
      genericPath,
      demand,
    );
  },
};

export const sliceRule: FunctionRule = { inferType: inferSequenceOfElements, intrinsic };
