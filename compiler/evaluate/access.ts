import { INVALID_INDEX } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { LowPrecisionNumber } from "../../runtime/numbers/lazy.js";
import { getAttribute, getIndexedValue } from "../../runtime/operations/access.js";
import { convertToString } from "../../runtime/operations/coerce.js";
import {
  createInvalidIndexFailure,
  createMissingAttributeFailure,
  createMissingMapElementFailure,
} from "../../runtime/operations/failures.js";
import { Marked, Unknown, type Value } from "../../runtime/values/model.js";
import type { Expression } from "../syntax/ast.js";
import { SPLAT_ITEM, splitTraversal, type TraversalStep } from "../syntax/traversal.js";
import type { EvaluationContext } from "./context.js";
import { evaluateNode } from "./expression.js";
import { findInputChild } from "./input/children.js";
import { decodeLazyValue, HostInput, readContainer, type LazyValue } from "./input/host-input.js";

function evaluateKey(node: Expression, context: EvaluationContext): Value {
  const key = evaluateNode(node, context);
  // The precision of a key is unobservable, and indexing has a fast path for doubles.
  return key instanceof LowPrecisionNumber ? key.toFullPrecision() : key;
}

/** Returns undefined if `target` must be decoded as a whole. */
function readInputChild(
  target: HostInput,
  key: Value,
  step: TraversalStep,
  context: EvaluationContext,
): LazyValue | EvaluationFailure | undefined {
  if (key instanceof Marked || key instanceof Unknown) return undefined;
  const container = readContainer(target, context);
  if (!container) return undefined;
  const isAttribute = step.kind === "attribute";
  if (isAttribute && Array.isArray(container)) return createMissingAttributeFailure(container, step.name);
  const name = typeof key === "number" ? key : convertToString(key, INVALID_INDEX);
  const child = name instanceof EvaluationFailure ? undefined : findInputChild(target, container, name, step, context);
  if (child !== undefined) return child;
  const { type } = target;
  const candidates = type.kind === "object" ? type.attributes : container;
  if (!isAttribute) return createInvalidIndexFailure(candidates, key);
  return (type.kind === "map" ? createMissingMapElementFailure : createMissingAttributeFailure)(candidates, step.name);
}

function applyStep(target: LazyValue, step: TraversalStep, context: EvaluationContext): LazyValue {
  const key = step.kind === "attribute" ? step.name : evaluateKey(step.key, context);
  let result = target instanceof HostInput ? readInputChild(target, key, step, context) : undefined;
  if (result === undefined) {
    const value = decodeLazyValue(target, context);
    result = step.kind === "attribute" ? getAttribute(value, step.name) : getIndexedValue(value, key);
  }
  if (!(result instanceof EvaluationFailure)) return result;
  return context.reportFailure(result, { file: step.file, start: step.stepStart, end: step.end });
}

/** Evaluates a name, or a chain of attribute and index steps such as `a.b[c]`. */
export function evaluateAccess(node: Expression, context: EvaluationContext): LazyValue {
  const { base, steps } = splitTraversal(node);
  const binding =
    base.kind === "variable" || base.kind === "splatItem"
      ? context.findBinding(base.kind === "variable" ? base.name : SPLAT_ITEM)
      : undefined;
  let value: LazyValue;
  let stepIndex = 0;
  if (binding) value = binding.value;
  else if (base.kind !== "variable") value = evaluateNode(base, context);
  else {
    const resolution = context.environment.resolve(base, steps, context);
    stepIndex = resolution.consumedStepCount;
    if (resolution.value instanceof EvaluationFailure) {
      const span = { file: base.file, start: base.start, end: (steps[stepIndex - 1] ?? base).end };
      value = context.reportFailure(resolution.value, span);
    } else value = resolution.value;
  }
  for (; stepIndex < steps.length; stepIndex++) value = applyStep(value, steps[stepIndex], context);
  return value;
}
