import { isValidElementIndex } from "../../runtime/operations/fast-paths.js";
import { emitGuardedFastPath, isUntyped, type GenericPath } from "../codegen/core/fast-path.js";
import { getInputElementType, mayBeNumber } from "../codegen/core/input.js";
import { isConstant, type Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import { getChildTypes, isSequenceType, joinAllTypes } from "../types/static-type.js";
import { getChildType } from "../types/unions.js";
import { getUntypedElementType } from "./shared/collections.js";
import { emitValidatedElement } from "./shared/input-access.js";

/** Lowers `element(list, index)` to `list[index % list.length]`. */
const intrinsic: Intrinsic = {
  getArgumentDemand: () => "valueOnly",
  lower(context, operands, { span }, demand, { genericPath, validateArgument, isReadOnce }) {
    if (operands.length !== 2 || operands.every(isConstant) || !mayBeNumber(operands[1])) return undefined;
    const position = context.storeInTemporary(operands[1], "position");
    const type = isReadOnce(0) ? getInputElementType(operands[0]) : undefined;
    const items = context.storeInTemporary(type ? operands[0] : validateArgument(0, context), "items");
    const { expression, staticType } = items;
    const wrappedIndex = b.binary(position.expression, "%", b.lengthProperty(expression));
    const emitIndexGuard = (fastPath: GenericPath): Operand =>
      emitGuardedFastPath(
        context,
        context.callRuntime(isValidElementIndex, expression, position.expression),
        fastPath,
        genericPath,
        demand,
      );
    if (type) return emitIndexGuard((inner) => emitValidatedElement(inner, items, wrappedIndex, type, span));
    const elementType = isUntyped(staticType)
      ? getUntypedElementType(staticType)
      : isSequenceType(staticType) && staticType.kind !== "set" && joinAllTypes(getChildTypes(staticType));
    return elementType
      ? emitIndexGuard(() => ({ expression: b.member(expression, wrappedIndex), staticType: elementType }))
      : undefined;
  },
};

export const elementRule: FunctionRule = { inferType: ([list]) => getChildType(list), intrinsic };
