import { readFileSync } from "node:fs";
import test from "ava";
import { compileModule } from "hcl2js";

const getErrors = (t, files) => t.throws(() => compileModule(files), { name: "HclError" }).diagnostics;
const formatError = ({ range, summary }) => `${range.filename}:${range.start.line}: ${summary}`;
const formatErrors = (t, files) => getErrors(t, files).map(formatError);

// Each `errors` lists what `terraform validate` 1.15.5 printed, in order.
const recordedLines = readFileSync(new URL("error-recovery.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

for (const line of recordedLines) {
  const { id, files, errors } = JSON.parse(line);
  test(id, (t) => t.deepEqual(formatErrors(t, files), errors));
}

test("the thrown error is the first of its diagnostics, and each has a code", (t) => {
  const error = t.throws(() => compileModule({ "main.tf": 'output "o" { value = var.x }\nlocals { a = local.y }' }));
  t.is(error.diagnostics[0], error);
  t.deepEqual(
    error.diagnostics.map(({ code }) => code),
    ["reference-to-undeclared-input-variable", "reference-to-undeclared-local-value"],
  );
});

test("an undeclared reference is reported even if its declaration depends on an invalid one", (t) => {
  t.is(getErrors(t, { "main.tf": "locals {\na = var.x\nb = [local.a, var.y]\n}" }).length, 2);
});

test("an error in a module that is called twice is reported once", (t) => {
  const calls = 'module "a" { source = "./c" }\nmodule "b" { source = "./c" }';
  for (const child of ['output "o" {}', 'output "o" { value = var.x }'])
    t.is(getErrors(t, { "main.tf": calls, "c/main.tf": child }).length, 1);
});

test("an invalid block causes no error in its override", (t) => {
  const files = { "main.tf": 'variable "v" { typo = 1 }', "override.tf": 'variable "v" { default = 1 }' };
  t.deepEqual(formatErrors(t, files), ["main.tf:1: Unsupported argument"]);
});

test("disjoint cycles are separate errors, and overlapping cycles are one", (t) => {
  const disjoint = "locals {\na = local.b\nb = local.a\nc = local.d\nd = local.c\n}";
  t.deepEqual(formatErrors(t, { "main.tf": disjoint }), ["main.tf:2: Cycle", "main.tf:4: Cycle"]);
  const overlapping = "locals {\na = [local.b, local.c]\nb = local.a\nc = local.a\n}";
  t.deepEqual(formatErrors(t, { "main.tf": overlapping }), ["main.tf:2: Cycle"]);
});

test("compilation stops after 100 errors", (t) => {
  const locals = Array.from({ length: 500 }, (_, index) => `l${index} = var.x\n`).join("");
  t.is(getErrors(t, { "main.tf": `locals {\n${locals}}` }).length, 100);
});
