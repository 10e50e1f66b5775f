import { createStringDistinct } from "../../runtime/functions/collection/specializations.js";
import { getDistinctStrings } from "../../runtime/functions/set/strings.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createStringTupleIntrinsic } from "./shared/conversion.js";
import { specializeForStringSequences } from "./shared/specializers.js";
import { inferUnifiedSequence } from "./shared/type-rules.js";

export const distinctRule: FunctionRule = {
  inferType: inferUnifiedSequence,
  intrinsic: createStringTupleIntrinsic("list", getDistinctStrings),
  specialize: specializeForStringSequences(createStringDistinct, 1),
};
