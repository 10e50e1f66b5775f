import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createArrayType, unifyElementTypes } from "./shared/type-rules.js";

export const chunklistRule: FunctionRule = {
  inferType: ([list]) => createArrayType(createArrayType(unifyElementTypes(list))),
};
