// Infers the declaration type of a call: what `.d.ts` output states about its result.
import type { Signature } from "../../runtime/functions/core/define.js";
import { inferDataType, UNKNOWN_OR_MARKED, type StaticType } from "./static-type.js";
import { getChildType, withDeclarationType } from "./unions.js";

interface Argument {
  readonly staticType: StaticType;
  readonly constant?: unknown;
}

/** Returns the declaration type of a call whose arity is valid. */
export type TypeRule = (
  argumentTypes: readonly StaticType[],
  args: readonly Argument[],
  expandsLast: boolean,
) => StaticType;

/** The fields of a function's rule that determine the type of its result. */
export interface TypeRules {
  readonly inferType?: TypeRule;
  /** `inferType` treats all arguments alike, so it also applies to `f(list...)`, and receives the element type. */
  readonly isUniformlyVariadic?: boolean;
  /** Returns the final type of the call, given the `resultType` that its signature implies. Overrides `inferType`. */
  readonly refineType?: (
    resultType: StaticType,
    args: readonly Argument[],
    expandsLast: boolean,
  ) => StaticType | undefined;
}

/** Attaches `declarationType` to a call's `resultType`. Any unknown or mark in an argument may move to the result itself. */
export function withResultDeclaration(resultType: StaticType, declarationType: StaticType | undefined): StaticType {
  return withDeclarationType(resultType, declarationType, UNKNOWN_OR_MARKED);
}

function applyTypeRule(rules: TypeRules, args: readonly Argument[], expandsLast: boolean): StaticType | undefined {
  const types = args.map(({ staticType }) => staticType);
  if (!expandsLast) return rules.inferType?.(types, args, false);
  return rules.isUniformlyVariadic
    ? rules.inferType?.(types.with(-1, getChildType(types.at(-1)!)), args, true)
    : undefined;
}

/** Returns `resultType`, the representation of a call's result, with its declaration type attached. */
export function inferCallType(
  { returns, nullable }: Signature,
  rules: TypeRules,
  resultType: StaticType,
  args: readonly Argument[],
  expandsLast = false,
): StaticType {
  const refinedType = rules.refineType?.(resultType, args, expandsLast);
  if (refinedType) return refinedType;
  const declarationType =
    applyTypeRule(rules, args, expandsLast) ??
    (typeof returns === "function" ? undefined : inferDataType(returns, nullable ? [null] : []));
  return withResultDeclaration(resultType, declarationType);
}
