import test from "ava";
import { array, assert, constantFrom, nat, property, tuple } from "fast-check";
import { formatRule } from "../../../../dist/compiler/builtins/format.js";
import { EvaluationFailure } from "../../../../dist/runtime/errors/failure.js";
import { invokeFunction } from "../../../../dist/runtime/functions/core/invoke.js";
import * as format from "../../../../dist/runtime/functions/format/index.js";
import { listOf, stringType, tupleOf } from "../../../../dist/runtime/values/types.js";
import { Unknown, BoxedValue } from "../../../../dist/runtime/values/model.js";
import { NOT_NULL } from "../../../../dist/runtime/values/values.js";
import { createFunctionCaller } from "../../../support/function-caller.js";

const SEEDED = { seed: 1, numRuns: 1000 };
const unknownString = new Unknown(stringType);

const callFunction = createFunctionCaller(format);

test.serial("the short format specialization agrees with the generic format", async (t) => {
  const value = constantFrom("a", "", "\u0301", "7", 0, -0, -3, 42, 1e6, 0.5, 2n ** 60n, true, null, unknownString);
  const slot = tuple(constantFrom("%s", "e%v", "%%%d", "%03d-"), value);
  const getValueOrDetail = (result) => (result instanceof EvaluationFailure ? result.detail : result);
  const agreement = property(array(slot, { minLength: 1, maxLength: 4 }), nat(9), (slots, extra) => {
    const args = [slots.map(([verb]) => verb).join(""), ...slots.map(([, item]) => item), ...(extra ? [] : ["x"])];
    const expected = callFunction("format", ...args);
    const { factory, args: parts } = formatRule.specialize([args[0]]);
    t.deepEqual(getValueOrDetail(invokeFunction(factory(...parts), args)), getValueOrDetail(expected));
  });
  await assert(agreement, SEEDED);
});

test.serial("formatlist is unknown only at the indexes of unknown elements", (t) => {
  const strings = listOf(stringType);
  t.deepEqual(
    callFunction("formatlist", "%s!", ["a", unknownString]),
    new BoxedValue(strings, ["a!", new Unknown(stringType, NOT_NULL)]),
  );
  t.deepEqual(callFunction("formatlist", "%s", new Unknown(strings)), new Unknown(strings, NOT_NULL));
  t.is(callFunction("formatlist", "%s%s", ["a", "b"], new Unknown(tupleOf([stringType]))).operand, 2);
});
