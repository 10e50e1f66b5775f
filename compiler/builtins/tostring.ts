import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { STRING } from "../types/static-type.js";
import { withNullabilityOf } from "./shared/type-rules.js";

export const tostringRule: FunctionRule = { inferType: ([value]) => withNullabilityOf(value, STRING) };
