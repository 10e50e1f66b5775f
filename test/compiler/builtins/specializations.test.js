import test from "ava";
import { array, assert, constantFrom, option, property, record, string } from "fast-check";
import { evaluateCompiled } from "../../support/tiers.js";

const runOptions = { seed: 20240607, numRuns: 150 };

function tryEvaluate(expression, scope, types) {
  try {
    return evaluateCompiled(`[${expression}, type(${expression})]`, scope, { types });
  } catch (error) {
    return error.summary ?? error;
  }
}

const stringValue = constantFrom("", "a", "b", "ab", "e", "\u0301", "～", "😀", null);
const stringList = option(array(stringValue, { maxLength: 40 }), { freq: 20 });

for (const call of [
  "toset(a)",
  "tolist(a)",
  "distinct(a)",
  "setunion(a, b)",
  "setintersection(a, b)",
  "setsubtract(a, b)",
  "coalesce(x, y)",
  "coalesce(a...)",
  'format("e%s-%s", x, y)',
  "[for item in range(12) : contains(a, x)]",
]) {
  test(`${call} on strings agrees with the genericCall function`, async (t) => {
    const types = { a: "list(string)", b: "set(string)", x: "string", y: "string" };
    // A possibly sensitive value takes the generic path.
    const genericCall = call.replace(/\b[abxy]\b/g, "nonsensitive(sensitive($&))");
    const equivalence = property(record({ a: stringList, b: stringList, x: stringValue, y: stringValue }), (scope) => {
      t.deepEqual(tryEvaluate(call, scope, types), tryEvaluate(genericCall, scope, types));
    });
    await assert(equivalence, runOptions);
  });
}

test("a long repeated string yields the repeated result of its unit", async (t) => {
  const prefix = string({ unit: constantFrom(..."az_9-. \n\r"), maxLength: 20 });
  const equivalence = property(prefix, constantFrom("-", "é-"), (start, end) => {
    for (const call of ["title(s)", "strrev(s)", 'replace(s, "-", "_")', 'replace(s, "-", "")', "indent(2, s)"]) {
      const s = start + end;
      t.is(evaluateCompiled(call, { s: s.repeat(300) }), evaluateCompiled(call, { s }).repeat(300));
    }
  });
  await assert(equivalence, { ...runOptions, numRuns: 40 });
});

test("the removed functions list and map fail with advice", (t) => {
  t.throws(() => evaluateCompiled('list("a")'), { message: /Error in function call.*Write tolist/s });
  t.throws(() => evaluateCompiled('core::map("a", 1)'), { message: /Write tomap/ });
  t.is(evaluateCompiled("try(list(1), 2)"), 2);
});
