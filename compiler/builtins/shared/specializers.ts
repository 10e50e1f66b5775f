// Selection of specializations by static argument types.
import type { HclFunction } from "../../../runtime/functions/core/define.js";
import { getNestedTypes, isSequenceKind } from "../../../runtime/values/types.js";
import type { Specializer } from "../../codegen/expressions/calls/rule.js";
import { toRuntimeType, type StaticType } from "../../types/static-type.js";

export const isStringType = (staticType: StaticType): boolean => toRuntimeType(staticType)?.kind === "string";

function isStringSequenceType(staticType: StaticType): boolean {
  const type = toRuntimeType(staticType);
  const elementTypes = type && isSequenceKind(type.kind) ? getNestedTypes(type) : [];
  return elementTypes.length > 0 && elementTypes.every(({ kind }) => kind === "string");
}

/** Selects `factory` for a call whose arguments are known and unmarked, and whose types satisfy `isApplicable`. */
export function specializeIf(
  factory: () => HclFunction,
  isApplicable: (argumentTypes: readonly StaticType[]) => boolean,
): Specializer {
  return (_, argumentTypes) => (argumentTypes && isApplicable(argumentTypes) ? { factory, args: [] } : undefined);
}

export const specializeForStringSequences = (factory: () => HclFunction, arity: number): Specializer =>
  specializeIf(factory, (types) => types.length === arity && types.every(isStringSequenceType));
