import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { getFailedResultPlaceholder } from "../../runtime/operations/operators.js";
import { createSplatResult, createUnknownSplatTarget, getSplatElements } from "../../runtime/operations/splat.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { isSequenceKind } from "../../runtime/values/types.js";
import { DYNAMIC, getContents, getKind, unmark } from "../../runtime/values/values.js";
import type { Splat } from "../syntax/ast.js";
import { SPLAT_ITEM } from "../syntax/traversal.js";
import { getIterationCost } from "../types/cost.js";
import type { EvaluationContext } from "./context.js";
import { evaluateLazily, evaluateNode } from "./expression.js";
import { decodeWithoutElements, listInputChildren } from "./input/children.js";
import { decodeLazyValue, HostInput, readContainer, type LazyValue } from "./input/host-input.js";

/** Whether `getSplatElements` returns unknown values of the element types of `target`, and not its elements. */
function hasPlaceholderItems(target: Value): boolean {
  const contents = getContents(unmark(target));
  return isSequenceKind(getKind(target)) && (contents instanceof Unknown || (contents as Value[]).length === 0);
}

function evaluateItems(node: Splat, items: readonly LazyValue[], context: EvaluationContext): Value[] {
  consumeBudget(items.length * Math.round(getIterationCost(node)));
  const startIndex = context.errorCount;
  const { bindings } = context;
  const results = items.map((value) => {
    context.bindings = { name: SPLAT_ITEM, value, outer: bindings };
    const result = evaluateNode(node.each, context);
    context.truncateLoopDiagnostics(startIndex);
    return result;
  });
  context.bindings = bindings;
  return results;
}

/** After a step fails, the result has the type that the steps produce for an unknown target. */
function createFailedResult(node: Splat, target: Value, context: EvaluationContext): Value {
  const endIndex = context.errorCount;
  const placeholder = getFailedResultPlaceholder(applySteps(node, createUnknownSplatTarget(target), context));
  context.dropDiagnostics(endIndex);
  return placeholder;
}

function applySteps(node: Splat, target: Value, context: EvaluationContext): Value {
  const { markedLoopDepth } = evaluationState;
  const items = getSplatElements(target);
  if (items instanceof EvaluationFailure) {
    evaluationState.markedLoopDepth = markedLoopDepth;
    return context.reportFailure(items, node.target);
  }
  const startIndex = context.errorCount;
  const result = createSplatResult(target, evaluateItems(node, items, context));
  if (context.errorCount > startIndex && !hasPlaceholderItems(target)) return createFailedResult(node, target, context);
  return result instanceof EvaluationFailure ? context.reportFailure(result, node) : result;
}

/** Validates only what the steps read of each element. */
function applyStepsToInput(node: Splat, target: HostInput, context: EvaluationContext): Value {
  const container = readContainer(target, context);
  if (!container || (Array.isArray(container) && container.length === 0))
    return applySteps(node, decodeLazyValue(target, context), context);
  const startIndex = context.errorCount;
  const items = Array.isArray(container) ? listInputChildren(target, node.target, context)!.values : [target];
  const results = evaluateItems(node, items, context);
  if (context.errorCount > startIndex) {
    const { isSpeculative } = context;
    context.isSpeculative = true;
    const placeholder = createFailedResult(node, decodeLazyValue(target, context), context);
    context.isSpeculative = isSpeculative;
    return placeholder;
  }
  if (target.type.kind !== "list") return results;
  const result = createSplatResult(decodeWithoutElements(target, context), results);
  return result instanceof EvaluationFailure ? context.reportFailure(result, node) : result;
}

export function evaluateSplat(node: Splat, context: EvaluationContext): Value {
  const startIndex = context.errorCount;
  const target = evaluateLazily(node.target, context);
  if (context.errorCount > startIndex) return DYNAMIC;
  return target instanceof HostInput ? applyStepsToInput(node, target, context) : applySteps(node, target, context);
}
