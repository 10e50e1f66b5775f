// Shared by the intrinsics that take several collections.
import { isSameType } from "../../../runtime/values/types.js";
import type { Context } from "../../codegen/core/context.js";
import type { Demand } from "../../codegen/core/demand.js";
import { emitGuardedFastPath, isUntyped, type GenericPath } from "../../codegen/core/fast-path.js";
import { isConstant, type Operand } from "../../codegen/core/operand.js";
import type { IntrinsicHelpers } from "../../codegen/expressions/calls/rule.js";
import * as b from "../../js/builders.js";
import {
  combineValueFlags,
  createAnyType,
  getChildTypes,
  isSequenceType,
  joinAllTypes,
  toRuntimeType,
  type StaticType,
} from "../../types/static-type.js";

/** The join of the element types of `operands`. A host result may mix representations, so it always has one. */
export function joinElementTypes(operands: readonly Operand[], demand: Demand): StaticType | undefined {
  const elementTypes = operands.flatMap(({ staticType }) =>
    isUntyped(staticType) ? [createAnyType(staticType.valueFlags)] : getChildTypes(staticType),
  );
  return (
    joinAllTypes(elementTypes) ??
    (demand === "hostResult" ? createAnyType(combineValueFlags(elementTypes), elementTypes) : undefined)
  );
}

/** Whether all `operands` are collections of `kind` with the same element type. */
export function haveSameCollectionType(operands: readonly Operand[], kind: "list" | "map"): boolean {
  const types = operands.map(({ staticType }) => toRuntimeType(staticType));
  return types.every((type) => type?.kind === kind && isSameType(type, types[0]!));
}

export const isIndexedSequenceType = (staticType: StaticType): boolean =>
  isSequenceType(staticType) && staticType.kind !== "set";

/** Applies `test` to each untyped operand. */
export const createUntypedGuards = (
  operands: readonly Operand[],
  test: (expression: b.JsExpression) => b.JsExpression,
): b.JsExpression[] =>
  operands.filter(({ staticType }) => isUntyped(staticType)).map(({ expression }) => test(expression));

/** Emits `emitFastPath` guarded by all of `tests`, with the generic call as the fallback. */
export function emitGuardedResult(
  context: Context,
  tests: readonly b.JsExpression[],
  emitFastPath: GenericPath,
  demand: Demand,
  { genericPath }: IntrinsicHelpers,
): Operand {
  return tests.length === 0
    ? emitFastPath(context)
    : emitGuardedFastPath(context, b.logicalAnd(tests), emitFastPath, genericPath, demand);
}

/** With more operands, the generic call is shorter than inline code. */
const MAX_INLINE_OPERAND_COUNT = 8;

/** Excludes calls with only constant arguments, which are folded. */
export const isInlinable = (operands: readonly Operand[]): boolean =>
  operands.length >= 2 && operands.length <= MAX_INLINE_OPERAND_COUNT && !operands.every(isConstant);

/** `operand.length`, or `operand?.length` if it may be null. */
export const createLengthAccess = ({ expression, staticType }: Operand): b.JsExpression =>
  staticType.nullable ? b.optionalMember(expression, "length") : b.lengthProperty(expression);

/** The type of an element of an untyped collection, which has the value flags of the collection. */
export const getUntypedElementType = (collectionType: StaticType): StaticType =>
  ({ ...collectionType, unionMembers: undefined, nullable: true }) as StaticType;
