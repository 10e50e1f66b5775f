// Recursive traversals that find unknown values and find or remove marks.
import { evaluationState } from "../support/evaluation-state.js";
import { memoizeForCall } from "../support/memoize.js";
import { getOwnProperty, isRecord, updateArray, updateRecord } from "../support/records.js";
import { BoxedValue, Marked, Unknown, type Type, type UnboxedValue, type Value } from "./model.js";
import { box, enterNestedValue, unbox } from "./values.js";

/** The flag that `getContentFlags` sets for an unknown value. It is above the bits of `MARKS`. */
export const HAS_UNKNOWN = 8;
export const MARKS = 7;

const MAX_UNCACHED_CHILD_COUNT = 64;

/** Caches the flags of large values, which a loop may pass to a function in every iteration. */
const getFlagCache = (): WeakMap<object, number> => memoizeForCall(getContentFlags, () => new WeakMap());

/** Returns the union of all marks in `value`, plus `HAS_UNKNOWN` if it contains an unknown value. */
export function getContentFlags(value: Value, depth = 0): number {
  if (typeof value !== "object" || value === null) return 0;
  if (value instanceof BoxedValue) return getContentFlags(value.contents, depth);
  if (value instanceof Marked) return value.marks | getContentFlags(value.value, depth);
  if (value instanceof Unknown)
    return HAS_UNKNOWN | getContentFlags((value.refinement.configuredAttributes as Value) ?? null, depth);
  const cached = depth === 0 && evaluationState.memo ? getFlagCache().get(value) : undefined;
  if (cached !== undefined) return cached;
  const children = Array.isArray(value) ? value : isRecord<Value>(value) ? Object.values(value) : [];
  const childDepth = enterNestedValue(children.length, depth);
  let flags = 0;
  for (const child of children) flags |= getContentFlags(child, childDepth);
  if (depth === 0 && children.length > MAX_UNCACHED_CHILD_COUNT) getFlagCache().set(value, flags);
  return flags;
}

export function isWhollyKnown(value: Value): boolean {
  return !(getContentFlags(value) & HAS_UNKNOWN);
}

function getChildType(type: Type, key: string | number): Type {
  if (type.kind === "tuple") return type.elements[key as number];
  if (type.kind === "object") return getOwnProperty(type.attributes, key as string)!;
  return "element" in type ? type.element : type;
}

/** Replaces each outermost `Marked` in `value`. `replace` must preserve the type. */
export function replaceMarked(value: Value, replace: (marked: Marked) => Value): Value {
  const visitValue = (type: Type, unboxed: UnboxedValue, depth: number): UnboxedValue => {
    if (typeof unboxed !== "object" || unboxed === null) return unboxed;
    if (unboxed instanceof Marked) return unbox(type, replace(unboxed));
    if (unboxed instanceof BoxedValue) return box(unboxed.type, visitValue(unboxed.type, unboxed.contents, depth));
    if (unboxed instanceof Unknown) {
      const { configuredAttributes } = unboxed.refinement;
      if (!configuredAttributes) return unboxed;
      return new Unknown(unboxed.type, {
        ...unboxed.refinement,
        configuredAttributes: visitValue(type, configuredAttributes, depth) as typeof configuredAttributes,
      });
    }
    const visitChild = (item: UnboxedValue, key: string | number): UnboxedValue =>
      visitValue(getChildType(type, key), item, enterNestedValue(0, depth));
    return Array.isArray(unboxed)
      ? updateArray(unboxed, visitChild)
      : isRecord<UnboxedValue>(unboxed)
        ? updateRecord(unboxed, visitChild)
        : unboxed;
  };
  return visitValue({ kind: "any" }, value, 0);
}

export function unmarkDeep(value: Value): Value {
  return getContentFlags(value) & MARKS ? replaceMarked(value, (marked) => unmarkDeep(marked.value)) : value;
}
