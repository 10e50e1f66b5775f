import { hasUnknownSize } from "../../values/convert.js";
import { BoxedValue, Marked, Unknown, type Value } from "../../values/model.js";
import { anyType, isSequenceKind } from "../../values/types.js";
import { box, enterNestedValue, getElementType, getKind, isNull, unmark, withMarks } from "../../values/values.js";
import { defineFunction } from "../core/define.js";
import { createParameterTypeFailure, createUntypedResult, getSequenceElements, isOpenBlock } from "../core/operands.js";

/** Appends `value` to `output`, or its leaves if it is a sequence. Unknown and marked values are leaves. */
function flattenInto(output: Value[], value: Value, depth = 0, onSet?: (set: BoxedValue) => void): void {
  const isBoxed = value instanceof BoxedValue;
  const items = isBoxed ? value.contents : value;
  if (!Array.isArray(items)) return void output.push(value);
  if (isBoxed && value.type.kind === "set") onSet?.(value);
  const childDepth = enterNestedValue(items.length, depth);
  for (let index = 0; index < items.length; index++) {
    const item = isBoxed ? box(getElementType(value), items[index]) : items[index];
    if (typeof item === "object") flattenInto(output, item, childDepth, onSet);
    else output.push(item);
  }
}

/** Returns the leaves of a known, unmarked sequence, which may be `value` itself. Undefined if `value` is a leaf. */
export function getLeaves(value: Value): Value[] | undefined {
  if (!isSequence(value)) return undefined;
  if (Array.isArray(value) && !value.some(isSequence)) return value;
  const leaves: Value[] = [];
  flattenInto(leaves, value);
  return leaves;
}

const isSequence = (value: Value): boolean =>
  typeof value === "object" && Array.isArray(value instanceof BoxedValue ? value.contents : value);

function mayBeUnknownSequence(leaf: Value): boolean {
  const value = unmark(leaf);
  if (!(value instanceof Unknown) || isOpenBlock(value)) return false;
  // Terraform treats a marked unknown of unknown type as a leaf.
  return value.type === anyType ? value === leaf : value.type.kind === "any" || isSequenceKind(value.type.kind);
}

const isUnknownOrMarked = (leaf: Value): boolean => leaf instanceof Marked || leaf instanceof Unknown;

function flattenSequence(sequence: Value, depth: number): Value {
  let unknownResult: Unknown | undefined;
  const leaves: Value[] = [];
  flattenInto(leaves, sequence, depth, (set) => {
    if (hasUnknownSize(set)) unknownResult ??= new Unknown(anyType);
  });
  if (!leaves.some(isUnknownOrMarked)) return unknownResult ?? leaves;

  const output: Value[] = [];
  let marks = 0;
  for (const leaf of leaves) {
    if (mayBeUnknownSequence(leaf)) {
      unknownResult ??= createUntypedResult(unmark(leaf) as Unknown);
      if (leaf instanceof Marked) marks |= leaf.marks;
    } else if (leaf instanceof Marked && !isNull(leaf) && isSequenceKind(getKind(leaf))) {
      const nested = withMarks(flattenSequence(leaf.value, enterNestedValue(0, depth)), leaf.marks) as Marked;
      marks |= nested.marks;
      if (nested.value instanceof Unknown) unknownResult ??= nested.value;
      else flattenInto(output, nested.value);
    } else output.push(leaf);
  }
  return withMarks(unknownResult ?? output, marks);
}

/** Replaces the lists, sets and tuples in a sequence with their elements, recursively. */
export const flatten = /* @__PURE__ */ defineFunction(
  {
    name: "flatten",
    parameters: [{ name: "list", type: anyType, unknown: "nested", marks: "outer" }],
    returns: () => anyType,
  },
  (list) =>
    getSequenceElements(list)
      ? flattenSequence(list, 0)
      : createParameterTypeFailure("list", "a list, set or tuple", list),
);
