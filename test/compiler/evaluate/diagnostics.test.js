import test from "ava";
import { compileModule, compileExpression } from "hcl2js";
import { interpret } from "../../support/evaluator.js";

/** Returns each diagnostic as its summary and the source text of its span. */
const listErrors = (text) =>
  interpret(text).diagnostics.map(({ summary, span }) => `${summary}: ${text.slice(span.start, span.end)}`);

for (const [text, expected] of [
  ["[a, {}.b, [][0]]", ["Unknown variable: a", "Unsupported attribute: .b", "Invalid index: [0]"]],
  ["a.b.c[0]", ["Unknown variable: a"]],
  ["a + []", ["Invalid operand: []", "Unknown variable: a"]],
  ["null + a", ["Unknown variable: a"]],
  ["a && b", ["Unknown variable: a", "Unknown variable: b"]],
  ["a && false", []],
  ["a || false", ["Unknown variable: a"]],
  ["substr([], a, {})", ["Invalid function argument: []", "Unknown variable: a", "Invalid function argument: {}"]],
  ["false ? a : b", ["Unknown variable: b"]],
  ["a ? 1 : []", ["Inconsistent conditional result types: 1 : []"]],
  ["try(a, b)", ["Error in function call: try(a, b)"]],
  ["[for n in [1, {a = 1}, 2] : n.a]", ["Unsupported attribute: .a", "Unsupported attribute: .a"]],
  ['"${a}${[]}"', ["Unknown variable: a", "Invalid template interpolation value: []"]],
])
  test(`the diagnostics of ${text}`, (t) => t.deepEqual(listErrors(text), expected));

test("a loop keeps a bounded number of diagnostics", (t) => {
  t.is(listErrors("[for i in range(500) : [for j in range(500) : j.a]]").length, 100);
});

test("details in a loop over a sensitive value are redacted, and later ones are not", (t) => {
  for (const loop of [
    '[for key in sensitive(["hunter2"]) : {}[key]]',
    'try([for key in sensitive(["hunter2"]) : {}[key]])',
    '[for key in sensitive(["hunter2"]) : key if {}.a]',
    "sensitive([{ hunter2 = 1 }])[*].hunter",
    "sensitive(tolist(null))[*]",
  ]) {
    const [first, last] = interpret(`[${loop}, {}["visible"]]`).diagnostics;
    t.notRegex(first.detail, /hunter2/, loop);
    t.regex(last.detail, /visible/, loop);
  }
});

test("try cannot catch an exceeded work limit", (t) => {
  const text = "try([for i in range(100) : [for j in range(100) : j]], 0)";
  t.throws(() => interpret(text, { limits: { work: 5000 } }), { message: /^Limit exceeded/ });
});

test("counts have 64 bits of precision", (t) => {
  t.is(interpret("jsonencode(length([1]) / length([1, 2, 3]))").value, "0.33333333333333333334");
});

test("onBranch receives the conditions that are evaluated for their values", (t) => {
  const branches = [];
  const onBranch = ({ kind }, branch) => branch !== "evaluated" && branches.push(`${kind} ${branch}`);
  interpret("false ? (true ? [] : []) : [for n in [1, 2] : n if (true ? n > 1 : false)]", { onBranch });
  t.deepEqual(branches, ["conditional false", "conditional true", "for excluded", "conditional true", "for included"]);
});

test("validation finds an error in the last iteration of a long loop", (t) => {
  const text = "[for i in range(1000) : i < 999 ? true : var.settings.typo && var.isEnabled]";
  const types = { var: "object({ settings = object({ name = string }), isEnabled = bool })" };
  t.throws(() => compileExpression(text, { types }), { message: /^Unsupported attribute/ });
});

test("validation sees a large local in a resource with no instances", (t) => {
  const source = `
    locals { numbers = range(1000) }
    resource "terraform_data" "unused" {
      count = 0
      input = local.numbers[1000]
    }`;
  t.throws(() => compileModule({ "main.tf": source }), { message: /^Invalid index/ });
});
