// Lowers calls of `length` to inline code that avoids building the collection or validating its elements.
import { tryCountFields, tryGetLength, tryGetStringLength } from "../../runtime/host/fast-paths.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import { hasAny } from "../../runtime/values/types.js";
import type { Context } from "../codegen/core/context.js";
import { createCountOperand } from "../codegen/core/count-operand.js";
import type { Demand } from "../codegen/core/demand.js";
import {
  emitContainerArgumentCheck,
  emitGuardedFastPath,
  isUntyped,
  type GenericPath,
} from "../codegen/core/fast-path.js";
import { getInputType, isLazilyDecoded } from "../codegen/core/input.js";
import { getNameHint, isConstant, type Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Fusion, Intrinsic } from "../codegen/expressions/calls/rule.js";
import { lowerExpression } from "../codegen/expressions/expression.js";
import { lowerElement, matchFusibleProducer } from "../codegen/expressions/fusion/producer.js";
import { isLoopInvariant } from "../codegen/expressions/hoist.js";
import * as b from "../js/builders.js";
import type { Expression } from "../syntax/ast.js";
import { isSequenceType } from "../types/static-type.js";
import { getOnlyArgument, matchKeysCall } from "./shared/fusion.js";
import { emitGuardedCount, preservesInputKeys } from "./shared/input-access.js";

/** Lowers `length(keys(map))` without sorting the keys or validating the values. */
function fuseLengthOfKeys(
  argument: Expression,
  context: Context,
  demand: Demand,
  genericPath: GenericPath,
): Operand | undefined {
  const mapping = matchKeysCall(argument, context);
  const target = mapping && !isLoopInvariant(mapping, context) ? lowerExpression(mapping, context) : undefined;
  const type = target && getInputType(target);
  if (!type || !preservesInputKeys(type)) return undefined;
  return emitGuardedCount(context, context.callRuntime(tryCountFields, target.expression), genericPath, demand);
}

/** Lowers the length of a producer to a counter. */
const fuse: Fusion = (node, context, demand, genericPath) => {
  const argument = getOnlyArgument(node);
  if (!argument) return undefined;
  const keyCount = fuseLengthOfKeys(argument, context, demand, genericPath);
  const producer = keyCount ? undefined : matchFusibleProducer(argument, context);
  if (!producer) return keyCount;
  const total = context.declare("count", b.literal(0));
  producer.emit(context, { isOrdered: false, maxSiteCount: Infinity }, (site) => {
    // The element is evaluated because it may fail, but input is counted without validation.
    lowerElement(site);
    site.context.emit(b.expressionStatement(b.increment(total)));
  });
  return createCountOperand(context, total);
};

const LENGTH_FUNCTIONS = { any: tryGetLength, map: tryCountFields, string: tryGetStringLength };

/** Measures a collection or string without validating its elements. */
const intrinsic: Intrinsic = {
  getArgumentDemand: () => "valueOnly",
  lower(context, operands, site, demand, { genericPath, isReadOnce }) {
    const [target] = operands;
    if (operands.length !== 1 || isConstant(target)) return undefined;
    const type = getInputType(target);
    const lengthFunction =
      type && isReadOnce(0) && isLazilyDecoded(type) && getOwnProperty(LENGTH_FUNCTIONS, type.kind);
    if (lengthFunction)
      return emitGuardedCount(
        context,
        context.callRuntime(lengthFunction, context.storeInTemporary(target, getNameHint(target)).expression),
        genericPath,
        demand,
      );
    if (isUntyped(target.staticType)) {
      const { expression } = context.storeInTemporary(target, getNameHint(target));
      return emitGuardedFastPath(
        context,
        b.isArray(expression),
        (inner) => createCountOperand(inner, b.lengthProperty(expression)),
        genericPath,
        demand,
      );
    }
    if (type ? type.kind !== "list" || hasAny(type) : !isSequenceType(target.staticType)) return undefined;
    return createCountOperand(
      context,
      b.lengthProperty(emitContainerArgumentCheck(context, target, 0, site).expression),
    );
  },
};

export const lengthRule: FunctionRule = { hidesArguments: true, ignoresElements: true, fuse, intrinsic };
