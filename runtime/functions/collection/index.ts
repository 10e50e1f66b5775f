export { coalesce, coalescelist, one } from "./coalesce.js";
export { alltrue, anytrue, length, sum } from "./aggregates.js";
export { concat, createConcatArgumentFailure } from "./concat.js";
export { flatten, getLeaves } from "./flatten.js";
export { chunklist, compact, distinct, element, reverse, slice, sort } from "./lists.js";
export {
  createNotMappingFailure,
  createValuesArgumentFailure,
  keys,
  lookup,
  transpose,
  values,
  zipmap,
} from "./maps.js";
export { MergeBuilder } from "./merge-builder.js";
export { merge } from "./merge.js";
export { isCountingRange, range } from "./range.js";
export { contains, index, matchkeys } from "./search.js";
export { convertListElement } from "../core/arguments.js";
export { getDistinctStrings, isStringArray } from "../set/strings.js";
export { createStringSet } from "../../values/sets.js";
