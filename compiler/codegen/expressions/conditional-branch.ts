// Static analysis of the branches of a conditional: what type unification can do to them.
import { Unknown, type Type, type Value } from "../../../runtime/values/model.js";
import { getNestedTypes, isPrimitiveType, isSameType } from "../../../runtime/values/types.js";
import type { Expression } from "../../syntax/ast.js";
import { stripParentheses } from "../../syntax/traversal.js";
import {
  createCollectionType,
  getChildTypes,
  isMappingType,
  isSequenceType,
  joinAllTypes,
  toRuntimeType,
  type StaticType,
} from "../../types/static-type.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { isConstant, type Operand } from "../core/operand.js";
import { isEmptyStructure, isStructure } from "../core/representations.js";
import { getErrorPlaceholder } from "./error-recovery.js";
import { lowerValue } from "./expression.js";

export interface Branch {
  readonly node: Expression;
  context: Context;
  operand: Operand;
  readonly type: Type | undefined;
  /** Whether the branch has `type` for every input: it cannot fail, or its error placeholder has the same type. */
  readonly isTypeStable: boolean;
}

export function lowerBranch(node: Expression, outer: Context, demand: Demand): Branch {
  const usesBefore = outer.handler.useCount;
  const context = outer.createNested();
  const operand = lowerValue(node, context, demand);
  const type = toRuntimeType(operand.staticType);
  const canFail = outer.handler.useCount > usesBefore;
  return {
    node,
    context,
    operand: canFail ? { ...operand, constant: undefined } : operand,
    type,
    isTypeStable: !canFail || (type !== undefined && getErrorPlaceholder(node).type.kind === type.kind),
  };
}
const hasOneChild = (staticType: StaticType): boolean =>
  isStructure(staticType) && getChildTypes(staticType).length === 1;

/** Widens a sequence to an array and a mapping to a record, so that both branches share a representation. */
export function widenToCollection(operand: Operand): Operand {
  const { expression, staticType } = operand;
  const elementType =
    staticType.kind !== "set" && !isEmptyStructure(staticType) && joinAllTypes(getChildTypes(staticType));
  if (!elementType) return operand;
  const collection = createCollectionType(isSequenceType(staticType) ? "array" : "record", elementType);
  return { expression, staticType: { ...collection, nullable: staticType.nullable } };
}

/** Returns the type that all elements of a branch share, unless error recovery inside the branch could change it. */
function getUniformElementType({ operand: { staticType }, isTypeStable, node }: Branch): Type | undefined {
  const [first, ...rest] = getChildTypes(staticType).map(toRuntimeType);
  if (!first || !rest.every((type) => type && isSameType(type, first))) return undefined;
  const expression = stripParentheses(node);
  const isFlat =
    expression.kind === "for" &&
    expression.value.kind === "object" &&
    !expression.groups &&
    getNestedTypes(first).every(isPrimitiveType);
  return isTypeStable || isFlat || isPrimitiveType(first) || ["list", "set", "map"].includes(staticType.kind)
    ? first
    : undefined;
}

/** Whether unification could change only the kind of the result: tuple to list, or object to map. */
export function differOnlyInKind(left: Branch, other: Branch): boolean {
  const staticTypes = [left.operand.staticType, other.operand.staticType];
  if (!staticTypes.every(isSequenceType) && !staticTypes.every(isMappingType)) return false;
  const [first, second] = [left, other].map(getUniformElementType);
  if (staticTypes.some(isEmptyStructure)) return (first ?? second) !== undefined || staticTypes.some(hasOneChild);
  return (
    first !== undefined &&
    second !== undefined &&
    isSameType(first, second) &&
    staticTypes.every(({ kind }) => kind !== "set")
  );
}

/** Returns a compile-time value that has the same effect on unification as the branch, if there is one. */
export function getTypeRepresentative({ operand, type, isTypeStable }: Branch): Value | undefined {
  if (type && isTypeStable && isPrimitiveType(type)) return { string: "", number: 0, bool: false }[type.kind];
  return isConstant(operand) ? operand.constant : type && isTypeStable ? new Unknown(type) : undefined;
}
