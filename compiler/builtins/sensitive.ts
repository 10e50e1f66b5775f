import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { withDeclarationType, withDefiniteMark } from "../types/unions.js";

export const sensitiveRule: FunctionRule = {
  sensitiveMark: "add",
  refineType(resultType, [argument], expandsLast) {
    const refinedType = withDeclarationType(resultType, expandsLast ? undefined : argument.staticType);
    return resultType.kind === "any" ? withDefiniteMark(refinedType) : refinedType;
  },
};
