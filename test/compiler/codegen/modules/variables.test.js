import { inspect } from "node:util";
import test from "ava";
import { HclError, VariablesError } from "hcl2js";
import { assertHclError, evaluateSource, formatBlock, formatRule } from "../../../support/module-source.js";

test("all invalid variables are reported together", (t) => {
  const files = {
    "main.tf":
      formatBlock(
        'variable "a"',
        formatRule("validation", "var.a > 0", "Positive."),
        formatRule("validation", "var.a % 2 == 0", "Even."),
      ) +
      formatBlock('variable "b"', "type = list(number)") +
      formatBlock('variable "c"') +
      formatBlock('variable "d"', formatRule("validation", "var.d > local.half", "Skipped, since it reads b.")) +
      formatBlock("locals", "half = length(var.b) / 2") +
      formatBlock('module "m"', 'source = "./m"', "for_each = { x = 0, y = 1 }", "n = each.value"),
    "m/main.tf": formatBlock('variable "n"', formatRule("validation", "var.n > 0", "Not ${var.n}.")),
  };
  const error = t.throws(() => evaluateSource(files, { a: -1, b: [1, "x"], d: 0 }), { instanceOf: VariablesError });
  t.deepEqual(
    error.problems.map(({ variable, address, message }) => [variable, address, message]),
    [
      ["a", "var.a", "Positive."],
      ["a", "var.a", "Even."],
      ["b", "var.b", 'At [1], a number is required; received the string "x".'],
      ["c", "var.c", "The variable has no default, so a value is required."],
      ["n", 'module.m["x"].var.n', "Not 0."],
    ],
  );
  t.is(error.range.start.line, 3);
});

const assertRedacted = test.macro((t, source, variables) => {
  const error = t.throws(() => evaluateSource(source, variables), { instanceOf: HclError });
  t.notRegex(inspect(error, { depth: 5 }), /hunter2/);
});
const formatSensitiveVariable = (type, ...lines) =>
  formatBlock('variable "s"', `type = ${type}`, "sensitive = true", ...lines);
const formatSensitiveLocal = (type, value) => formatSensitiveVariable(type) + formatBlock("locals", `x = ${value}`);
for (const [title, source, s] of [
  ["of the wrong type", formatSensitiveVariable("number"), "hunter2"],
  ["with a key that leads to the wrong type", formatSensitiveVariable("map(number)"), { hunter2: "x" }],
  [
    "in a validation's message",
    formatSensitiveVariable("string", formatRule("validation", 'var.s == ""', "${var.s}")),
    "hunter2",
  ],
  ["in a loop", formatSensitiveLocal("list(string)", "[for x in var.s : tonumber(x)]"), ["hunter2"]],
  ["in a splat", formatSensitiveLocal("list(string)", "var.s[*].a"), ["hunter2"]],
  ["in a failed try", formatSensitiveLocal("list(string)", "try([for x in var.s : x + 1], var.s.a)"), ["hunter2"]],
  ["as a key", formatSensitiveLocal("string", "{ a = 1 }[var.s]"), "hunter2"],
  ["among the keys that could be suggested", formatSensitiveLocal("map(string)", "var.s.hunter"), { hunter2: "" }],
  ["as a count", formatSensitiveVariable("string") + formatBlock('resource "a" "b"', "count = var.s"), "hunter2"],
  [
    "in a dynamic block",
    formatSensitiveVariable("list(string)") +
      formatBlock(
        'resource "a" "b"',
        formatBlock('dynamic "d"', "for_each = var.s", formatBlock("content", "n = d.value + 1")),
      ),
    ["hunter2"],
  ],
]) {
  test(`a sensitive value ${title} is redacted from the error`, assertRedacted, source, { s });
}

test("a sensitive result cannot be passed back in", (t) => {
  const source = formatSensitiveLocal("string", "var.s");
  const { x } = evaluateSource(source, { s: "a" }).locals;
  t.regex(assertHclError(t, "Invalid value for input variable", source, { s: x }).detail, /reveal\(\)/);
});
