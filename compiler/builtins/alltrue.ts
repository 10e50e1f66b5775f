import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createQuantifierFusion } from "./shared/quantifier.js";

export const alltrueRule: FunctionRule = { isPredicate: true, fuse: createQuantifierFusion(false) };
