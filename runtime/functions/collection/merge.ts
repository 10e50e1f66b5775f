import { EvaluationFailure } from "../../errors/failure.js";
import { assignEntries } from "../../operations/fast-paths.js";
import { consumeBudget } from "../../support/budget.js";
import { isRecord, setOwnProperty } from "../../support/records.js";
import { inheritOpenness } from "../../values/blocks.js";
import { BoxedValue, Unknown, type Type, type UnboxedValue, type Value } from "../../values/model.js";
import { anyType, getNestedTypes, isMappingKind, isSameType, objectOf, schemaBlockType } from "../../values/types.js";
import {
  box,
  getContents,
  getElementType,
  getEntries,
  getKind,
  getMarks,
  getType,
  isNull,
  unmark,
  withMarks,
} from "../../values/values.js";
import { createCallFailure, defineFunction } from "../core/define.js";
import {
  createNonNullUnknown,
  createUntypedResult,
  describeExpectedType,
  getCommonType,
  getSequenceElements,
  isOpenBlock,
  isUntypedUnknown,
} from "../core/operands.js";

/** Copies the entries of `source` to `target`. For a map, `element` is the type to box its values with. */
function copyEntries(target: Record<string, Value>, source: Readonly<Record<string, Value>>, element?: Type): void {
  consumeBudget(1);
  if (!element) return assignEntries(target, source);
  const keys = Object.keys(source);
  consumeBudget(keys.length);
  for (const key of keys) setOwnProperty(target, key, box(element, source[key]));
}

function mergeMaps(type: Type, maps: BoxedValue[]): BoxedValue {
  const result: Record<string, UnboxedValue> = {};
  for (const { contents } of maps) if (contents !== null) copyEntries(result, contents as Record<string, UnboxedValue>);
  return new BoxedValue(type, result);
}

/** Fast path for objects and maps that are known, unmarked and non-null. Returns `undefined` for any other. */
function tryMergeKnown(args: Value[]): Value | undefined {
  const [first] = args;
  let mapType = first instanceof BoxedValue ? first.type : undefined;
  for (const arg of args) {
    if (!isRecord(getContents(arg))) return undefined;
    if (mapType && !(arg instanceof BoxedValue && isSameType(arg.type, mapType))) mapType = undefined;
  }
  if (mapType) return mergeMaps(mapType, args as BoxedValue[]);
  const result: Record<string, Value> = {};
  for (const arg of args) {
    if (arg instanceof BoxedValue)
      copyEntries(result, arg.contents as Record<string, UnboxedValue>, getElementType(arg));
    else copyEntries(inheritOpenness(result, arg), arg as Record<string, Value>);
  }
  return result;
}

export const createMergeArgumentFailure = (value: Value): EvaluationFailure =>
  createCallFailure(describeExpectedType("a map or object", value, "each argument"));

/**
 * Returns the entries that a known argument contributes, or `undefined` if it is invalid. After an untyped null,
 * Terraform stops checking types and accepts any collection with string keys, including a set of strings.
 */
function getMergedEntries(value: Value): Record<string, Value> | undefined {
  if (isNull(value)) return {};
  if (isMappingKind(getKind(value))) return getEntries(value);
  const items = getSequenceElements(value);
  const hasKeys = items?.every((item) => getKind(value) === "set" && typeof item === "string");
  return hasKeys ? Object.fromEntries((items as string[]).map((item) => [item, item])) : undefined;
}

function mergeUnknown(args: Value[]): Value {
  const untyped = args.find((arg) => isUntypedUnknown(arg) && !isOpenBlock(arg)) ?? args.find(isOpenBlock);
  if (untyped) return createUntypedResult(untyped as Unknown);
  const type = getCommonType(args);
  if (type.kind !== "any") return createNonNullUnknown(type);
  if (args.some((arg) => arg === null || (arg instanceof Unknown && arg.type.kind === "map")))
    return createNonNullUnknown(anyType);
  const attributes = args.flatMap((arg) => {
    const objectType = getType(arg instanceof Unknown ? arg : getMergedEntries(arg)!);
    return objectType.kind === "object" ? Object.entries(objectType.attributes) : [];
  });
  return createNonNullUnknown(objectOf(Object.fromEntries(attributes)));
}

function mergeUnmarked(args: Value[]): Value | EvaluationFailure {
  for (const arg of args) {
    if (getKind(arg) === "any") break;
    if (!isMappingKind(getKind(arg))) return createMergeArgumentFailure(arg);
  }
  if (args.some((arg) => arg instanceof Unknown && !isOpenBlock(arg))) return mergeUnknown(args);

  if (args.every((arg) => arg instanceof BoxedValue)) {
    const type = getCommonType(args);
    if (type.kind === "map") return mergeMaps(type, args);
    if (type.kind === "object" && getNestedTypes(type).length > 0)
      return createCallFailure("every argument is a null object");
  }

  let result: Record<string, Value> = {};
  let hasBlock = false;
  for (const arg of args) {
    const entries = arg instanceof Unknown ? arg.refinement.configuredAttributes : getMergedEntries(arg);
    if (!entries) return createMergeArgumentFailure(arg);
    // A block may have any attribute, so it may override every earlier entry.
    if (arg instanceof Unknown) [result, hasBlock] = [{}, true];
    copyEntries(inheritOpenness(result, arg), entries);
  }
  return hasBlock ? new Unknown(schemaBlockType, { notNull: true, configuredAttributes: result }) : result;
}

/** Merges maps or objects. For a duplicate key, the later argument takes precedence. */
export const merge = /* @__PURE__ */ defineFunction(
  {
    name: "merge",
    parameters: [],
    rest: { name: "maps", type: anyType, nullable: true, unknown: "all", marks: "own" },
    returns: (args) => {
      const type = getCommonType(args);
      return isMappingKind(type.kind) ? type : anyType;
    },
    inferable: true,
  },
  (args) => {
    const fastResult = tryMergeKnown(args);
    if (fastResult) return fastResult;
    let marks = 0;
    for (const arg of args) if (!isNull(arg)) marks |= getMarks(arg);
    const result = mergeUnmarked(args.map(unmark));
    const isShortCircuited = args.some((arg) => unmark(arg) instanceof Unknown && !isOpenBlock(unmark(arg)));
    // Terraform drops the marks if an argument is unknown.
    return result instanceof EvaluationFailure || isShortCircuited ? result : withMarks(result, marks);
  },
);
