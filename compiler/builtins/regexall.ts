import { createNativeRegexall } from "../../runtime/functions/regex/specializations.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createMatchRule } from "./shared/regex.js";

export const regexallRule: FunctionRule = createMatchRule(createNativeRegexall);
