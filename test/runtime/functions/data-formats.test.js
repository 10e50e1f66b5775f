// The JSON, YAML and CSV functions: round trips, malformed input, unknown values and limits.
import test from "ava";
import { build } from "esbuild";
import {
  array,
  assert,
  constantFrom,
  dictionary,
  integer,
  letrec,
  nat,
  oneof,
  property as forAll,
  string,
  tuple,
} from "fast-check";
import { fileURLToPath } from "node:url";
import { HclError } from "../../../dist/runtime/support/error.js";
import { EvaluationFailure } from "../../../dist/runtime/errors/failure.js";
import { csvdecode } from "../../../dist/runtime/functions/encoding/csv.js";
import { invokeFunction } from "../../../dist/runtime/functions/core/invoke.js";
import { jsondecode, jsonencode } from "../../../dist/runtime/functions/json/index.js";
import { yamldecode, yamlencode } from "../../../dist/runtime/functions/yaml/index.js";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";
import { defaultLimits } from "../../../dist/runtime/support/limit-options.js";
import { anyType, boolType, listOf, numberType, stringType } from "../../../dist/runtime/values/types.js";
import { DYNAMIC } from "../../../dist/runtime/values/values.js";
import { Unknown } from "../../../dist/runtime/values/model.js";

const SEED = 20;

function callFunction(callee, argument, limits) {
  resetEvaluationState({ ...defaultLimits, ...limits });
  return callee(argument);
}

const SAMPLES = new Map([
  [jsondecode, ['{"a": [1.50, -2e3, null, true], "__proto__": {"b": "x\\n\\u00e9"}, "a": [0, 1, null, false]}']],
  [csvdecode, ['a,b,__proto__\r\n1,"x ""y""\nz",\n\n2,3,4']],
  [
    yamldecode,
    [
      "%TAG !t! tag:yaml.org,2002:\n---\na: &x {p: 1, 'q': [b, c: d]}\nb:\n  <<: *x\n  ? k\n  : !t!str 1 # note\n...\n",
      '- |+\n  x\n\n- >2-\n    y\n  z\n- - "a\\x41\\\n  b"\n  - 2001-02-03T04:05:06Z\n  - plain\n    more\n- 0x1F',
    ],
  ],
]);
const FRAGMENTS = [
  ..."[]{},:?-'\"\\#&*!|>%~ \t\n\r\0\u2028\ufeff\u0301😀",
  "\\ud800",
  "e99999",
  "- ",
  ": ",
  "---",
  "*x",
];

function isNormalizedString(text) {
  return text.isWellFormed() && text === text.normalize();
}

function isWellFormedValue(value) {
  if (typeof value === "string") return isNormalizedString(value);
  if (typeof value !== "object" || value === null) return value !== undefined && !Number.isNaN(value);
  return Object.entries(value).every(([key, child]) => isNormalizedString(key) && isWellFormedValue(child));
}

for (const [decode, samples] of SAMPLES) {
  test(`${decode.signature.name} returns a value, a failure or a limit's error for malformed input`, async (t) => {
    const edit = tuple(nat(), nat(3), constantFrom("", ...FRAGMENTS));
    const outcomes = new Set();
    const property = forAll(constantFrom(...samples), array(edit, { maxLength: 4 }), (sample, edits) => {
      const characters = [...sample];
      for (const [index, count, fragment] of edits) characters.splice(index % (characters.length + 1), count, fragment);
      try {
        const result = callFunction(decode, characters.join("").normalize());
        outcomes.add(result instanceof EvaluationFailure ? "failure" : "value");
        return result instanceof EvaluationFailure ? result.detail !== "" : isWellFormedValue(result);
      } catch (error) {
        if (error instanceof HclError && error.summary === "Limit exceeded") return true;
        throw error;
      }
    });
    await assert(property, { seed: SEED, numRuns: 4000 });
    t.is(outcomes.size, 2);
  });
}

test("JSON and YAML round-trip", async (t) => {
  const text = string({ unit: constantFrom(..."ab \n\t\"'\\:#<é😀\x85\u2028", "word ".repeat(9)) });
  const { value } = letrec((tie) => ({
    value: oneof(
      { maxDepth: 3 },
      oneof(text, integer(), constantFrom(null, true, 0.25, -1e-9, 10n ** 30n)),
      array(tie("value")),
      array(oneof(nat(), constantFrom("a", 1e-9)), { minLength: 17 }),
      // YAML reads the key "<<" as a merge even in quotes.
      dictionary(
        text.filter((key) => key !== "<<"),
        tie("value"),
        { noNullPrototype: true },
      ),
    ),
  }));
  const property = forAll(value, (input) => {
    t.deepEqual(callFunction(jsondecode, callFunction(jsonencode, input)), input);
    t.deepEqual(callFunction(yamldecode, callFunction(yamlencode, input)), input);
  });
  await assert(property, { seed: SEED, numRuns: 200 });
});

