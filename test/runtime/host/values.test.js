import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import test from "ava";
import { evaluateModule, HclError, isSensitive, isUnknown } from "hcl2js";
import { evaluateInBothTiers as evaluate } from "../../support/tiers.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const evaluateWithInput = (source, x, type) => evaluate(source, { x }, type && { types: { x: type } });
const assertHclError = (t, ...args) =>
  t.throws(() => evaluateWithInput(...args), { instanceOf: HclError }, args.join(" "));
const unknown = evaluateModule({ "main.tf": 'resource "a_b" "c" {}\noutput "id" { value = a_b.c.id }' }).outputs.id;
const [DECOMPOSED, COMPOSED] = ["e\u0301", "\u00e9"];

/** Each case is an expression, its input, the expected result, and a type constraint that does not change the result. */
const ROUND_TRIPS = [
  ["x + 1", 5n, 6, "number"],
  ["x", 2n ** 53n - 1n, 2 ** 53 - 1, "number"],
  ["x + 1", 2n ** 64n, 2n ** 64n + 1n, "number"],
  ["x", 1e21, 10n ** 21n, "number"],
  ["x + 0.2", 0.1, 0.3, "number"],
  ["x / 3", 1, 1 / 3, "number"],
  ["x", -Infinity, -Infinity, "number"],
  ["x", null, null, "string"],
  ["x", new Set(["b", "a"]), ["b", "a"], "list(string)"],
  ["toset(x)", ["b", "a", "b"], ["a", "b"], "list(string)"],
  ["x", new Map([["a", 1n]]), { a: 1 }, "map(number)"],
  ["[x.a, length(x)]", new Map([["a", 1]]), [1, 1], "map(number)"],
  ["x", Object.assign(Object.create(null), { a: 1 }), { a: 1 }, "map(number)"],
  ["x", runInNewContext("({ a: [1] })"), { a: [1] }, "map(list(number))"],
  ["x", { a: undefined, b: 1 }, { b: 1 }, "map(number)"],
  ["[length(x), keys(x), [for k, v in x : k]]", { a: undefined, b: 1 }, [1, ["b"], ["b"]], "map(number)"],
  ['[try(x.a, 0), lookup(x, "a", 0), merge({ a = 0 }, x)]', { a: undefined }, [0, 0, { a: 0 }], "map(number)"],
  ["x", { [DECOMPOSED]: DECOMPOSED }, { [COMPOSED]: COMPOSED }, "map(string)"],
  [`[x["${COMPOSED}"], lookup(x, "${COMPOSED}", 0)]`, { [DECOMPOSED]: 1 }, [1, 1], "map(number)"],
  ["[for k, v in x : k]", { [DECOMPOSED]: 1, [COMPOSED]: 1 }, [COMPOSED], "map(number)"],
  ["{ for k, v in x : v => k... }", { [DECOMPOSED]: 1 }, { 1: [COMPOSED] }, "map(number)"],
  [`[x == "${COMPOSED}", contains(["${COMPOSED}"], x), length(x)]`, DECOMPOSED, [true, true, 1], "string"],
];

for (const [source, input, result, type] of ROUND_TRIPS) {
  test(`${source} of ${inspect(input)}`, async (t) => {
    t.deepEqual(evaluateWithInput(source, input), result);
    t.deepEqual((await app.compile(source, { types: { x: type } }))({ x: input }), result);
  });
}

test("typed data is converted as a variable is", (t) => {
  t.deepEqual(evaluateWithInput("x", new Set([10, "9", 9]), "set(number)"), [9, 10]);
  const type = "object({ a = string, b = optional(number, 1), c = optional(bool) })";
  t.deepEqual(evaluateWithInput("x", { a: 5, b: undefined, extra: new Date() }, type), { a: "5", b: 1, c: null });
});

test("__proto__ is an ordinary key", (t) => {
  const input = JSON.parse('{ "__proto__": { "a": 1 } }');
  const sources = [
    "x",
    "merge(x, {})",
    "{ for k, v in x : k => v }",
    "{ __proto__ = x.__proto__ }",
    "jsondecode(jsonencode(x))",
  ];
  for (const type of [undefined, "map(map(number))"]) {
    for (const source of sources) {
      const result = evaluateWithInput(source, input, type);
      t.deepEqual(Object.entries(result), [["__proto__", { a: 1 }]], source);
      t.is(Object.getPrototypeOf(result), Object.prototype);
    }
  }
});

test("frozen input works, and mutating a result does not affect later calls", async (t) => {
  const x = Object.freeze({ names: Object.freeze(["b", "a"]) });
  const generated = await app.compile('[sort(x.names), merge(x, { a = 1 }), { fixed = ["c"] }]');
  generated({ x })[2].fixed.push("d");
  t.deepEqual(generated({ x }), [["a", "b"], { names: ["b", "a"], a: 1 }, { fixed: ["c"] }]);
});

test("unknown and sensitive results are recognizable and hide their contents", (t) => {
  const secret = evaluateWithInput("sensitive(x)", "hunter2");
  t.deepEqual(
    [isUnknown(unknown), isSensitive(secret), isUnknown(secret), isSensitive(null)],
    [true, true, false, false],
  );
  t.is(secret.reveal(), "hunter2");
  t.notRegex(`${secret} ${JSON.stringify(secret)} ${inspect(secret, { showHidden: true })}`, /hunter2/);
});

