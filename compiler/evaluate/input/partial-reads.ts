// The comparisons and calls that read only a part of an input operand.
import { isNormalizationUniqueString } from "../../../runtime/host/guards.js";
import { isRecord, mapRecord } from "../../../runtime/support/records.js";
import { resolveConstraint } from "../../../runtime/values/convert.js";
import { BoxedValue, type Value } from "../../../runtime/values/model.js";
import { isNull, unbox } from "../../../runtime/values/values.js";
import type { Call } from "../../syntax/ast.js";
import type { EvaluationContext } from "../context.js";
import { decodeWithoutElements, findInputChild } from "./children.js";
import { decodeLazyValue, HostInput, readContainer, type LazyValue } from "./host-input.js";

const hasNoChildren = (value: Value): boolean =>
  typeof value !== "object" ||
  isNull(value) ||
  ((Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0);

/** Decodes as much of `operand` as its comparison with `other` depends on. */
export function decodeComparedOperand(operand: LazyValue, other: LazyValue, context: EvaluationContext): Value {
  if (!(operand instanceof HostInput)) return operand;
  if (other instanceof HostInput || !hasNoChildren(other)) return decodeLazyValue(operand, context);
  const { data, type } = operand;
  if (typeof data === "string" && (type.kind === "any" || type.kind === "string") && isNormalizationUniqueString(other))
    return data;
  // Any container differs from a primitive and from null.
  if ((typeof other !== "object" || isNull(other)) && readContainer(operand, context)) return [];
  return decodeWithoutElements(operand, context);
}

/** Decodes `collection`, the first argument of `call`, without the entries whose key is not `key`. */
export function decodeSingleEntry(collection: HostInput, key: Value, call: Call, context: EvaluationContext): Value {
  const { type } = collection;
  const container = typeof key === "string" && type.kind !== "object" && readContainer(collection, context);
  if (!container || Array.isArray(container)) return decodeLazyValue(collection, context);
  const child = findInputChild(collection, container, key, call, context);
  if (child === undefined && call.arguments.length === 2) return decodeWithoutElements(collection, context);
  const entries = child === undefined ? {} : { [key]: decodeLazyValue(child, context) };
  if (type.kind !== "map") return entries;
  const mapType = resolveConstraint(undefined, type) as typeof type;
  return new BoxedValue(
    mapType,
    mapRecord(entries, (entry) => unbox(mapType.element, entry)),
  );
}