test("long JSON is encoded completely and in order", (t) => {
  const rows = Array.from({ length: 3000 }, (_, id) => ({ id, names: [`n${id}`, null], open: id % 2 === 0 }));
  t.is(callFunction(jsonencode, { a: rows, b: [rows, rows] }), JSON.stringify({ a: rows, b: [rows, rows] }));
});

test("a failure reports the line number", (t) => {
  t.regex(callFunction(yamldecode, "a: 1\r\nb:\r\n\tc: 2").detail, /line 3, a tab/);
  t.regex(callFunction(yamldecode, "a: 1\n\nb: *x").detail, /line 3, .*"x"/);
  t.regex(callFunction(csvdecode, 'a,b\n"1\n",2\n3').detail, /line 4, .*fewer/);
});

test("an unknown value yields a refined unknown result", (t) => {
  const createUnknownString = (prefix) => new Unknown(stringType, { notNull: true, prefix });
  resetEvaluationState();
  t.deepEqual(invokeFunction(jsonencode, [[Infinity, DYNAMIC]]), createUnknownString("["));
  t.deepEqual(invokeFunction(jsonencode, [createUnknownString("a")]), createUnknownString('"'));
  t.deepEqual(
    invokeFunction(jsonencode, [new Unknown(listOf(stringType))]),
    new Unknown(stringType, { notNull: true }),
  );
  t.deepEqual(invokeFunction(yamlencode, [DYNAMIC]), new Unknown(stringType));
  t.deepEqual(
    [' "', "t", "-", "{"].map((prefix) => invokeFunction(jsondecode, [createUnknownString(prefix)]).type),
    [stringType, boolType, numberType, anyType],
  );
  t.is(invokeFunction(jsondecode, [createUnknownString("x")]).errorKind.summary, "Invalid function argument");
});

const generateLines = (count, line) => Array.from({ length: count }, (_, index) => line(index, index + 1)).join("\n");
const createBinaryTree = (times) => (times === 0 ? "a" : Array(2).fill(createBinaryTree(times - 1)));

for (const [title, callee, argument, limit] of [
  ["nested brackets", jsondecode, "[".repeat(100_000), "dataDepth"],
  ["nested brackets", yamldecode, "[".repeat(100_000), "dataDepth"],
  ["nested blocks", yamldecode, "- ".repeat(100_000), "dataDepth"],
  [
    "aliases that nest",
    yamldecode,
    `- &0 x\n${generateLines(600, (index, next) => `- &${next} [*${index}]`)}`,
    "dataDepth",
  ],
  [
    "aliases that double",
    yamldecode,
    `- &0 x\n${generateLines(40, (index, next) => `- &${next} [*${index}, *${index}]`)}`,
    "work",
  ],
  ["a huge number", jsondecode, "1e999999999", "numberDigits"],
  ["a huge number", yamldecode, "1e999999999", "numberDigits"],
  ["exponentially many elements", jsonencode, createBinaryTree(40), "work"],
  ["exponentially many elements", yamlencode, createBinaryTree(40), "work"],
  ["too many rows", csvdecode, "a\n".repeat(500_000), "work"],
]) {
  test(`${callee.signature.name} stops at a limit for ${title}`, (t) => {
    const error = t.throws(() => callFunction(callee, argument, { work: 1_000_000 }), { instanceOf: HclError });
    t.true(error.detail.includes(`"${limit}"`), error.detail);
  });
}

test("data as deep as the limit is read and written", (t) => {
  const text = "[".repeat(defaultLimits.dataDepth) + "]".repeat(defaultLimits.dataDepth);
  t.is(
    callFunction(jsonencode, callFunction(yamldecode, callFunction(yamlencode, callFunction(jsondecode, text)))),
    text,
  );
});

test("a bundle contains the YAML parser only if it decodes YAML", async (t) => {
  const containsParser = async (name) => {
    const contents = `export { ${name} } from "../../../dist/modules/runtime/functions/yaml/index.js";`;
    const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
    const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
    return outputFiles[0].text.includes("block-seq");
  };
  t.true(await containsParser("yamldecode"));
  t.false(await containsParser("yamlencode"));
});
