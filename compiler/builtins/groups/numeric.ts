import * as numeric from "../../../runtime/functions/numeric.js";
import type { BuiltInGroup } from "../../codegen/expressions/calls/rule.js";
import { createExtremumFusion } from "../shared/extremum.js";

/** The `numeric` functions, which load together: their runtime `modules` and compiler `rules`. */
export const group: BuiltInGroup = {
  modules: { numeric },
  rules: {
    abs: { arithmetic: { operator: "abs", maxArity: 1 } },
    ceil: { arithmetic: { operator: "ceil", maxArity: 1 } },
    floor: { arithmetic: { operator: "floor", maxArity: 1 } },
    max: { arithmetic: { operator: "max", maxArity: 8 }, fuseExpanded: createExtremumFusion(">") },
    min: { arithmetic: { operator: "min", maxArity: 8 }, fuseExpanded: createExtremumFusion("<") },
  },
};
