import * as strings from "../../../runtime/functions/strings.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";
import { formatRule } from "../format.js";
import { formatlistRule } from "../formatlist.js";
import { lowerRule } from "../lower.js";
import { upperRule } from "../upper.js";

/** The `strings` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { strings },
  rules: {
    format: formatRule,
    formatlist: formatlistRule,
    lower: lowerRule,
    upper: upperRule,
    endswith: { isPredicate: true },
    startswith: { isPredicate: true },
    strcontains: { isPredicate: true },
  },
};
