import * as charset from "../../../runtime/functions/charset.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

/** The `charset` functions, which load together: their runtime `modules`. */
export const group: BuiltInGroup = { modules: { charset } };
