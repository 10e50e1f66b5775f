// Converts operands that flow into one variable, such as the branches of a conditional, to one run-time representation.
import * as b from "../../js/builders.js";
import {
  combineValueFlags,
  createBoxedUnion,
  getChildTypes,
  isSequenceType,
  joinAllTypes,
  NULL,
  withNull,
  type StaticType,
} from "../../types/static-type.js";
import type { Context } from "./context.js";
import type { Demand } from "./demand.js";
import { boxOperand, type Operand } from "./operand.js";

export interface UnifiedOperands {
  readonly staticType: StaticType;
  /** The expression of each operand, in the representation of `staticType`. */
  readonly expressions: b.JsExpression[];
}

export const isStructure = (staticType: StaticType): boolean =>
  (staticType.kind === "tuple" || staticType.kind === "object") && !staticType.nullable;
export const isEmptyStructure = (staticType: StaticType): boolean =>
  isStructure(staticType) && getChildTypes(staticType).length === 0;

/**
 * Like `unifyRepresentations`, but if `demand` hides the exact type, a null or an empty tuple or object adopts the
 * representation of the other operands instead of forcing them to be boxed.
 */
export function unifyBranchRepresentations(
  context: Context,
  operands: readonly Operand[],
  demand: Demand,
): UnifiedOperands {
  const isNullOrEmpty = ({ staticType }: Operand): boolean => staticType === NULL || isEmptyStructure(staticType);
  const others = operands.filter((operand) => !isNullOrEmpty(operand));
  if (demand === "exactType" || others.length === 0 || others.length === operands.length)
    return unifyRepresentations(context, operands);
  const { staticType: commonType, expressions } = unifyRepresentations(context, others);
  const hasSameRepresentation = (empty: StaticType): boolean =>
    "element" in commonType && isSequenceType(empty) === isSequenceType(commonType);
  const isCompatible = operands
    .filter(isNullOrEmpty)
    .every((operand) => operand.staticType === NULL || hasSameRepresentation(operand.staticType));
  if (!isCompatible || commonType.kind === "any") return unifyRepresentations(context, operands);
  return {
    staticType: operands.some((operand) => operand.staticType === NULL) ? withNull(commonType) : commonType,
    expressions: operands.map((operand) =>
      isNullOrEmpty(operand) ? operand.expression : expressions[others.indexOf(operand)],
    ),
  };
}

/** Returns a static type for all `operands`, and their expressions, boxed if they have no common representation. */
export function unifyRepresentations(
  context: Context,
  operands: readonly Operand[],
  demand: Demand = "exactType",
): UnifiedOperands {
  const staticTypes = operands.map(({ staticType }) => staticType);
  const commonType = joinAllTypes(staticTypes);
  const expressions = operands.map(({ expression }) => expression);
  // Host values carry no HCL type, so they need no box.
  if (demand === "hostResult")
    return {
      staticType: { ...(commonType ?? createBoxedUnion(staticTypes)), valueFlags: combineValueFlags(staticTypes) },
      expressions,
    };
  if (commonType) return { staticType: commonType, expressions };
  return {
    staticType: createBoxedUnion(staticTypes),
    expressions: operands.map((operand) => boxOperand(context.unit, operand).expression),
  };
}
