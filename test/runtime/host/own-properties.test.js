import { isDeepStrictEqual } from "node:util";
import { runInNewContext } from "node:vm";
import test from "ava";
import { evaluate, evaluateModule } from "hcl2js";
import { evaluateCompiled, evaluateInterpreted } from "../../support/tiers.js";

/** Evaluates `source` with the root `x`. Returns the result or the error's summary, or both if the tiers disagree. */
function tryEvaluate(source, x, type) {
  const [compiled, interpreted] = [evaluateCompiled, evaluateInterpreted].map((evaluateInTier) => {
    try {
      return evaluateInTier(source, { x, key: "b", one: 1 }, type && { types: { x: type } });
    } catch (error) {
      return error.summary ?? error;
    }
  });
  return isDeepStrictEqual(compiled, interpreted) ? compiled : { compiled, interpreted };
}

/** Returns the result of `run` with `properties` on `prototype`. */
function runPolluted(prototype, properties, run) {
  Object.assign(prototype, properties);
  try {
    return run();
  } finally {
    for (const key of Object.keys(properties)) delete prototype[key];
    Array.prototype.length = 0;
  }
}

const INPUT_ERROR = "Invalid value for input variable";

// The expected results for `x = { a: 1 }`.
const READS = {
  "try(x.b, 0)": 0,
  'try(x["b"], 0)': 0,
  "try(x[key], 0)": 0,
  'lookup(x, "b", 0)': 0,
  "lookup(x, key, 0)": 0,
  "nonsensitive(lookup(sensitive(x), key, 0))": 0,
  "[for i in range(one) : try(x.b, 0)]": [0],
  '[for i in range(one) : lookup(x, "b", 0)]': [0],
  "[for item in [x] : try(item.b, 0)]": [0],
  "try(tomap(x).b, 0)": 0,
  "try(merge(x, x).b, 0)": 0,
  "try({ for k, v in x : k => v }.b, 0)": 0,
  "try(jsondecode(jsonencode(x)).b, 0)": 0,
  'contains(keys(x), "b")': false,
  "keys(x)": ["a"],
  "values(x)": [1],
  "length(x)": 1,
  "[for k, v in x : k]": ["a"],
  "{ for k, v in x : key => v... }": { b: [1] },
  "{ b = one } == x": false,
  "x == { b = one }": false,
  "jsonencode(x)": '{"a":1}',
  "{ n = one / 3 * 3, a = x.a }": { n: 1, a: 1 },
};

const readAll = (x, type) =>
  Object.fromEntries(Object.keys(READS).map((source) => [source, tryEvaluate(source, x, type)]));

const HIDDEN_PROPERTIES = {
  inherited: Object.assign(Object.create({ b: 1 }), { a: 1 }),
  "inherited from an object with no prototype": Object.assign(Object.create({ __proto__: null, b: 1 }), { a: 1 }),
  "inherited in another realm": runInNewContext("Object.prototype.b = 1; ({ a: 1 })"),
  "non-enumerable": Object.defineProperty({ a: 1 }, "b", { value: 1 }),
};

for (const type of [undefined, "map(number)", "map(any)", "object({ a = number })"]) {
  test(`a polluted Object.prototype is not data (${type ?? "untyped"})`, (t) => {
    for (const b of [1, [2], { c: 3 }])
      t.deepEqual(
        runPolluted(Object.prototype, { b }, () => readAll({ a: 1 }, type)),
        READS,
      );
  });

  test(`only own enumerable properties are data (${type ?? "untyped"})`, (t) => {
    for (const [title, x] of Object.entries(HIDDEN_PROPERTIES)) t.deepEqual(readAll(x, type), READS, title);
  });
}

test("a declared attribute is an own property, in an access and in a conversion alike", (t) => {
  const read = (x, type) =>
    tryEvaluate("[x.b, values(x), [for item in [x] : item.b]]", x, `object({ b = optional(${type}, 0) })`);
  for (const type of ["number", "any"]) {
    t.deepEqual(
      runPolluted(Object.prototype, { b: 1 }, () => read({}, type)),
      [0, [0], [0]],
    );
    for (const [title, x] of Object.entries(HIDDEN_PROPERTIES)) {
      const b = title === "non-enumerable" && type === "number" ? 1 : 0;
      t.deepEqual(read(x, type), [b, [b], [b]], title);
    }
  }
});

test("pollution after the code is optimized is not data", (t) => {
  const read = () =>
    tryEvaluate("[for user in x : user.b]", Array(200).fill({}), "list(object({ b = optional(bool, false) }))");
  for (let index = 0; index < 2000; index++) read();
  t.false(runPolluted(Object.prototype, { b: true }, read).includes(true));
});

