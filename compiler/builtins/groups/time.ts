import * as time from "../../../runtime/functions/time.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

/** The `time` functions, which load together: their runtime `modules`. */
export const group: BuiltInGroup = { modules: { time } };
