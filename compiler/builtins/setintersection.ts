import { createStringSetintersection } from "../../runtime/functions/collection/specializations.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { specializeForStringSequences } from "./shared/specializers.js";
import { inferCombinedSequence } from "./shared/type-rules.js";

export const setintersectionRule: FunctionRule = {
  inferType: inferCombinedSequence,
  isUniformlyVariadic: true,
  specialize: specializeForStringSequences(createStringSetintersection, 2),
};
