import { createObjectLookup } from "../../runtime/functions/collection/specializations.js";
import type { Type } from "../../runtime/values/model.js";
import { anyType, isSameType } from "../../runtime/values/types.js";
import { coerceArgument } from "../codegen/core/coerce.js";
import type { Context } from "../codegen/core/context.js";
import type { Demand } from "../codegen/core/demand.js";
import { emitContainerArgumentCheck, emitGuardedFastPath, isUntyped } from "../codegen/core/fast-path.js";
import { emitHostConversion } from "../codegen/core/host-conversion.js";
import { createInputChild, emitDeepValidation } from "../codegen/core/input.js";
import { getNameHint, isConstant, type Operand } from "../codegen/core/operand.js";
import { unifyRepresentations } from "../codegen/core/representations.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import type { Span } from "../diagnostics/source-file.js";
import * as b from "../js/builders.js";
import { getChildTypes, toRuntimeType, type StaticType } from "../types/static-type.js";
import { createUnifiedType, getChildType } from "../types/unions.js";
import { getUntypedElementType } from "./shared/collections.js";
import { emitEntryRead } from "../codegen/core/entry-reads.js";
import { specializeIf } from "./shared/specializers.js";

/** Emits `target[key]`, or `fallback` if that is missing. `elementType` is a `Type` if `target` is host input. */
function emitEntryOrDefault(
  context: Context,
  target: Operand,
  elementType: Type | StaticType,
  key: Operand,
  fallback: Operand,
  span: Span,
  demand: Demand,
): Operand {
  const found = context.declare("found", emitEntryRead(context, target, key));
  const branches = [context.createNested(), context.createNested()];
  const element = target.path
    ? createInputChild(target, key.expression, found, elementType as Type, span)
    : { expression: found, staticType: elementType as StaticType };
  const finalize = demand === "hostResult" ? emitHostConversion : emitDeepValidation;
  const { staticType, expressions } = unifyRepresentations(
    context,
    [finalize(branches[0], fallback), finalize(branches[1], element)],
    demand,
  );
  return { expression: context.emitBranchMerge("entry", b.isUndefined(found), branches, expressions), staticType };
}

/** Lowers to a property read, if the default needs no conversion. */
const intrinsic: Intrinsic = {
  lower(context, operands, site, demand, { genericPath, validateArgument }) {
    if (operands.length !== 3 || operands.every(isConstant)) return undefined;
    const [argument] = operands;
    const type = toRuntimeType(argument.staticType);
    const defaultType = toRuntimeType(operands[2].staticType);
    // The default is converted to the map's element type. For null, a host result cannot observe that.
    const isDefaultOfElementType =
      type?.kind === "map" &&
      (defaultType ? isSameType(defaultType, type.element) : operands[2].constant === null && demand === "hostResult");
    if (!isDefaultOfElementType && !isUntyped(argument.staticType) && argument.staticType.kind !== "record")
      return undefined;

    const key = context.storeInTemporary(coerceArgument(context, operands[1], "string", 1, site), "key");
    const fallback = context.storeInTemporary(validateArgument(2, context), "fallback");
    if (!isUntyped(argument.staticType)) {
      const target = emitContainerArgumentCheck(context, argument, 0, site);
      return emitEntryOrDefault(
        context,
        target,
        target.path ? (type as { element: Type }).element : getChildTypes(target.staticType)[0],
        key,
        fallback,
        site.span,
        demand,
      );
    }
    const target = context.storeInTemporary(argument, getNameHint(argument));
    const elementType = target.path ? anyType : getUntypedElementType(target.staticType);
    return emitGuardedFastPath(
      context,
      b.isPlainObject(target.expression),
      (inner) => emitEntryOrDefault(inner, target, elementType, key, fallback, site.span, demand),
      genericPath,
      demand,
    );
  },
};

export const lookupRule: FunctionRule = {
  readsEntryByKey: true,
  inferType: ([map, , ...fallback], [, key]) => createUnifiedType([getChildType(map, key.constant), ...fallback]),
  intrinsic,
  specialize: specializeIf(
    createObjectLookup,
    (types) => (types.length === 2 || types.length === 3) && isUntyped(types[0]),
  ),
};
