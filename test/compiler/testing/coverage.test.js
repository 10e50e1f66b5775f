import { basename, join } from "node:path";
import test from "ava";
import { runTests } from "hcl2js/node";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const formatRun = (value, body = "") => `run "r" {\ncommand = plan\nvariables { x = ${value} }\n${body}\n}\n`;

/** Plans `lines`, which may read `var.x`, once for each of `values`. */
function measureCoverage(lines, values, { body, files } = {}) {
  const testFiles = values.map((value, index) => [`tests/${index}.tftest.hcl`, formatRun(value, body)]);
  const directory = writeTree(app, {
    "main.tf": lines.join("\n"),
    ...(!lines[0].startsWith("variable") && { "variables.tf": 'variable "x" {}' }),
    ...Object.fromEntries(testFiles),
    ...files,
  });
  const { status, coverage } = runTests(directory, { coverage: true });
  const main = coverage.find(({ path }) => path.endsWith(join(basename(directory), "main.tf")));
  return {
    status,
    coverage,
    branches: main.branches.map(({ line, kind, count }) => `${line} ${kind} ${count}`),
    uncoveredLines: main.lines.filter(({ count }) => count === 0).map(({ line }) => line),
  };
}

const measureOutput = (lines, values) => measureCoverage(['output "a" { value = (', ...lines, ") }"], values);

test("an arm that is evaluated only for its type is not covered", (t) => {
  const lines = ["var.x > 0", '? (var.x > 5 ? "large" : "small")', ': "none"'];
  t.like(measureOutput(lines, [0]), {
    branches: ["2 true 0", "2 false 1", "3 true 0", "3 false 0"],
    uncoveredLines: [3],
  });
  t.like(measureOutput(lines, [1, 2]), {
    branches: ["2 true 2", "2 false 0", "3 true 0", "3 false 2"],
    uncoveredLines: [4],
  });
});

test("an unknown condition takes no branch", (t) => {
  t.like(measureOutput(["timestamp() == var.x ?", "1 :", "2"], ['"a"']), {
    branches: ["2 true 0", "2 false 0"],
    uncoveredLines: [3, 4],
  });
});

test("the right operand of a decided && is not covered", (t) => {
  t.like(measureOutput(["var.x &&", "(var.x ? true : false)"], [false]), {
    branches: ["3 true 0", "3 false 0"],
    uncoveredLines: [3],
  });
});

test("a for filter counts both ways, and an empty collection covers no line of the loop", (t) => {
  const lines = ["[for n in var.x :", "n", "if n > 1]"];
  t.like(measureOutput(lines, ["[1, 2, 3]"]), { branches: ["4 included 2", "4 excluded 1"], uncoveredLines: [] });
  t.like(measureOutput(lines, ["[1]"]), { branches: ["4 included 0", "4 excluded 1"], uncoveredLines: [3] });
  t.like(measureOutput(lines, ["[]"]), { branches: ["4 included 0", "4 excluded 0"], uncoveredLines: [3, 4] });
});

test("template directives count as expressions do", (t) => {
  t.like(measureOutput(['"%{for n in var.x}%{if n > 1}a%{endif}%{endfor}"'], ["[2, 3]"]), {
    branches: ["2 true 2", "2 false 0"],
  });
});

test("each argument of try is a branch", (t) => {
  t.like(measureOutput(["try(var.x.a,", "var.x.b,", "0)"], ["{ b = 1 }"]), {
    branches: ["2 selected 0", "2 selected 1", "2 selected 0"],
    uncoveredLines: [4],
  });
});

test("count, for_each and dynamic count none and some, unless they are constant", (t) => {
  const lines = [
    ...['resource "terraform_data" "a" {', "count = length(var.x)", "input = 1", "}"],
    ...['resource "terraform_data" "b" {', "for_each = toset(var.x)", "input = 1", "}"],
    ...['resource "aws_security_group" "c" {', "count = 1", 'dynamic "timeouts" {', "for_each = var.x"],
    ...["content { create = timeouts.value }", "}", "}"],
  ];
  const measureValue = (value) =>
    measureCoverage(lines, [], { files: { "a.tftest.hcl": `mock_provider "aws" {}\n${formatRun(value)}` } });
  t.like(measureValue("[]"), {
    branches: ["2 none 1", "2 some 0", "6 none 1", "6 some 0", "12 none 1", "12 some 0"],
    uncoveredLines: [3, 7, 13],
  });
  t.like(measureValue('["5m"]'), {
    branches: ["2 none 0", "2 some 1", "6 none 0", "6 some 1", "12 none 0", "12 some 1"],
    uncoveredLines: [],
  });
});

test("a validation counts passed and failed", (t) => {
  const lines = ['variable "x" {', "validation {", "condition = var.x > 0", 'error_message = "Negative."', "}", "}"];
  t.like(measureCoverage(lines, [1]), { branches: ["3 passed 1", "3 failed 0"] });
  t.like(measureCoverage(lines, [-1], { body: "expect_failures = [var.x]" }), {
    status: "pass",
    branches: ["3 passed 0", "3 failed 1"],
  });
});

test("local child modules are measured, and the modules in the test directory are not", (t) => {
  const child = 'variable "y" {}\noutput "a" { value = var.y ? 1 : 2 }';
  const { coverage } = measureCoverage(['module "a" {', 'source = "./child"', "count = var.x", "y = true", "}"], [0], {
    files: {
      "child/child.tf": child,
      "tests/setup/setup.tf": 'output "a" { value = 1 }',
      "tests/setup.tftest.hcl": 'run "r" {\nmodule { source = "./tests/setup" }\n}',
    },
  });
  t.deepEqual(
    coverage.map(({ path, lines }) => [basename(path), lines.map(({ count }) => count)]),
    [
      ["child.tf", [0]],
      ["main.tf", [1, 0]],
    ],
  );
});

test("a loop that would be compiled still reports its branches", (t) => {
  const lines = ["length(flatten([for a in range(var.x) : [for b in range(var.x) : b if a == b]]))"];
  t.like(measureOutput(lines, [400]), { status: "pass", branches: ["2 included 400", "2 excluded 159600"] });
});
