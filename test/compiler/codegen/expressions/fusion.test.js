import test from "ava";
import { compileExpression } from "hcl2js";
import { evaluateCompiled, evaluateInterpreted } from "../../../support/tiers.js";

const scope = {
  names: ["a", "b", "a"],
  pools: { z: { size: 2, tags: ["x"] }, a: { size: 1, tags: [] } },
  mixed: ["a", [], "b"],
  nothing: null,
  text: "a",
  large: 1025,
  empty: [],
};

for (const expression of [
  "[for pool in values(text) : pool]",
  "[for key in keys(nothing) : key]",
  "[for key in keys(names) : key]",
  "[for name in concat(names, text) : name]",
  "[for name in concat(names, nothing) : name]",
  "[for index in range(large) : index]",
  "compact(concat(names, mixed))",
  "anytrue([for name in names : name])",
  "max([for name in empty : name]...)",
  "max(1, names[*]...)",
  "sum(empty[*].size)",
  "merge([for name in names : name]...)",
  "merge([for pool in pools : {for name in names : name => pool}]...)",
  "zipmap(keys(names), [for name in names : name])",
]) {
  test(`${expression} fails with the same summary and location as on the evaluator`, (t) => {
    const [actual, expected] = [evaluateCompiled, evaluateInterpreted].map((evaluate) =>
      t.throws(() => evaluate(expression, scope)),
    );
    t.deepEqual(actual.message.split("\n").slice(0, -1), expected.message.split("\n").slice(0, -1));
  });
}

test("a conversion error has the index of the element in the whole sequence", (t) => {
  t.throws(() => evaluateCompiled("compact(concat(names, mixed))", scope), { message: /element 4 must be a string/ });
});

test("a later argument of merge replaces a key, and only an earlier null admits an empty tuple", (t) => {
  t.deepEqual(evaluateCompiled('merge([for pool in pools : {for name in ["k"] : name => pool.size}]...)', scope), {
    k: 2,
  });
  t.deepEqual(evaluateCompiled("merge([for item in items : item]...)", { items: [null, []] }), {});
  t.throws(() => evaluateCompiled("merge([for item in items : item]...)", { items: [[], null] }));
});

for (const expression of [
  "sum([for a in items : length([for b in items : a])])",
  "length(flatten([for a in items : [for b in range(length(items)) : b]]))",
  "length(flatten([for a in items : items]))",
  "max(flatten([for a in items : concat(items, [a])])...)",
]) {
  test(`${expression} consumes the budget in proportion to its iterations`, (t) => {
    const options = { limits: { work: 100_000, workPerCharacter: 0 } };
    const evaluateWithCount = (length) => evaluateCompiled(expression, { items: Array(length).fill(1) }, options);
    t.notThrows(() => evaluateWithCount(100));
    t.throws(() => evaluateWithCount(400), { code: "limit-exceeded" });
  });
}

test("a fused loop is charged for the body of its consumer", (t) => {
  const expression = `[for item in [for item in items : item] : [${Array(40).fill("item")}]]`;
  const options = { limits: { work: 10_000, workPerCharacter: 0 } };
  t.throws(() => evaluateCompiled(expression, { items: Array(1000).fill(1) }, options), { code: "limit-exceeded" });
});

test("a chain allocates only its result", (t) => {
  const { code } = compileExpression('[for id in compact(concat(values(a)[*].id, b[*].id)) : "id-${id}"]');
  t.is(code.match(/= \[\];|new Array|preallocateArray\(/g).length, 1);
});

test("a large loop body is emitted once", (t) => {
  const { code } = compileExpression('[for item in concat(a, b) : [for port in item.ports : "marker${port}"]]');
  t.is(code.match(/"marker"|`marker/g).length, 1);
});
