import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { expandArgument } from "../../runtime/functions/core/invoke.js";
import type { Unknown, Value } from "../../runtime/values/model.js";
import { DYNAMIC } from "../../runtime/values/values.js";
import type { Call, Expression } from "../syntax/ast.js";
import type { EvaluationContext } from "./context.js";
import { evaluateLazily, evaluateNode } from "./expression.js";
import { decodeWithoutElements } from "./input/children.js";
import { HostInput } from "./input/host-input.js";
import { decodeSingleEntry } from "./input/partial-reads.js";

/** The arguments of a call: those that are not yet evaluated, followed by the values that `...` expanded. */
export interface Arguments {
  readonly nodes: readonly Expression[];
  readonly expandedValues: readonly Value[];
}

/**
 * Expands the final argument, if `...` follows it. Terraform does this before it evaluates any other argument. If that
 * argument is unknown or invalid, the result is the unknown value of the entire call.
 */
export function expandArguments(
  call: Call,
  context: EvaluationContext,
  addContext?: (failure: EvaluationFailure) => EvaluationFailure,
): Arguments | Unknown {
  if (!call.expandsLast) return { nodes: call.arguments, expandedValues: [] };
  const nodes = call.arguments.slice(0, -1);
  const lastNode = call.arguments.at(-1)!;
  const startIndex = context.errorCount;
  const sequence = evaluateNode(lastNode, context);
  if (context.errorCount > startIndex) return DYNAMIC;
  const expandedValues = expandArgument(sequence, nodes.length);
  if (!(expandedValues instanceof EvaluationFailure))
    return Array.isArray(expandedValues) ? { nodes, expandedValues } : expandedValues;
  context.reportFailure(addContext?.(expandedValues) ?? expandedValues, lastNode);
  return DYNAMIC;
}

export const countArguments = ({ nodes, expandedValues }: Arguments): number => nodes.length + expandedValues.length;

export function evaluateArgument(
  { nodes, expandedValues }: Arguments,
  index: number,
  context: EvaluationContext,
): Value {
  return index < nodes.length ? evaluateNode(nodes[index], context) : expandedValues[index - nodes.length];
}

/** Evaluates the leading arguments of a call that reads only a part of its first argument. For any other call, none. */
export function evaluatePartlyReadArguments(call: Call, context: EvaluationContext): Value[] {
  const traits = call.expandsLast ? undefined : context.environment.getTraits?.(call);
  if (traits?.ignoresElements) return [decodeWithoutElements(evaluateLazily(call.arguments[0], context), context)];
  if (!traits?.readsEntryByKey) return [];
  const collection = evaluateLazily(call.arguments[0], context);
  const key = evaluateNode(call.arguments[1], context);
  return [collection instanceof HostInput ? decodeSingleEntry(collection, key, call, context) : collection, key];
}
