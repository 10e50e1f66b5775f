import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { inferUnifiedSequence } from "./shared/type-rules.js";

export const matchkeysRule: FunctionRule = { inferType: inferUnifiedSequence };
