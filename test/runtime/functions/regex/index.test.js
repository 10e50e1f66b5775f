import test from "ava";
import { invokeFunction } from "../../../../dist/runtime/functions/core/invoke.js";
import * as regex from "../../../../dist/runtime/functions/regex/index.js";
import { defaultLimits } from "../../../../dist/runtime/support/limit-options.js";
import { resetEvaluationState } from "../../../../dist/runtime/support/evaluation-state.js";
import { listOf, stringType, tupleOf } from "../../../../dist/runtime/values/types.js";
import { Marked, Unknown } from "../../../../dist/runtime/values/model.js";
import { SENSITIVE } from "../../../../dist/runtime/values/values.js";
import { createFunctionCaller } from "../../../support/function-caller.js";

const unknownString = new Unknown(stringType);

const callFunction = createFunctionCaller(regex);

test.serial("a known pattern determines the result type for an unknown string", (t) => {
  t.deepEqual(callFunction("regex", "(a)(b)", unknownString).type, tupleOf([stringType, stringType]));
  t.deepEqual(callFunction("regexall", "a", unknownString).type, listOf(stringType));
  t.is(callFunction("regex", "(", unknownString).operand, 0);
});

test.serial("a failed match does not quote a sensitive string", (t) => {
  t.regex(callFunction("regex", "x", "hunter2").detail, /hunter2/);
  t.notRegex(callFunction("regex", "x", new Marked("hunter2", SENSITIVE)).detail, /hunter2/);
});

test.serial("matching consumes budget in proportion to the characters read", (t) => {
  const subject = "a".repeat(5000);
  const findAll = (pattern) => {
    resetEvaluationState({ ...defaultLimits, work: 200_000 });
    return invokeFunction(regex.regexall, [pattern, subject]).contents.length;
  };
  t.is(findAll("\\p{Latin}"), 5000);
  t.regex(t.throws(() => findAll("a*b|a")).detail, /"work"/);
});
