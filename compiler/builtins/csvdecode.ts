import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { STRING } from "../types/static-type.js";
import { createArrayType, createRecordType } from "./shared/type-rules.js";

export const csvdecodeRule: FunctionRule = { inferType: () => createArrayType(createRecordType(STRING)) };
