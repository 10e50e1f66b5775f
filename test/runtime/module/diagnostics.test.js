import test from "ava";
import { evaluateModule, HclError } from "hcl2js";

const getError = (t, ...args) => t.throws(() => evaluateModule(...args), { instanceOf: HclError });

for (const [argument, expression] of [
  ["count", "length(local.zones)"],
  ["for_each", "toset(local.zones)"],
]) {
  test(`an unknown ${argument} names only the attributes that it reads`, (t) => {
    const source = `data "x" "a" {}
      locals {\n image = data.x.a.image\n zones = data.x.a.zones\n}
      resource "x" "b" {\n image = local.image\n ${argument} = ${expression}\n}`;
    t.regex(getError(t, { "main.tf": source }).detail, /^The \w+ argument depends on data\.x\.a\.zones, which/);
  });
}

test("a count that reads another resource's argument lists that resource's inputs as candidates", (t) => {
  const source = `data "x" "a" {}
    resource "x" "b" {\n size = data.x.a.size\n image = data.x.a.image\n}
    resource "x" "c" { count = x.b.size }`;
  t.regex(getError(t, { "main.tf": source }).detail, /^The \w+ argument depends on at least one of data\.x\.a\.size, /);
});

const createNestedModules = (leaf) => ({
  "main.tf":
    'variable "n" {}\nmodule "outer" {\n source = "./outer"\n for_each = { a = 0, b = var.n }\n n = each.value\n}',
  "outer/main.tf": 'variable "n" {}\nmodule "inner" {\n source = "../inner"\n n = var.n\n}',
  "inner/main.tf": leaf,
});
const CALL_TRACE =
  '\n  in module.outer["b"].module.inner, called at outer/main.tf:2:1\n  in module.outer["b"], called at main.tf:4:13\n\n';
const RULE = '{\n condition = var.n == 0\n error_message = "Expected 0."\n}';

for (const [title, leaf] of [
  ["an expression error", 'variable "n" {}\noutput "o" { value = ["x"][var.n] }'],
  ["a failed precondition", `variable "n" {}\noutput "o" {\n value = 1\n precondition ${RULE}\n}`],
  ["a failed validation", `variable "n" {\n validation ${RULE}\n}`],
]) {
  test(`${title} in a child module names each call and instance`, (t) => {
    const { message, stack, detail, range } = getError(t, createNestedModules(leaf), { n: 5 });
    t.true(message.endsWith(CALL_TRACE + detail), message);
    t.true(stack.includes(CALL_TRACE));
    t.is(range.filename, "inner/main.tf");
  });
}

test("a failed assertion in a child module names each call and instance", (t) => {
  const files = createNestedModules(`variable "n" {}\ncheck "c" {\n assert ${RULE}\n}`);
  const { warnings = [] } = evaluateModule(files, { n: 5 });
  t.deepEqual(
    warnings.map(({ message }) => message.endsWith(`${CALL_TRACE}Expected 0.`)),
    [true],
  );
});

test("a compile error in a child module names the call", (t) => {
  const { message } = getError(t, {
    "main.tf": 'module "m" {\n source = "./m"\n list = []\n}',
    "m/main.tf": 'variable "list" {}\noutput "o" { value = var.list[0] }',
  });
  t.regex(message, /m\/main\.tf:2[^]*\n {2}in module\.m, called at main\.tf:1:1\n/);
});

test("an invalid context has no location in the module", (t) => {
  const files = { "main.tf": 'variable "unrelated" { default = 1 }\nresource "a" "b" {}' };
  for (const context of [{ known: { "a.b": 1 } }, { known: { "a.b": { id: new Date(0) } } }, { workspace: {} }])
    t.is(getError(t, files, {}, context).range, undefined);
});

test("a validation error in a child module with no instances names the call", (t) => {
  const { message } = getError(t, {
    "main.tf": 'module "m" {\n source = "./m"\n count = 0\n}',
    "m/main.tf": 'output "o" { value = { a = 1 }.b }',
  });
  t.regex(message, /\n {2}in module\.m, called at main\.tf:1:1\n/);
});
