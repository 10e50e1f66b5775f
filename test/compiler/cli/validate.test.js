// The summaries, ranges and snippets are those that Terraform 1.15.5 prints for the same files.
import test from "ava";
import { createCliRunner } from "../../support/cli.js";
import { createProject } from "../plugins/project.js";

function runValidate(t, files, ...args) {
  const { app } = createProject(
    t,
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`app/${name}`, text])),
  );
  return createCliRunner({ directory: app }).run(["validate", ...args]);
}

const invalid = `variable "n" { type = number }
output "a" {
  value = var.missing
}
locals {
  b = "é\${upper(1, 2)}"
  c = [
    1,
  ] + var.n
}
`;

test("a valid module needs no variable values, and so does an empty directory", async (t) => {
  const expected = { status: 0, stdout: "Success! The configuration is valid.\n\n", stderr: "" };
  const module = 'variable "n" { type = number }\nresource "terraform_data" "x" { count = var.n }\n';
  t.deepEqual(await runValidate(t, { "net/main.tf": module }, "net"), expected);
  t.deepEqual(await runValidate(t, {}), expected);
  t.like(await runValidate(t, {}, "missing"), { status: 1, stdout: "" });
});

test("prints reference errors and type errors together, with their lines", async (t) => {
  const { status, stdout, stderr } = await runValidate(t, { "main.tf": invalid });
  t.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  t.deepEqual(stderr.match(/^Error: .*/gm), [
    "Error: Reference to undeclared input variable",
    "Error: Too many function arguments",
    "Error: Invalid operand",
  ]);
  t.true(stderr.includes('  on main.tf line 3, in output "a":\n   3:   value = var.missing\n\n'));
  t.true(stderr.includes("  on main.tf line 7, in locals:\n   7:   c = [\n   8:     1,\n   9:   ] + var.n\n\n"));
});

test("-json has ranges and snippets, with offsets in bytes", async (t) => {
  const { status, stdout, stderr } = await runValidate(t, { "main.tf": invalid }, "-json");
  t.deepEqual({ status, stderr }, { status: 1, stderr: "" });
  const { diagnostics, ...counts } = JSON.parse(stdout);
  t.deepEqual(counts, { format_version: "1.0", valid: false, error_count: 3, warning_count: 0 });
  t.like(diagnostics[1], {
    severity: "error",
    summary: "Too many function arguments",
    range: { filename: "main.tf", start: { line: 6, column: 20, byte: 97 }, end: { line: 6, column: 21, byte: 98 } },
    snippet: {
      context: "locals",
      code: '  b = "é${upper(1, 2)}"',
      start_line: 6,
      highlight_start_offset: 20,
      highlight_end_offset: 21,
    },
  });
});

test("byte offsets count a byte order mark, CRLF and combining characters", async (t) => {
  const text = '\ufeff# e\u0301\r\noutput "a" {\r\n  value = ["e\u0301😀", local.x]\r\n}';
  const [{ range, snippet }] = JSON.parse((await runValidate(t, { "main.tf": text }, "-json")).stdout).diagnostics;
  t.is(Buffer.from(text).toString("utf8", range.start.byte, range.end.byte), "local.x");
  t.is(snippet.code, '  value = ["e\u0301😀", local.x]');
});

test("a warning leaves the module valid", async (t) => {
  const files = { "main.tf": 'resource "aws_vpc" "x" { cidr_blok = "10.0.0.0/16" }\n' };
  const { status, stdout, stderr } = await runValidate(t, files);
  t.is(status, 0);
  t.regex(stderr, /^Warning: .*\n\n {2}on main\.tf line 1, in resource "aws_vpc" "x":/m);
  t.regex(stdout, /valid, but there were some validation warnings/);
  t.like(JSON.parse((await runValidate(t, files, "-json")).stdout), { valid: true, error_count: 0, warning_count: 1 });
});

test("quotes no line of a variables file", async (t) => {
  const files = { "main.tf": 'variable "key" {}\n', "terraform.tfvars": 'key = "hunter2" "\n' };
  const { status, stdout } = await runValidate(t, files, "-json");
  t.is(status, 1);
  t.like(JSON.parse(stdout).diagnostics[0].range, { filename: "terraform.tfvars", start: { line: 1 } });
  t.notRegex(stdout, /hunter2/);
});

const child = `variable "n" {
  type = number
  validation {
    condition     = var.n > 0
    error_message = "Must be positive."
  }
}\n`;
const callChild = (value) => `module "child" {\n  source = "./child"\n  n = ${value}\n}\n`;
const declareVariable = (argument) => `variable "v" { ${argument} }\n`;

for (const [summary, text] of Object.entries({
  "Invalid count argument": 'resource "terraform_data" "x" { count = -1 }',
  "Invalid for_each argument": `${declareVariable("type = list(string)")}resource "terraform_data" "x" { for_each = var.v }`,
  "Invalid for_each set argument": 'resource "terraform_data" "x" { for_each = toset(["a", null]) }',
  "Output refers to sensitive values": `${declareVariable("sensitive = true")}output "o" { value = var.v }`,
  "Ephemeral value not allowed": `${declareVariable("ephemeral = true")}output "o" { value = var.v }`,
  "Invalid value for input variable": callChild("[]"),
  "Invalid value for variable": callChild(0),
})) {
  test(`finds "${summary}" without running the module`, async (t) => {
    const { stdout } = await runValidate(t, { "main.tf": text, "child/main.tf": child }, "-json");
    t.like(JSON.parse(stdout), { error_count: 1, diagnostics: [{ summary }] });
  });
}

test("checks the test files, unless -no-tests is set", async (t) => {
  const files = { "main.tf": "", "tests/a.tftest.hcl": 'run "a" { comand = plan }\n' };
  t.regex(
    (await runValidate(t, files)).stderr,
    /Unsupported argument\n\n {2}on tests\/a\.tftest\.hcl line 1, in run "a"/,
  );
  t.like(await runValidate(t, files, "-no-tests"), { status: 0 });
});

test("accepts an output from which a function has removed the mark", async (t) => {
  const text = `variable "e" { ephemeral = true }
variable "s" { sensitive = true }
output "o" { value = [ephemeralasnull(var.e), nonsensitive(var.s), issensitive(var.s)] }
`;
  t.like(await runValidate(t, { "main.tf": text }), { status: 0, stderr: "" });
});
