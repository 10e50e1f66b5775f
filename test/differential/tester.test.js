// Tests the parts of the differential tester that need no Terraform binary.
import test from "ava";
import { parse } from "hcl2js";
import { findMismatch, mayBeMasked } from "./compare.js";
import { generateExpression } from "./expressions.js";
import { Random } from "./random.js";
import { shrink } from "./shrink.js";
import { renderCase } from "./tree.js";
import { listBuiltInFunctions } from "../../dist/compiler/builtins/all-groups.js";

test("a wrong value, digit, type, mark, unknown or error is a mismatch", (t) => {
  const expectedAnswer = { type: "number", value: 0.3, json: "0.3" };
  const testCase = { expr: "0.1 + 0.2", vars: {} };
  t.is(findMismatch(testCase, expectedAnswer), undefined);
  const changes = [
    { value: 0.4 },
    { json: "0.30" },
    { type: "string" },
    { value: { $sensitive: 0.3 } },
    { value: { $unknown: true } },
    { error: "Invalid operand", phase: "plan" },
  ];
  for (const change of changes) t.regex(findMismatch(testCase, { ...expectedAnswer, ...change }), /Terraform:/);
});

test("an error must have one of Terraform's summaries, unless that error may mask it", (t) => {
  const testCase = { expr: "[][0]", vars: {} };
  const compare = (answer, options) => findMismatch(testCase, { phase: "plan", ...answer }, options);
  t.is(compare({ error: "Invalid index" }), undefined);
  t.is(compare({ error: "Invalid operand", otherErrors: ["Invalid index"] }), undefined);
  t.regex(compare({ error: "Invalid operand" }, { acceptsError: mayBeMasked }), /"Invalid operand" in plan/);
  t.truthy(compare({ error: "Inconsistent conditional result types" }));
  t.is(compare({ error: "Inconsistent conditional result types" }, { acceptsError: mayBeMasked }), undefined);
});

const random = new Random(1);
const trees = Array.from({ length: 5000 }, () => generateExpression(random));

test("the generator writes valid syntax, and calls every pure function", (t) => {
  const texts = trees.map((tree) => renderCase(tree).expr);
  for (const text of texts.slice(0, 1000)) t.notThrows(() => parse(`x = ${text}\n`));
  const called = new Set(texts.flatMap((text) => text.match(/\w+(?=\()/g)));
  const pure = [...listBuiltInFunctions()].filter(([, { signature }]) => !signature.impure).map(([name]) => name);
  // docs/conformance.md gives the reasons.
  const excludedNames = /^(file.*|templatefile|abspath|pathexpand|base64gzip|rsadecrypt|type)$/;
  t.deepEqual(
    pure.filter((name) => !called.has(name) && !excludedNames.test(name)),
    [],
  );
});

test("shrinking keeps the failing call and drops the rest", (t) => {
  const isFailing = (tree) => renderCase(tree).expr.includes("upper(");
  const tree = trees.find((candidate) => isFailing(candidate) && renderCase(candidate).expr.length > 200);
  const createChecks = (candidates) =>
    candidates.map((smaller) => () => (isFailing(smaller) ? { tree: smaller } : undefined));
  t.regex(renderCase(shrink([{ tree }], createChecks)[0].tree).expr, /^upper\(.{1,2}\)$/);
});
