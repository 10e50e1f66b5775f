import type { FunctionRule } from "../codegen/expressions/calls/rule.js";

export const convertRule: FunctionRule = {
  // The result type no longer records which attributes were optional, so it gives no declaration type.
  refineType: (resultType) => resultType,
};
