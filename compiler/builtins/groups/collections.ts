import * as collections from "../../../runtime/functions/collections.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";
import { alltrueRule } from "../alltrue.js";
import { anytrueRule } from "../anytrue.js";
import { chunklistRule } from "../chunklist.js";
import { coalesceRule } from "../coalesce.js";
import { coalescelistRule } from "../coalescelist.js";
import { compactRule } from "../compact.js";
import { concatRule } from "../concat.js";
import { containsRule } from "../contains.js";
import { convertRule } from "../convert.js";
import { distinctRule } from "../distinct.js";
import { elementRule } from "../element.js";
import { flattenRule } from "../flatten.js";
import { indexRule } from "../index.js";
import { keysRule } from "../keys.js";
import { lengthRule } from "../length.js";
import { lookupRule } from "../lookup.js";
import { matchkeysRule } from "../matchkeys.js";
import { mergeRule } from "../merge.js";
import { nonsensitiveRule } from "../nonsensitive.js";
import { oneRule } from "../one.js";
import { rangeRule } from "../range.js";
import { reverseRule } from "../reverse.js";
import { sensitiveRule } from "../sensitive.js";
import { setintersectionRule } from "../setintersection.js";
import { setproductRule } from "../setproduct.js";
import { setsubtractRule } from "../setsubtract.js";
import { setunionRule } from "../setunion.js";
import { sliceRule } from "../slice.js";
import { sortRule } from "../sort.js";
import { sumRule } from "../sum.js";
import { toboolRule } from "../tobool.js";
import { tolistRule } from "../tolist.js";
import { tomapRule } from "../tomap.js";
import { tonumberRule } from "../tonumber.js";
import { tosetRule } from "../toset.js";
import { tostringRule } from "../tostring.js";
import { valuesRule } from "../values.js";
import { zipmapRule } from "../zipmap.js";

/** The `collections` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { collections },
  rules: {
    alltrue: alltrueRule,
    anytrue: anytrueRule,
    chunklist: chunklistRule,
    coalesce: coalesceRule,
    coalescelist: coalescelistRule,
    compact: compactRule,
    concat: concatRule,
    contains: containsRule,
    convert: convertRule,
    distinct: distinctRule,
    element: elementRule,
    flatten: flattenRule,
    index: indexRule,
    issensitive: { hidesArguments: true },
    keys: keysRule,
    length: lengthRule,
    lookup: lookupRule,
    matchkeys: matchkeysRule,
    merge: mergeRule,
    nonsensitive: nonsensitiveRule,
    one: oneRule,
    range: rangeRule,
    reverse: reverseRule,
    sensitive: sensitiveRule,
    setintersection: setintersectionRule,
    setproduct: setproductRule,
    setsubtract: setsubtractRule,
    setunion: setunionRule,
    slice: sliceRule,
    sort: sortRule,
    sum: sumRule,
    tobool: toboolRule,
    tolist: tolistRule,
    tomap: tomapRule,
    tonumber: tonumberRule,
    toset: tosetRule,
    tostring: tostringRule,
    values: valuesRule,
    zipmap: zipmapRule,
  },
};
