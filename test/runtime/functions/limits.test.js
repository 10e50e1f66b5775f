import test from "ava";
import * as collection from "../../../dist/runtime/functions/collection/index.js";
import * as format from "../../../dist/runtime/functions/format/index.js";
import * as numeric from "../../../dist/runtime/functions/numeric/index.js";
import * as regex from "../../../dist/runtime/functions/regex/index.js";
import * as set from "../../../dist/runtime/functions/set/index.js";
import * as string from "../../../dist/runtime/functions/string/index.js";
import { defaultLimits } from "../../../dist/runtime/support/limit-options.js";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";
import { createFunctionCaller } from "../../support/function-caller.js";

const createNames = (count) => Array.from({ length: count }, (_, index) => `name-${index}`);

const callFunction = createFunctionCaller(format, numeric, regex, set, string);

test.serial("length in a loop counts a large map's keys once", (t) => {
  const map = Object.fromEntries(createNames(1000).map((name) => [name, 1]));
  resetEvaluationState({ ...defaultLimits, work: 2000 });
  t.deepEqual([map, map, map].map(collection.length), [1000, 1000, 1000]);
});

test.serial("results that exceed a limit are rejected before they are allocated", (t) => {
  const factor = createNames(1000);
  t.throws(() => callFunction("setproduct", factor, factor, factor), { message: /"work" limit/ });
  t.throws(() => callFunction("parseint", "7".repeat(1_000_000), 10), { message: /"numberDigits" limit/ });
  let shared = ["a"];
  for (let level = 0; level < 60; level++) shared = [shared, shared];
  resetEvaluationState({ ...defaultLimits, work: 100_000 });
  t.throws(() => collection.flatten(shared), { message: /"work" limit/ });
});

test.serial("300,000 arguments do not overflow the stack", (t) => {
  const numbers = Array.from({ length: 300_000 }, (_, index) => index);
  resetEvaluationState();
  t.is(numeric.max(numbers), 299_999);
  t.is(collection.concat(numbers.map((number) => [number])).length, 300_000);
});

test.serial("results that exceed the stringLength limit are rejected", (t) => {
  const long = "a".repeat(1_000_000);
  for (const [name, ...args] of [
    ["format", "%999999999999d", 1],
    ["format", "%999999999s", "a"],
    ["format", "%.999999999f", 1.5],
    ["format", "%[1]s".repeat(1000), long],
    ["indent", 1e12, "a\nb"],
    ["indent", 1e7, "\n".repeat(200)],
    ["join", long, new Array(1000).fill("")],
    ["replace", long, "a", long],
    ["replace", long, "/a+/", "$0".repeat(1000)],
  ]) {
    t.regex(t.throws(() => callFunction(name, ...args)).detail, /"stringLength"/, name);
  }
});
