import { createStringSetunion } from "../../runtime/functions/collection/specializations.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { specializeForStringSequences } from "./shared/specializers.js";
import { inferCombinedSequence } from "./shared/type-rules.js";

export const setunionRule: FunctionRule = {
  inferType: inferCombinedSequence,
  isUniformlyVariadic: true,
  specialize: specializeForStringSequences(createStringSetunion, 2),
};
