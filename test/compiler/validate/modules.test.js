import test from "ava";
import { compileModule, evaluateModule, HclError, VariablesError } from "hcl2js";

const formatLine = ({ range }) => `${range.filename}:${range.start.line}`;

/** Compiles `files`, and asserts that there is one diagnostic on each line that ends in `# error`, in source order. */
const assertErrorLines = test.macro((t, files) => {
  const expected = Object.entries(files).flatMap(([filename, source]) =>
    source.split("\n").flatMap((line, index) => (line.endsWith("# error") ? `${filename}:${index + 1}` : [])),
  );
  const error = t.throws(() => compileModule(files), { instanceOf: HclError });
  t.is(error.diagnostics[0], error);
  t.deepEqual(error.diagnostics.map(formatLine), expected);
});

test("validation and code generation report their errors together", assertErrorLines, {
  "main.tf": `variable "names" { type = list(string) }
    output "a" { value = 1 + "x" } # error
    output "b" { value = var.names + 1 } # error
    output "c" { value = !5 } # error`,
});

test("each error in one expression is reported once", assertErrorLines, {
  "main.tf": `output "a" {
      value = [
        try({}.a, [][0]), # error
        !5, # error
        upper([]), # error
        { a = 1 }.b, # error
      ]
    }`,
});

test("the dependents of a failed node report no errors", assertErrorLines, {
  "main.tf": `locals {
      invalid = { a = 1 }.b # error
      derived = local.invalid.c
    }
    output "a" { value = local.derived[0] }
    output "b" { value = upper([]) } # error`,
});

test("each invalid argument of a resource is reported", assertErrorLines, {
  "main.tf": `resource "terraform_data" "a" {
      inputs = 1 # error
      triggers = 1 # error
      input = -"x" # error
      triggers_replace = !5 # error
    }`,
});

test("each invalid default is reported", assertErrorLines, {
  "main.tf": ["a", "b"]
    .map(
      (name) =>
        `variable "${name}" {\n type = number\n default = "x" # error\n}\noutput "${name}" { value = var.${name} }\n`,
    )
    .join(""),
});

test("an error in a child module is reported once for all of its calls", assertErrorLines, {
  "main.tf": `module "a" { source = "./child" }
    module "b" { source = "./child" }
    output "a" { value = [module.a.invalid.x, module.b] }
    output "b" { value = !5 } # error`,
  "child/main.tf": 'output "invalid" { value = 1 + "x" } # error',
});

test("a call with an invalid count causes no errors in its readers", assertErrorLines, {
  "main.tf": `module "a" {
      source = "./child"
      count = 1 + "x" # error
    }
    output "a" { value = [module.a[0].name, module.a] }`,
  "child/main.tf": 'output "name" { value = "x" }',
});

test("a VariablesError has one diagnostic for each problem", (t) => {
  const files = { "main.tf": 'variable "a" {}\nvariable "b" { type = number }' };
  const { diagnostics, problems } = t.throws(() => evaluateModule(files, { b: "x" }), { instanceOf: VariablesError });
  t.deepEqual(diagnostics.map(formatLine), ["main.tf:1", "main.tf:2"]);
  t.deepEqual(
    diagnostics.map(({ code, detail }) => [code, detail]),
    problems.map(({ code, address, message }) => [code, `${address}: ${message}`]),
  );
});

test("compiling reports a constant argument of the wrong type in a call with one instance", (t) => {
  const files = {
    "main.tf": 'module "m" {\nsource = "./m"\nv = "a"\n}',
    "m/main.tf": 'variable "v" { type = number }',
  };
  t.throws(() => compileModule(files), { name: "HclError", message: /module\.m\.var\.v/ });
});

test("compiling reports an error in a loop of a root output that reads no variable", (t) => {
  const files = { "main.tf": 'output "o" { value = [for x in [1] : x.a] }' };
  t.throws(() => compileModule(files), { name: "HclError", message: /Unsupported attribute/ });
});
