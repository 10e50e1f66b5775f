import test from "ava";
import * as collection from "../../../../dist/runtime/functions/collection/index.js";
import { addFunctionContext } from "../../../../dist/runtime/functions/core/call-errors.js";
import * as numeric from "../../../../dist/runtime/functions/numeric/index.js";
import * as string from "../../../../dist/runtime/functions/string/index.js";
import { Marked } from "../../../../dist/runtime/values/model.js";
import { SENSITIVE } from "../../../../dist/runtime/values/values.js";
import { createFunctionCaller } from "../../../support/function-caller.js";

const functions = { ...collection, ...numeric, ...string };
const callFunction = createFunctionCaller(functions);
const getDetail = (name, ...args) => addFunctionContext(functions[name], callFunction(name, ...args)).detail;

test("an argument failure names the parameter and the value received", (t) => {
  t.is(
    getDetail("keys", "a"),
    'Invalid "map" argument to keys: the argument must be a map or object; received the string "a".',
  );
  t.is(
    getDetail("slice", ["a"], 0, 2),
    `Invalid "end_index" argument to slice: the argument must be an integer from 0 to the list's length, 1; received 2.`,
  );
});

test("a call failure names the parameter and the value received", (t) => {
  t.is(
    getDetail("flatten", {}),
    'flatten failed: the "list" argument must be a list, set or tuple; received an object.',
  );
  t.is(
    getDetail("element", ["a"], 0.5),
    'element failed: the "index" argument must be a 64-bit integer; received 0.5.',
  );
  t.is(getDetail("indent", -1, "a"), 'indent failed: the "spaces" argument must be non-negative; received -1.');
});

test("a long number is truncated, and a rounded one is called approximate", (t) => {
  t.regex(getDetail("signum", 10n ** 100n), /received 10{39}\.\.\.$/);
  t.regex(getDetail("signum", "1.00000000000000000000000001"), /received approximately 1\.$/);
});

test("a failure does not quote a sensitive number", (t) => {
  t.is(
    getDetail("indent", new Marked(-7, SENSITIVE), "a"),
    "indent failed: the cause is redacted because an argument is sensitive.",
  );
});
