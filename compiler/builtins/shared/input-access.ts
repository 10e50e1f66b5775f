// Shared by the rules that read a subset of a host input, and validate only that subset.
import type { Type } from "../../../runtime/values/model.js";
import { hasAny } from "../../../runtime/values/types.js";
import type { Context } from "../../codegen/core/context.js";
import { createCountOperand } from "../../codegen/core/count-operand.js";
import type { Demand } from "../../codegen/core/demand.js";
import { emitGuardedFastPath, type GenericPath } from "../../codegen/core/fast-path.js";
import { emitElementRead } from "../../codegen/core/input-reads.js";
import { createInputChild, emitDeepValidation } from "../../codegen/core/input.js";
import type { Operand } from "../../codegen/core/operand.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";

/** Whether a plain object of this input `type` keeps its keys when decoded: none is added or dropped. */
export const preservesInputKeys = (type: Type): boolean =>
  type.kind === "any" || (type.kind === "map" && !hasAny(type));

/** Returns the value of `countExpression`, or takes `genericPath` if that is undefined. */
export function emitGuardedCount(
  context: Context,
  countExpression: b.JsExpression,
  genericPath: GenericPath,
  demand: Demand,
): Operand {
  const size = context.declare("size", countExpression);
  return emitGuardedFastPath(
    context,
    b.not(b.isUndefined(size)),
    (inner) => createCountOperand(inner, size),
    genericPath,
    demand,
  );
}

/** Reads and validates the element at `position` of the input array `items`. `type` is its declared type. */
export function emitValidatedElement(
  context: Context,
  items: Operand,
  position: b.JsExpression,
  type: Type,
  span: Span,
): Operand {
  const index = context.declare("index", position);
  return emitDeepValidation(
    context,
    createInputChild(items, index, context.declare("item", emitElementRead(items.expression, index)), type, span),
  );
}
