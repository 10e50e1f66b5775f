import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createIdentityConversion } from "./shared/conversion.js";
import { createRecordType, unifyElementTypes, withNullabilityOf } from "./shared/type-rules.js";

export const tomapRule: FunctionRule = {
  inferType: ([map]) => withNullabilityOf(map, createRecordType(unifyElementTypes(map))),
  intrinsic: createIdentityConversion("record"),
};
