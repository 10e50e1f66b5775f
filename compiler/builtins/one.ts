import type { Context } from "../codegen/core/context.js";
import { emitGuardedFastPath, isUntyped } from "../codegen/core/fast-path.js";
import { createConstant, isConstant, type Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import { isSequenceType, NULL, withNull } from "../types/static-type.js";
import { createUnionType } from "../types/unions.js";
import { createLengthAccess, createUntypedGuards, getUntypedElementType } from "./shared/collections.js";
import { unifyElementTypes } from "./shared/type-rules.js";

/** Lowers to `items[0]` for length 1 and to null for length 0. The generic path reports any other length. */
const intrinsic: Intrinsic = {
  lower(context, args, _, demand, { genericPath, validateArgument }) {
    if (args.length !== 1 || isConstant(args[0])) return undefined;
    const items = context.storeInTemporary(validateArgument(0, context), "items");
    const { expression, staticType } = items;
    if (!isUntyped(staticType) && !(isSequenceType(staticType) && "element" in staticType)) return undefined;
    const element = "element" in staticType ? staticType.element : getUntypedElementType(staticType);
    const hasLength = (length: number): b.JsExpression =>
      b.logicalAnd([
        ...createUntypedGuards([items], b.isArray),
        b.strictEquals(createLengthAccess(items), b.literal(length)),
      ]);
    // An empty list or set yields a null of its element type.
    const emitNull = (): Operand =>
      staticType.kind === "list" || staticType.kind === "set"
        ? { expression: b.literal(null), staticType: withNull(element) }
        : createConstant(context.unit, null);
    const emitEmptyCase = (inner: Context): Operand =>
      emitGuardedFastPath(inner, hasLength(0), emitNull, genericPath, demand);
    return emitGuardedFastPath(
      context,
      hasLength(1),
      () => ({ expression: b.member(expression, 0), staticType: element }),
      emitEmptyCase,
      demand,
    );
  },
};

export const oneRule: FunctionRule = {
  inferType: ([list]) => createUnionType([unifyElementTypes(list), NULL]),
  intrinsic,
};
