import * as encodings from "../../../runtime/functions/encodings.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";
import { csvdecodeRule } from "../csvdecode.js";

/** The `encodings` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { encodings },
  rules: { csvdecode: csvdecodeRule },
};
