import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { getOwnFlags, UNKNOWN, UNKNOWN_OR_MARKED } from "../types/static-type.js";
import { withDeclarationType } from "../types/unions.js";

export const nonsensitiveRule: FunctionRule = {
  sensitiveMark: "remove",
  refineType(resultType, [argument], expandsLast) {
    const refinedType = withDeclarationType(resultType, expandsLast ? undefined : argument.staticType);
    if (resultType.kind !== "any") return refinedType;
    // The result is never marked itself, and is unknown only if the argument is.
    return { ...refinedType, nestedOnlyFlags: UNKNOWN_OR_MARKED & ~(getOwnFlags(argument.staticType) & UNKNOWN) };
  },
};
