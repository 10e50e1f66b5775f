import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { inferStringSequence } from "./shared/type-rules.js";

export const formatlistRule: FunctionRule = { inferType: inferStringSequence };
