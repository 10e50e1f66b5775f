import { createValuesArgumentFailure } from "../../runtime/functions/collection/maps.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createEntryMatcher } from "./shared/entries.js";
import { collectCall } from "./shared/fusion.js";
import { inferSequenceOfElements } from "./shared/type-rules.js";

export const valuesRule: FunctionRule = {
  inferType: inferSequenceOfElements,
  matchProducer: createEntryMatcher("value", createValuesArgumentFailure),
  fuse: collectCall,
};
