import { createCountOperand } from "../codegen/core/count-operand.js";
import { emitGuardedFastPath } from "../codegen/core/fast-path.js";
import { getInputType } from "../codegen/core/input.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import { createFoundTest, emitInputSearch } from "./shared/search.js";

/** A missing element takes the generic path, which reports the error. */
const intrinsic: Intrinsic = {
  lower(context, operands, _, demand, { genericPath, isReadOnce }) {
    if (operands.length !== 2 || !isReadOnce(0) || getInputType(operands[0])!.kind === "set") return undefined;
    const position = emitInputSearch(context, operands);
    return (
      position &&
      emitGuardedFastPath(
        context,
        createFoundTest(position),
        (inner) => createCountOperand(inner, position),
        genericPath,
        demand,
      )
    );
  },
};

export const indexRule: FunctionRule = { intrinsic };
