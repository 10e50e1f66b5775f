import test from "ava";
import { array, assert, constant, constantFrom, dictionary, oneof, property } from "fast-check";
import { EvaluationFailure } from "../../../../dist/runtime/errors/failure.js";
import * as collection from "../../../../dist/runtime/functions/collection/index.js";
import * as conversion from "../../../../dist/runtime/functions/conversion/index.js";
import { resetEvaluationState, evaluationState } from "../../../../dist/runtime/support/evaluation-state.js";
import { defaultLimits } from "../../../../dist/runtime/support/limit-options.js";
import { areEqual } from "../../../../dist/runtime/values/equality.js";
import { stringType } from "../../../../dist/runtime/values/types.js";
import { Unknown } from "../../../../dist/runtime/values/model.js";
import { createFunctionCaller } from "../../../support/function-caller.js";

const createNames = (count) => Array.from({ length: count }, (_, index) => `name-${index}`);

const callFunction = createFunctionCaller(collection, conversion);

test.serial("an unknown element makes a search unknown only if it could change the result", (t) => {
  const subject = new Unknown(stringType);
  t.true(callFunction("contains", [subject, "a"], "a"));
  t.false(callFunction("contains", [subject, "a"], 1));
  t.true(callFunction("contains", [subject, "a"], "b") instanceof Unknown);
  t.is(callFunction("index", ["a", subject], "a"), 0);
  t.true(callFunction("index", [subject, "a"], "a") instanceof Unknown);
});

test.serial("an indexed search agrees with a linear search", async (t) => {
  const leaf = constantFrom("a", "1", "[]", 1, 0.5, 2n ** 60n, true, [], {});
  const shallow = oneof(leaf, array(leaf, { maxLength: 2 }), dictionary(constantFrom("a", "1"), leaf));
  const value = oneof(shallow, constant(callFunction("tolist", ["a"])), constant(callFunction("toset", ["a"])));
  const longList = array(value, { minLength: 30, maxLength: 40 });
  const agreement = property(longList, longList, (list, expected) => {
    resetEvaluationState();
    return expected.every((item) => {
      const found = collection.index(list, item);
      return (found instanceof EvaluationFailure ? -1 : found) === list.findIndex((other) => areEqual(other, item));
    });
  });
  await t.notThrowsAsync(assert(agreement, { seed: 1, numRuns: 100 }));
});

test.serial("contains in a loop takes linear time, and its index does not outlive the evaluation", (t) => {
  const list = createNames(20_000);
  resetEvaluationState();
  t.true(list.every((name) => collection.contains(list, name)));
  t.true(defaultLimits.work - evaluationState.remainingBudget < 5 * list.length);
  list[0] = "changed";
  t.true(callFunction("contains", list, "changed"));
});
