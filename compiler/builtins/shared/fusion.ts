// Shared by the rules that fuse a call with its arguments or its consumer.
import { decodeShallow } from "../../../runtime/host/decode-shallow.js";
import { createNullArgumentFailure } from "../../../runtime/operations/coerce.js";
import { isRecord } from "../../../runtime/support/records.js";
import type { Context } from "../../codegen/core/context.js";
import type { ErrorLocation } from "../../codegen/core/failure-handler.js";
import { emitContainerArgumentCheck, isUntyped } from "../../codegen/core/fast-path.js";
import { callDecoder, getInputType } from "../../codegen/core/input.js";
import type { Operand } from "../../codegen/core/operand.js";
import { createNamesOnlyCallee, getCallSite } from "../../codegen/expressions/calls/call.js";
import { getBuiltIn, getFunctionRule, type Fusion } from "../../codegen/expressions/calls/rule.js";
import { isShortReference, lowerExpression } from "../../codegen/expressions/expression.js";
import { collectElements } from "../../codegen/expressions/fusion/collect.js";
import { matchFusibleProducer, matchProducer, type Producer } from "../../codegen/expressions/fusion/producer.js";
import { chainProducers, createTupleProducer, narrowUntyped } from "../../codegen/expressions/fusion/sequences.js";
import { emitHoistedValidation } from "../../codegen/expressions/hoist.js";
import { isLazilyIterable } from "../../codegen/expressions/loop.js";
import * as b from "../../js/builders.js";
import type { Call, Expression } from "../../syntax/ast.js";
import { stripParentheses } from "../../syntax/traversal.js";
import { getChildType } from "../../types/unions.js";

export const getOnlyArgument = (node: Call): Expression | undefined =>
  node.arguments.length === 1 ? node.arguments[0] : undefined;

/** The generic path lowers its arguments a second time, so a fusion with a fallback accepts only small ones. */
export const isSmallExpression = (node: Expression, context: Context): boolean =>
  node.kind === "literal" || isShortReference(node, context);

/** Returns `map` if `expression` is `keys(map)` and `map` is small. */
export function matchKeysCall(expression: Expression, context: Context): Expression | undefined {
  const node = stripParentheses(expression);
  const mapping =
    node.kind === "call" && getFunctionRule(context, node)?.returnsKeys && !node.expandsLast && getOnlyArgument(node);
  return mapping && isSmallExpression(mapping, context) ? mapping : undefined;
}

/** Lowers a call whose rule has `matchProducer` by collecting the producer's elements. */
export const collectCall: Fusion = (node, context, demand) => {
  const producer = matchProducer(node, context);
  return producer && collectElements(producer, context, demand);
};

/** Returns the producer of all arguments of `node`, if the last one, which `...` expands, has a producer. */
export function matchExpandedArguments(node: Call, context: Context): Producer | undefined {
  const expanded = matchFusibleProducer(node.arguments.at(-1)!, context);
  return expanded && chainProducers([createTupleProducer(node.arguments.slice(0, -1)), expanded]);
}

/** Where the failures of a fused call are reported. It imports only the names of the function. */
export function getFusedCallSite(node: Call, context: Context): ErrorLocation {
  return { ...getCallSite(node), callee: createNamesOnlyCallee(context, getBuiltIn(context, node)!.definition) };
}

/**
 * Lowers the reference at `index` of a call that iterates over it. It fails if the argument is null, or if it is
 * untyped and not of `kind`, in which case `createFailure` receives it.
 */
export function lowerContainerArgument(
  node: Call,
  index: number,
  context: Context,
  kind: "list" | "map",
  createFailure: (value: b.JsExpression) => b.JsExpression,
): Operand {
  const site = getFusedCallSite(node, context);
  const argument = node.arguments[index];
  const operand = lowerExpression(argument, context);
  if (!isUntyped(operand.staticType)) {
    const type = getInputType(operand);
    const container = type && isLazilyIterable(type) ? operand : emitHoistedValidation(argument, context, operand);
    return emitContainerArgumentCheck(context, container, index, site);
  }
  const container = context.storeInTemporary(operand);
  const { expression } = container;
  const slowPath = context.createNested();
  const value = container.path
    ? slowPath.declare("decoded", callDecoder(context, context.unit.importRuntime(decodeShallow), container))
    : expression;
  const failure = b.conditional(
    b.isNull(value),
    context.callRuntime(createNullArgumentFailure, b.literal(index)),
    createFailure(value),
  );
  slowPath.emitFailureIf(
    b.not(kind === "list" ? b.isArray(value) : context.callRuntime(isRecord, value)),
    failure,
    site,
  );
  if (container.path) slowPath.emit(b.assign(expression as b.Identifier, value));
  context.emitIf(b.not((kind === "list" ? b.isArray : b.isPlainObject)(expression)), slowPath.statements);
  return narrowUntyped(container, kind, getChildType(container.staticType));
}
