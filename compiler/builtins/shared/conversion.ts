import { isStringArray } from "../../../runtime/functions/set/strings.js";
import type { Context } from "../../codegen/core/context.js";
import { emitGuardedFastPath, isUntyped } from "../../codegen/core/fast-path.js";
import { isConstant, type Operand } from "../../codegen/core/operand.js";
import type { Intrinsic } from "../../codegen/expressions/calls/rule.js";
import * as b from "../../js/builders.js";
import { createCollectionType, STRING, toRuntimeType, type StaticType } from "../../types/static-type.js";

/** Elides a conversion to a collection whose elements have one type. Only the type of an empty result would differ. */
export function createIdentityConversion(kind: "array" | "record"): Intrinsic {
  return {
    lower(_, [argument, ...rest], __, demand) {
      if (!argument || rest.length > 0 || demand === "exactType" || isConstant(argument)) return undefined;
      const { staticType } = argument;
      return staticType.kind === kind && !staticType.nullable && toRuntimeType(staticType.element)
        ? argument
        : undefined;
    },
  };
}

/**
 * Calls `convertStrings` on the unboxed elements of a tuple of strings. The type of an empty result would differ, so
 * it applies only if the exact type is unobservable. Without `convertStrings`, the result is the tuple itself.
 */
export function createStringTupleIntrinsic(
  kind: "list" | "set",
  convertStrings?: (strings: (string | null)[]) => (string | null)[],
): Intrinsic {
  return {
    lower(context, operands, site, demand, { genericPath, validateArgument }) {
      if (operands.length !== 1 || demand === "exactType" || isConstant(operands[0])) return undefined;
      const argument = validateArgument(0, context);
      const { staticType } = argument;
      const element = staticType.kind === "array" ? staticType.element : isUntyped(staticType) ? staticType : undefined;
      const emitResult = (inner: Context, strings: b.JsExpression, elementType: StaticType): Operand => ({
        expression: convertStrings
          ? inner.declare("result", b.withLocation(site.span, inner.callRuntime(convertStrings, strings)))
          : strings,
        staticType: createCollectionType(kind, elementType),
      });
      if (element?.kind === "string" && !staticType.nullable) return emitResult(context, argument.expression, element);
      if (element?.kind !== "any") return undefined;
      const { expression } = context.storeInTemporary(argument);
      const test = context.callRuntime(isStringArray, expression);
      return emitGuardedFastPath(context, test, (inner) => emitResult(inner, expression, STRING), genericPath, demand);
    },
  };
}
