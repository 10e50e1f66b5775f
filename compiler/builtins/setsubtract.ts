import { createStringSetsubtract } from "../../runtime/functions/collection/specializations.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { specializeForStringSequences } from "./shared/specializers.js";
import { inferCombinedSequence } from "./shared/type-rules.js";

export const setsubtractRule: FunctionRule = {
  inferType: inferCombinedSequence,
  specialize: specializeForStringSequences(createStringSetsubtract, 2),
};
