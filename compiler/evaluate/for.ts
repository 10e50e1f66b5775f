import { CONDITION_IS_NULL, INVALID_FOR_CONDITION, INVALID_OBJECT_KEY } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { toInt64Precision } from "../../runtime/numbers/index.js";
import { convertToBoolPreservingMarks, convertToStringPreservingMarks } from "../../runtime/operations/coerce.js";
import { createDuplicateKeyFailure } from "../../runtime/operations/failures.js";
import { addToGroup, ControlDependencies, getCollectionEntries, setIfAbsent } from "../../runtime/operations/loops.js";
import { withMarksOfPart } from "../../runtime/operations/template.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import type { Value } from "../../runtime/values/model.js";
import { DYNAMIC } from "../../runtime/values/values.js";
import type { Expression, For } from "../syntax/ast.js";
import { getCost, getIterationCost, getRejectionCost } from "../types/cost.js";
import type { Binding, EvaluationContext } from "./context.js";
import { evaluateLazily, evaluateNode, evaluateSpeculatively } from "./expression.js";
import { listInputChildren, type LazyEntries } from "./input/children.js";
import { decodeLazyValue, HostInput, type LazyValue } from "./input/host-input.js";

function bindSymbols({ keyName, valueName }: For, key: Value, value: LazyValue, outer: Binding | undefined): Binding {
  return { name: valueName, value, outer: keyName === undefined ? outer : { name: keyName, value: key, outer } };
}

/** As Terraform does, first evaluates `condition` with unknown loop variables. Returns whether it had no errors. */
function precheckCondition(
  node: For,
  condition: Expression,
  controlDependencies: ControlDependencies,
  context: EvaluationContext,
): boolean {
  consumeBudget(Math.ceil(getCost(condition)));
  const startIndex = context.errorCount;
  const { bindings } = context;
  context.bindings = bindSymbols(node, DYNAMIC, DYNAMIC, bindings);
  const outcome = convertToBoolPreservingMarks(evaluateSpeculatively(condition, context), CONDITION_IS_NULL);
  context.bindings = bindings;
  if (outcome instanceof EvaluationFailure) context.reportFailure(outcome, condition);
  else controlDependencies.trackPrecheck(outcome);
  return context.errorCount === startIndex;
}

/** Returns the unmarked condition or key of one iteration, or undefined if it is unknown or invalid. */
function evaluateControl(
  node: For,
  clause: "condition" | "key",
  controlDependencies: ControlDependencies,
  context: EvaluationContext,
): Value | undefined {
  const value = controlDependencies.suppressErrorIfUnknown(evaluateNode(node[clause]!, context), clause === "key");
  const converted =
    clause === "key"
      ? convertToStringPreservingMarks(value, INVALID_OBJECT_KEY, true)
      : convertToBoolPreservingMarks(value, INVALID_FOR_CONDITION, !node.key);
  if (!(converted instanceof EvaluationFailure)) return controlDependencies.trackValue(converted);
  return controlDependencies.trackValue(
    context.reportFailure(converted, node[clause]!, withMarksOfPart(DYNAMIC, value)),
  );
}

function isIncluded(node: For, controlDependencies: ControlDependencies, context: EvaluationContext): boolean {
  if (node.condition) context.recordBranch(node.condition, "evaluated");
  const outcome = !node.condition || evaluateControl(node, "condition", controlDependencies, context);
  if (outcome !== undefined) context.recordBranch(node, outcome ? "included" : "excluded");
  return outcome === true;
}

function addAttribute(
  node: For,
  attributes: Record<string, Value>,
  controlDependencies: ControlDependencies,
  context: EvaluationContext,
): void {
  const key = evaluateControl(node, "key", controlDependencies, context) as string | undefined;
  if (key === undefined) return;
  const value = evaluateNode(node.value, context);
  if (node.groups) addToGroup(attributes as Record<string, Value[]>, key, value);
  else if (!setIfAbsent(attributes, key, value))
    context.reportFailure(createDuplicateKeyFailure(controlDependencies.marks ? undefined : key), node.key!);
}

function runIterations(
  node: For,
  { keys, values }: LazyEntries,
  controlDependencies: ControlDependencies,
  context: EvaluationContext,
): Value {
  const { bindings } = context;
  const iterationCost = Math.round(getIterationCost(node));
  const joinCondition = bindings && node.condition;
  // Generated code charges less than one cost unit for a rejected iteration, but here it allocates its bindings.
  consumeBudget(values.length * (joinCondition ? Math.ceil(getRejectionCost(joinCondition)) : iterationCost));
  const startIndex = context.errorCount;
  const result: Value[] | Record<string, Value> = node.key ? {} : [];
  for (let index = 0; index < values.length; index++) {
    const key = node.keyName === undefined ? null : keys ? keys[index] : toInt64Precision(index);
    context.bindings = bindSymbols(node, key, values[index], bindings);
    if (isIncluded(node, controlDependencies, context)) {
      if (joinCondition) consumeBudget(iterationCost);
      if (Array.isArray(result)) result.push(evaluateNode(node.value, context));
      else addAttribute(node, result, controlDependencies, context);
    }
    context.truncateLoopDiagnostics(startIndex);
  }
  context.bindings = bindings;
  return result;
}

export function evaluateFor(node: For, context: EvaluationContext): Value {
  const source = evaluateLazily(node.collection, context);
  const inputEntries = source instanceof HostInput ? listInputChildren(source, node.collection, context) : undefined;
  const collection = inputEntries ? null : decodeLazyValue(source, context);
  const elements = inputEntries ?? getCollectionEntries(collection, true);
  if (elements instanceof EvaluationFailure) return context.reportFailure(elements, node.collection);
  const { markedLoopDepth } = evaluationState;
  const controlDependencies = new ControlDependencies();
  // Host input is neither unknown nor marked.
  if (!inputEntries) controlDependencies.trackCollection(collection);
  if (
    !node.condition ||
    !controlDependencies.hasType ||
    precheckCondition(node, node.condition, controlDependencies, context)
  )
    return controlDependencies.applyTo(runIterations(node, elements, controlDependencies, context));
  evaluationState.markedLoopDepth = markedLoopDepth;
  return DYNAMIC;
}
