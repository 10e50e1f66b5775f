import { createStringToset } from "../../runtime/functions/collection/specializations.js";
import { createStringSet } from "../../runtime/values/sets.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createStringTupleIntrinsic } from "./shared/conversion.js";
import { specializeForStringSequences } from "./shared/specializers.js";
import { inferConvertedSequence } from "./shared/type-rules.js";

export const tosetRule: FunctionRule = {
  inferType: inferConvertedSequence,
  intrinsic: createStringTupleIntrinsic("set", createStringSet),
  specialize: specializeForStringSequences(createStringToset, 1),
};