test("root names and module variables are not inherited", (t) => {
  const files = { "main.tf": 'variable "b" { default = 0 }\noutput "b" { value = var.b }' };
  const results = runPolluted(Object.prototype, { b: 1 }, () => [tryEvaluate("b"), evaluateModule(files, {}).outputs]);
  t.deepEqual(results, ["Unknown variable", { b: 0 }]);
});

test("a polluted prototype does not drop marks or change conversions", (t) => {
  const sources = [
    "issensitive(jsonencode({ a = sensitive(x) }))",
    "toset(flatten([x, [1]]))",
    "sensitive(x)",
    "{ for k in x : k => 1 }",
  ];
  const run = () => sources.map((source) => tryEvaluate(source, ["__proto__"]));
  const expected = [true, ["1", "__proto__"], evaluate(`sensitive(["__proto__"])`), { ["__proto__"]: 1 }];
  t.deepEqual(run(), expected);
  for (const key of ["marks", "schema", "get", "value"])
    t.deepEqual(runPolluted(Object.prototype, { [key]: true }, run), expected, key);
});

test("keys are found in an object too large to scan", (t) => {
  const x = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`k${index}`, index]));
  Object.defineProperty(x, "b", { value: 1 });
  t.deepEqual(tryEvaluate("[for item in [x, x] : [item.k99, try(item.b, 0)]]", x), [
    [99, 0],
    [99, 0],
  ]);
});

test("a hole is an input error, even where a prototype has its index", (t) => {
  const sources = [
    ...["try(x[1], 0)", "try(x[one], 0)", 'try(x["1"], 0)', "can(x[1])", "try(x[1].a, 0)", "x", "x[*]", "flatten(x)"],
    ...[
      "[for v in x : v]",
      "element(x, 1)",
      "slice(x, 0, 2)",
      "contains(x, 2)",
      "index(x, 2)",
      "sum(x)",
      "concat(x, x)",
    ],
  ];
  const holey = Object.assign([1], { 2: 3 });
  for (const type of [undefined, "list(number)", "list(any)", "tuple([number, number, number])"]) {
    for (const source of sources.filter((each) => !type || !each.includes(".a"))) {
      const results = [holey, [1, undefined, 3], new Set(holey)].map((x) => tryEvaluate(source, x, type));
      for (const prototype of [Array.prototype, type ? Array.prototype : Object.prototype])
        results.push(runPolluted(prototype, { 1: 2 }, () => tryEvaluate(source, holey, type)));
      t.deepEqual(results, Array(5).fill(INPUT_ERROR), `${source}, ${type}`);
    }
  }
});

test("an index out of bounds is a catchable failure", (t) => {
  for (const type of [undefined, "list(number)"]) {
    for (const access of ["x[9]", "x[one + 8]", 'x["9"]', "x[-1]", "x[0.5]", "concat(x, x)[9]"]) {
      t.is(
        runPolluted(Array.prototype, { 9: 2 }, () => tryEvaluate(`try(${access}, 0)`, [1], type)),
        0,
        access,
      );
    }
  }
});

test("of several normal forms of a key, NFC takes precedence, and otherwise the last", (t) => {
  const [nfc, nfd, angstrom] = ["\u00c5", "A\u030a", "\u212b"];
  const inputs = [
    { [nfc]: 1, [nfd]: 2 },
    { [nfd]: 2, [nfc]: 1 },
    { [nfd]: 2, [angstrom]: 1 },
    { [nfd]: 1, [nfc]: undefined, [angstrom]: undefined },
    Object.defineProperty({ [nfd]: 1 }, nfc, { value: 2 }),
    new Map([
      [nfc, 1],
      [nfd, 2],
    ]),
  ];
  const expected = {
    [`x["${nfc}"]`]: 1,
    [`lookup(x, "${nfd}", 0)`]: 1,
    x: { [nfc]: 1 },
    "values(x)": [1],
    "length(x)": 1,
    "[for k, v in x : [k, v]]": [[nfc, 1]],
    "{ for k, v in x : k => v }": { [nfc]: 1 },
    "{ for k, v in x : v => k... }": { 1: [nfc] },
    "{ for v in x : v => 0 }": { 1: 0 },
    "try({ for v in x : v => 0 }, null)": { 1: 0 },
    "length([for v in x : v])": 1,
    "sum([for v in x : v])": 1,
    "alltrue([for v in x : v == 1])": true,
  };
  for (const type of [undefined, "map(number)", "map(any)"]) {
    for (const [index, x] of inputs.entries()) {
      for (const source in expected)
        t.deepEqual(tryEvaluate(source, x, type), expected[source], `${source}, ${type}, ${index}`);
    }
  }
});
