import * as yaml from "../../../runtime/functions/yaml.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";

/** The `yaml` functions, which load together: their runtime `modules`. */
export const group: BuiltInGroup = { modules: { yaml } };
