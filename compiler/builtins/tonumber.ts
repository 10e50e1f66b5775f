import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { NUMBER } from "../types/static-type.js";
import { withNullabilityOf } from "./shared/type-rules.js";

export const tonumberRule: FunctionRule = { inferType: ([value]) => withNullabilityOf(value, NUMBER) };
