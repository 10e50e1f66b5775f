import assert from "node:assert";
import { inspect } from "node:util";
import test from "ava";
import { evaluate, evaluateModule } from "hcl2js";

const createSensitive = (source) => evaluate(`sensitive(${source})`);
const createUnknown = () =>
  evaluateModule({ "main.tf": 'resource "a_b" "c" {}\noutput "id" { value = a_b.c.id }' }).outputs.id;

const DISTINCT_SOURCES = [
  ...['"a"', '"b"', '""', '"1"', "1", "1.5", "1e30", "1e30 + 1", "1 / 0", "null", '"null"', "true", '"true"'],
  ...["[]", "{}", "[[]]", "[null]", '["a", "b"]', '["b", "a"]', '["a,b"]', "{ a = 1 }", "{ a = 2 }", '[["a", 1]]'],
];

test("sensitive values are deeply equal only if their contents are", (t) => {
  for (const left of DISTINCT_SOURCES) {
    for (const right of DISTINCT_SOURCES) {
      const pair = [createSensitive(left), createSensitive(right)];
      t[left === right ? "deepEqual" : "notDeepEqual"](...pair);
      assert[left === right ? "deepEqual" : "notDeepEqual"](...pair);
      assert[left === right ? "deepStrictEqual" : "notDeepStrictEqual"](...pair);
    }
  }
});

test("the order of keys does not affect equality", (t) => {
  const wrap = (value) => evaluate("sensitive(value)", { value });
  t.deepEqual(wrap({ a: 1, b: { c: 2, d: 3 } }), wrap({ b: { d: 3, c: 2 }, a: 1 }));
});

test("an unknown value equals only an unknown value", (t) => {
  t.deepEqual(createUnknown(), createUnknown());
  for (const other of [{}, { id: 1 }, "(known after apply)", createSensitive("{}")]) {
    t.notDeepEqual(other, createUnknown());
    t.throws(() => assert.partialDeepStrictEqual(other, createUnknown()));
  }
});

test("values from two copies of the runtime compare by contents", async (t) => {
  const copy = await import("../../../dist/modules/runtime/host/opaque.js");
  t.deepEqual(copy.createSensitiveValue("a"), createSensitive('"a"'));
  t.notDeepEqual(copy.createSensitiveValue("b"), createSensitive('"a"'));
  t.is(copy.createUnknownValue(), createUnknown());
});

test("a diff shows only serial numbers", (t) => {
  const pair = [createSensitive('"hunter2"'), createSensitive('{ hunter3 = "hunter4" }')];
  const error = t.throws(() => assert.deepStrictEqual(...pair));
  const options = { customInspect: false, showHidden: true, getters: true, depth: null };
  t.notRegex(error.message + inspect(pair, options), /hunter\d/);
  const [first, second] = structuredClone(pair);
  t.deepEqual(second, { equalityId: first.equalityId + 1 });
});
