import * as network from "../../../runtime/functions/network.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

/** The `network` functions, which load together: their runtime `modules`. */
export const group: BuiltInGroup = { modules: { network } };
