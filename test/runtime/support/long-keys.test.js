import test from "ava";
import { evaluateModule } from "hcl2js";
import { evaluateInBothTiers as evaluate } from "../../support/tiers.js";

const keys = Array.from({ length: 5 }, (_, index) => `${"k".repeat(17_000)}${4 - index}`);
const keyedObject = Object.fromEntries(keys.map((key) => [key, 1]));
const longKeysError = { message: /"longKeys" limit of 4/ };
const withLimit = (longKeys) => ({ limits: { longKeys } });

for (const [name, source] of Object.entries({
  "an object for": "{for key in keys : key => 1}",
  grouping: "{for key in keys : key => 1...}",
  zipmap: "zipmap(keys, keys)",
  "a set of objects": "toset([for key in keys : { key = key }])",
  "distinct tuples": "distinct([for key in keys : [key]])",
  jsondecode: "jsondecode(json)",
  yamldecode: "yamldecode(yaml)",
  "an object literal": JSON.stringify(keyedObject),
})) {
  test(`long keys of one length are limited in ${name}`, (t) => {
    const scope = { keys, json: JSON.stringify(keyedObject), yaml: keys.map((key) => `? ${key}\n: 1\n`).join("") };
    t.is(evaluate(`length(${source})`, scope, withLimit(5)), 5);
    t.throws(() => evaluate(`length(${source})`, scope, withLimit(4)), longKeysError);
  });
}

test("long names of one length are limited in source files", (t) => {
  for (const files of [
    { "main.tf": `locals {\n${keys.map((key) => `${key} = 1\n`).join("")}}\n` },
    { "main.tf.json": JSON.stringify({ locals: keyedObject }) },
  ]) {
    t.deepEqual(evaluateModule(files, {}, {}, withLimit(5)).locals, keyedObject);
    t.throws(() => evaluateModule(files, {}, {}, withLimit(4)), longKeysError);
  }
});

test("repeated keys, keys of different lengths and long values are not limited", (t) => {
  const evaluateLength = (source) => evaluate(`length(${source})`, { keys }, withLimit(1));
  t.is(evaluateLength("{for key in keys : keys[0] => key...}"), 1);
  t.is(evaluateLength('{for index, key in keys : "${key}${substr("abcde", 0, index)}" => 1}'), 5);
  t.is(evaluateLength("{for index, key in keys : index => key}"), 5);
});

test("4,000 keys of 17,000 characters exceed the default limit", (t) => {
  const source = '{for index in indexes : format("%s%04d", prefix, index) => index}';
  const scope = { prefix: "k".repeat(16_996), indexes: Array.from({ length: 4000 }, (_, index) => index) };
  t.throws(() => evaluate(source, scope), { message: /"longKeys" limit of 100/ });
});
