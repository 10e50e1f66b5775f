import test from "ava";
import { invokeFunction, prepareConstantArgument } from "../../../../dist/runtime/functions/core/invoke.js";
import * as format from "../../../../dist/runtime/functions/format/index.js";
import { defaultLimits } from "../../../../dist/runtime/support/limit-options.js";
import { resetEvaluationState } from "../../../../dist/runtime/support/evaluation-state.js";

test.serial("preparing a constant argument ignores the remaining budget", (t) => {
  resetEvaluationState({ ...defaultLimits, work: 0 });
  t.is(prepareConstantArgument(format.format, 0, "%7s as a module loads").arity, 1);
  t.throws(() => invokeFunction(format.format, ["%7s in a call", "a"]));
});
