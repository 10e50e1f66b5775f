import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { BOOL } from "../types/static-type.js";
import { withNullabilityOf } from "./shared/type-rules.js";

export const toboolRule: FunctionRule = { inferType: ([value]) => withNullabilityOf(value, BOOL) };
