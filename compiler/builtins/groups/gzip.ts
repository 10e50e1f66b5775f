import * as gzip from "../../../runtime/functions/gzip.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

/** The `gzip` functions, which load together: their runtime `modules`. */
export const group: BuiltInGroup = { modules: { gzip } };
