import { createStringSet } from "../../values/sets.js";
import { anyType, boolType, listOf, setOf, stringType } from "../../values/types.js";
import { defineFunction, type HclFunction } from "../core/define.js";
import { createParameterTypeFailure, getSequenceElements } from "../core/operands.js";
import { getDistinctStrings, IN_BOTH, mergeStringSets, ONLY_IN_FIRST, ONLY_IN_SECOND } from "../set/strings.js";
import { createAllEmptyFailure } from "./coalesce.js";
import { concatIntoTuple } from "./concat.js";
import { includesString } from "./find-index.js";
import { lookupInObject } from "./maps.js";

// Specializations that the compiler substitutes for collection functions when the static types of the arguments allow,
// so that a bundle omits generic conversion, unification and equality. Every argument is wholly known and unmarked.

const STRING_LIST = /* @__PURE__ */ listOf(stringType);
const STRING_SET = /* @__PURE__ */ setOf(stringType);

export function createStringTolist(): HclFunction {
  const parameters = [{ name: "value", type: STRING_LIST, nullable: true }] as const;
  return defineFunction(
    { name: "tolist", parameters, returns: STRING_LIST, nullable: true, infallible: true },
    (list) => list,
  );
}

export function createStringToset(): HclFunction {
  const parameters = [{ name: "value", type: STRING_LIST, nullable: true }] as const;
  return defineFunction(
    { name: "toset", parameters, returns: STRING_SET, nullable: true, infallible: true },
    (list) => list && createStringSet(list),
  );
}

export function createStringDistinct(): HclFunction {
  const parameters = [{ name: "list", type: STRING_LIST }] as const;
  return defineFunction({ name: "distinct", parameters, returns: STRING_LIST, infallible: true }, (list) =>
    getDistinctStrings(list),
  );
}

function defineStringSetOperation(name: string, firstName: string, secondName: string, regions: number): HclFunction {
  const parameters = [
    { name: firstName, type: STRING_LIST },
    { name: secondName, type: STRING_LIST },
  ] as const;
  return defineFunction({ name, parameters, returns: STRING_SET, infallible: true }, (a, b) =>
    mergeStringSets(createStringSet(a), createStringSet(b), regions),
  );
}

export function createStringSetunion(): HclFunction {
  return defineStringSetOperation("setunion", "first_set", "other_sets", ONLY_IN_FIRST | IN_BOTH | ONLY_IN_SECOND);
}

export function createStringSetintersection(): HclFunction {
  return defineStringSetOperation("setintersection", "first_set", "other_sets", IN_BOTH);
}

export function createStringSetsubtract(): HclFunction {
  return defineStringSetOperation("setsubtract", "a", "b", ONLY_IN_FIRST);
}

export function createStringCoalesce(): HclFunction {
  const rest = { name: "values", type: anyType, nullable: true } as const;
  return defineFunction(
    { name: "coalesce", parameters: [], rest, returns: stringType },
    (values) => values.find((value) => typeof value === "string" && value !== "") ?? createAllEmptyFailure(),
  );
}

/** `contains` where `value` is a string. */
export function createStringContains(): HclFunction {
  const parameters = [
    { name: "list", type: anyType },
    { name: "value", type: stringType },
  ] as const;
  return defineFunction({ name: "contains", parameters, returns: boolType }, (list, string) => {
    const items = getSequenceElements(list);
    return items ? includesString(items, string) : createParameterTypeFailure("list", "a list, set or tuple", list);
  });
}

/** `lookup` where the first argument is not a map, with at most one default. */
export function createObjectLookup(): HclFunction {
  const parameters = [
    { name: "map", type: anyType },
    { name: "key", type: stringType },
  ] as const;
  const rest = { name: "default", type: anyType, nullable: true } as const;
  return defineFunction(
    { name: "lookup", parameters, rest, returns: anyType, nullable: true },
    (mapping, key, defaults) => lookupInObject(mapping, key, defaults),
  );
}

/** `concat` where at least one argument is not a list. */
export function createTupleConcat(): HclFunction {
  const rest = { name: "sequences", type: anyType } as const;
  return defineFunction({ name: "concat", parameters: [], rest, returns: anyType }, (sequences) =>
    concatIntoTuple(sequences),
  );
}
