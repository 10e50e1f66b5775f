import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createQuantifierFusion } from "./shared/quantifier.js";

export const anytrueRule: FunctionRule = { isPredicate: true, fuse: createQuantifierFusion(true) };
