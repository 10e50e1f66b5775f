import { createStringTolist } from "../../runtime/functions/collection/specializations.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createIdentityConversion, createStringTupleIntrinsic } from "./shared/conversion.js";
import { specializeForStringSequences } from "./shared/specializers.js";
import { inferConvertedSequence } from "./shared/type-rules.js";

const identity = createIdentityConversion("array");
const stringTuple = createStringTupleIntrinsic("list");

export const tolistRule: FunctionRule = {
  inferType: inferConvertedSequence,
  intrinsic: { lower: (...args) => identity.lower(...args) ?? stringTuple.lower(...args) },
  specialize: specializeForStringSequences(createStringTolist, 1),
};