const INVALID_INPUTS = [
  [NaN, /NaN/],
  [() => {}, /a function/],
  [Symbol("s"), /a symbol/],
  [new Date(0), /an instance of Date/],
  [new (class Point {})(), /an instance of Point/],
  ["a\ud800", /lone surrogate/],
  [unknown, /is not valid input; pass the actual value/],
  [evaluate('sensitive("a")'), /is not valid input; .*reveal\(\)/],
];

const CONTAINERS = [
  {
    wrap: (value) => value,
    path: "x",
    type: "string",
    sources: ["x", "length(x)", "upper(x)", "x == 1", '"a${x}"', "x + 1", 'contains(["é"], x)', "try(x, 1)", "can(x)"],
  },
  {
    wrap: (value) => ({ k: value }),
    path: "x.k",
    type: "map(string)",
    sources: ["x.k", 'lookup(x, "k", "d")', 'merge(x, { a = "b" })', "values(x)", "x == x", 'try(x.k, "d")'],
  },
  {
    wrap: (value) => ["a", value],
    path: "x[1]",
    type: "list(string)",
    sources: ['contains(x, "é")', "element(x, 1)", "concat(x, x)", "flatten([x])", "x[*]", "[for v in x : upper(v)]"],
  },
];

for (const { wrap, path, type, sources } of CONTAINERS) {
  for (const source of sources) {
    test(`invalid input is rejected with its path: ${source}`, (t) => {
      for (const [value, cause] of INVALID_INPUTS) {
        for (const declared of [undefined, type]) {
          const { detail } = t.throws(() => evaluateWithInput(source, wrap(value), declared), { instanceOf: HclError });
          t.true(detail.startsWith(`At ${path}, `), detail);
          t.regex(detail, cause);
        }
      }
    });
  }
}

test("a search for an ASCII string rejects invalid input, except for lone surrogates", (t) => {
  for (const [value, cause] of INVALID_INPUTS) {
    const search = () => evaluateWithInput('contains(x, "z")', ["a", value], "list(string)");
    if (typeof value === "string") t.false(search());
    else t.regex(t.throws(search, { instanceOf: HclError }).detail, cause);
  }
});

test("a map of strings counts as one level of dataDepth", (t) => {
  const read = (dataDepth) => evaluate("x", { x: { a: "b" } }, { types: { x: "map(string)" }, limits: { dataDepth } });
  t.deepEqual(read(1), { a: "b" });
  t.throws(() => read(0), { instanceOf: HclError, message: /"dataDepth" limit/ });
});

test("a cycle is rejected only if it is traversed", (t) => {
  const parent = { children: [] };
  parent.children.push({ parent });
  for (const source of ["x", "x == x", "jsonencode(x)", "merge(x, {})", "flatten([x])", "try(x, 1)"]) {
    t.regex(assertHclError(t, source, parent).detail, /"dataDepth" limit/);
  }
  t.is(evaluateWithInput("length(x.children[0].parent.children)", parent), 1);
});

test("holes and non-string keys are rejected", (t) => {
  t.regex(assertHclError(t, "x", [1, undefined]).detail, /At x\[1\], .*received undefined/);
  t.regex(assertHclError(t, "x", new Map([[1, 2]])).detail, /At x, a string key/);
  t.regex(assertHclError(t, "x", { "\ud800": 1 }).detail, /lone surrogate/);
});

test("try and can do not catch input type errors", (t) => {
  const type = "map(object({ port = number }))";
  for (const source of ["try(x.a.port, 0)", "can(x.a.port)", "try([for v in x : v.port], [])"]) {
    t.regex(assertHclError(t, source, { a: { port: "http" } }, type).detail, /At x\.a\.port, a number is required/);
    t.regex(assertHclError(t, source, { a: {} }, type).detail, /At x\.a\.port, .*received undefined/);
  }
  t.is(evaluateWithInput("try(x.b.port, 0)", { a: { port: 1 } }, type), 0);
});

test("an expression validates only the input that it reads", (t) => {
  const users = {
    ps: { role: "admin", joined: new Date(0) },
    get other() {
      throw new Error("The getter was invoked.");
    },
  };
  for (const type of [undefined, "map(object({ role = string, joined = string }))"]) {
    t.is(evaluateWithInput('x["ps"].role', users, type), "admin");
    t.deepEqual(evaluateWithInput("x[*].role", [users.ps], type?.replace("map", "list")), ["admin"]);
  }
});

test("globals and prototypes are inaccessible", (t) => {
  for (const name of [
    "globalThis",
    "process",
    "Object",
    "constructor",
    "toString",
    "__proto__",
    "arguments",
    "scope",
  ]) {
    t.is(assertHclError(t, name, 1).summary, "Unknown variable");
    t.is(assertHclError(t, `${name}(1)`, 1).summary, "Call to unknown function");
  }
  const targets = [[{}], [{}, "map(any)"], [{}, "map(string)"], [[]], [[], "list(string)"], ["text"], [new Map()]];
  for (const key of ["constructor", "__proto__", "toString", "length", "size"]) {
    for (const [x, type] of targets) {
      const options = type && { types: { x: type } };
      const source = `[can(x.${key}), can(x["${key}"]), can(x[key]), can(lookup(x, key)), can({ a = x }[key])]`;
      t.deepEqual(
        evaluate(source, { x, key }, options),
        [false, false, false, false, false],
        `${key} of ${inspect(x)}`,
      );
    }
  }
});
