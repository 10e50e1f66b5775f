// `sum` of a producer adds inside the loop and stores no elements: in a double while all are integers, and then in a
// `SumAccumulator`. If that cannot determine the exact result, a second copy of the loop builds the list for `sum`.
import { sum } from "../../runtime/functions/collection/index.js";
import { createSumAccumulator, trySumInput } from "../../runtime/numbers/index.js";
import type { Context } from "../codegen/core/context.js";
import type { Demand } from "../codegen/core/demand.js";
import { createThrowingHandler } from "../codegen/core/failure-handler.js";
import { emitFastPathIfDefined, emitGuardedFastPath, type GenericPath } from "../codegen/core/fast-path.js";
import { emitDeepValidation, getInputType } from "../codegen/core/input.js";
import { boxOperand, getNameHint, type Operand } from "../codegen/core/operand.js";
import { emitBoxedValue } from "../codegen/core/operation.js";
import { getCallSite } from "../codegen/expressions/calls/call.js";
import { lowerInvocation } from "../codegen/expressions/calls/invoke.js";
import type { FunctionRule, Fusion } from "../codegen/expressions/calls/rule.js";
import { isShortReference, lowerExpression, lowerValue } from "../codegen/expressions/expression.js";
import {
  matchProducer,
  MAX_SMALL_SITE_COUNT,
  type Producer,
  type Site,
} from "../codegen/expressions/fusion/producer.js";
import { hoistLoopInvariant, isLoopInvariant } from "../codegen/expressions/hoist.js";
import { collectTerm } from "../codegen/expressions/numbers/arithmetic.js";
import { DoubleArithmeticEmitter } from "../codegen/expressions/numbers/double-arithmetic.js";
import { emitAccumulation } from "../codegen/expressions/numbers/fraction.js";
import { isLeaf, lowerGenericTerm } from "../codegen/expressions/numbers/term.js";
import * as b from "../js/builders.js";
import { createClosureOverCopies } from "../js/closure.js";
import type { Call } from "../syntax/ast.js";
import { createAnyType, createCollectionType, NUMBER } from "../types/static-type.js";

/** The variables of the generated loop. */
interface SumVariables {
  /** The sum of the leading integer elements. */
  readonly total: b.Identifier;
  /** The `SumAccumulator`, which is undefined until an element needs it. */
  readonly accumulator: b.Identifier;
  readonly count: b.Identifier;
}

function emitAddition(site: Site, { total, accumulator, count }: SumVariables): void {
  const { context, element } = site;
  const collected = "kind" in element ? collectTerm(element, context) : { operand: element };
  const term = isLeaf(collected)
    ? { operand: context.storeInTemporary(collected.operand, getNameHint(collected.operand)) }
    : collected;
  const emitter = new DoubleArithmeticEmitter(context.unit, true);
  emitter.addGuard(b.isUndefined(accumulator));
  const doubleTerm = emitter.emitTerm(term, "integer");

  const slowPath = context.createNested();
  slowPath.emit(b.assign(accumulator, context.callRuntime(createSumAccumulator, total), "??="));
  const fallback = slowPath.createNested();
  fallback.emit(
    b.expressionStatement(
      b.methodCall(accumulator, "add", emitDeepValidation(fallback, lowerGenericTerm(fallback, term)).expression),
    ),
  );
  const isAdded = emitAccumulation(context.unit, term, accumulator);
  if (isAdded) slowPath.emitIf(b.not(isAdded), fallback.statements);
  else slowPath.appendStatements(fallback);

  if (doubleTerm) {
    emitter.addIntegerGuard(b.binary(total, "+", doubleTerm.expression));
    context.emitIf(emitter.getGuard!, b.assign(total, doubleTerm.expression, "+="), slowPath.statements);
  } else context.appendStatements(slowPath);
  context.emit(b.expressionStatement(b.increment(count)));
}

/** Emits the generic call. Its argument cannot fail, because the first loop has already evaluated it. */
function emitGenericSum(node: Call, context: Context, { accumulator, count }: SumVariables): Operand {
  const duplicate = context.createNested({ isDuplicatedCode: true, handler: createThrowingHandler() });
  const elements = lowerValue(node.arguments[0], duplicate);
  duplicate.emit(b.returnStatement(emitBoxedValue(duplicate, elements)));
  const { closure, declarations } = createClosureOverCopies(context.unit, duplicate.statements);
  context.emit(...declarations);
  const getTerms = context.declare("getTerms", closure);
  const expression = b.conditional(accumulator, b.methodCall(accumulator, "getTerms", count, getTerms), b.array([]));
  const staticType = createCollectionType(
    "array",
    createAnyType(boxOperand(context.unit, elements).staticType.valueFlags),
  );
  return lowerInvocation(
    context,
    { definition: sum, expression: context.unit.importRuntime(sum) },
    [{ expression, staticType }],
    getCallSite(node),
  );
}

function emitLoopSum(node: Call, producer: Producer, context: Context, demand: Demand): Operand {
  const variables = {
    total: context.declare("total", b.literal(-0)),
    accumulator: context.declare("accumulator"),
    count: context.declare("count", b.literal(0)),
  };
  const { total, accumulator, count } = variables;
  // The order is unobservable: an integer sum is exact, and any other is an estimate with an error bound.
  const options = { isOrdered: false, maxSiteCount: MAX_SMALL_SITE_COUNT };
  producer.emit(context, options, (site) => emitAddition(site, variables));

  const genericPath: GenericPath = (inner) => emitGenericSum(node, inner, variables);
  const nearest: GenericPath = (inner) => ({
    expression: inner.declare("nearest", b.logical(accumulator, "&&", b.methodCall(accumulator, "getNearestDouble"))),
    staticType: NUMBER,
  });
  const finalize: GenericPath = (inner) =>
    demand === "hostResult" ? emitFastPathIfDefined(inner, nearest(inner), genericPath, demand) : genericPath(inner);
  const isIntegerSum = b.logical(b.isUndefined(accumulator), "&&", b.binary(count, ">", b.literal(0)));
  return emitGuardedFastPath(
    context,
    isIntegerSum,
    () => ({ expression: total, staticType: { ...NUMBER, valueFlags: 0 } }),
    finalize,
    demand,
  );
}

/** Sums a host array of safe-range numbers in the same pass that validates it. */
function emitInputSum(node: Call, context: Context, demand: Demand, genericPath: GenericPath): Operand {
  const operand = lowerExpression(node.arguments[0], context);
  const type = getInputType(operand);
  if (!type || (type.kind !== "any" && (type.kind !== "list" || type.element.kind !== "number")))
    return genericPath(context);
  const total = context.declare(
    "total",
    context.callRuntime(trySumInput, operand.expression, b.literal(demand === "hostResult")),
  );
  return emitFastPathIfDefined(context, { expression: total, staticType: NUMBER }, genericPath, demand);
}

const fuse: Fusion = (node, context, demand, genericPath) => {
  if (node.arguments.length !== 1) return undefined;
  const [argument] = node.arguments;
  if (isShortReference(argument, context))
    return hoistLoopInvariant(node, context, (inner) => emitInputSum(node, inner, demand, genericPath));
  if (context.isDuplicatedCode || context.analyze(argument).isImpure) return undefined;
  if (isLoopInvariant(node, context))
    return hoistLoopInvariant(node, context, (inner) => fuse(node, inner, demand, genericPath) ?? genericPath(inner));
  const producer = matchProducer(argument, context);
  return producer && producer.minSiteCount <= MAX_SMALL_SITE_COUNT
    ? emitLoopSum(node, producer, context, demand)
    : undefined;
};

export const sumRule: FunctionRule = { fuse };
