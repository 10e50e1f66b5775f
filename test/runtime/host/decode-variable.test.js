import test from "ava";
import { evaluateModule, VariablesError } from "hcl2js";
import { evaluateCompiledModule } from "../../support/module-modes.js";

for (const [mode, evaluate] of Object.entries({ interpreted: evaluateModule, compiled: evaluateCompiledModule })) {
  const getProblems = (t, type, x, extra = "") =>
    t.throws(() => evaluate({ "main.tf": `variable "x" {\ntype = ${type}\n${extra}\n}` }, { x }), {
      instanceOf: VariablesError,
    }).problems;
  const getPaths = (...args) => getProblems(...args).map(({ path }) => path);

  test(`${mode}: reports every invalid field with its path`, (t) => {
    const type = "map(object({ image = string, ports = optional(set(number), [80]), pair = optional(tuple([bool])) }))";
    const problems = getProblems(t, type, {
      "a.b": { ports: [1, "x", 2, []], undeclared: () => {} },
      valid: { image: 5, ports: null },
      c: new Map(Object.entries({ image: "c", pair: [] })),
    });
    t.deepEqual(
      problems.map(({ path }) => path),
      [
        ["a.b", "image"],
        ["a.b", "ports", 1],
        ["a.b", "ports", 3],
        ["c", "pair"],
      ],
    );
    t.is(problems[3].message, "At .c.pair, an array of length 1 is required; received length 0.");
  });

  test(`${mode}: reports the fields of a type with any`, (t) => {
    t.deepEqual(getPaths(t, "object({ a = number, b = any })", { a: "x", b: [1, NaN] }), [["a"], ["b", 1]]);
    t.deepEqual(getPaths(t, "list(any)", [1, []]), [[]]);
  });

  test(`${mode}: a sensitive variable has one problem and no path`, (t) => {
    const problems = getProblems(t, "map(number)", { hunter1: "hunter2", hunter3: "x" }, "sensitive = true");
    t.is(problems.length, 1);
    t.notRegex(JSON.stringify(problems), /hunter/);
  });

  test(`${mode}: reports at most 1,000 fields of a variable`, (t) => {
    t.is(getProblems(t, "list(number)", Array(5000).fill("x")).length, 1000);
  });
}
