import * as patterns from "../../../runtime/functions/patterns.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";
import { regexRule } from "../regex.js";
import { regexallRule } from "../regexall.js";
import { replaceRule } from "../replace.js";

/** The `patterns` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { patterns },
  rules: { regex: regexRule, regexall: regexallRule, replace: replaceRule },
};
