import test from "ava";
import { HclError, isSensitive, VariablesError } from "hcl2js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { importSource } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const importFile = async (name, text, options) => (await importSource(app, { [name]: text }, options)).exports;
const importDefinitions = (text, options) => importFile("a.hcl", text, options);
const assertHclError = (t, run) => t.throws(run, { instanceOf: HclError });
const assertCompileError = (t, loading) => t.throwsAsync(loading, { instanceOf: HclError });

test("any HCL name is an export", async (t) => {
  const names = ["class", "default", "a-b", "a_b", "__proto__", "at", "begin", "é", "await", "Object", "scope"];
  const exports = await importDefinitions(names.map((name, index) => `${name} = x.n + ${index}\n`).join(""));
  t.deepEqual(
    names.map((name) => exports[name]({ x: { n: 1 } })),
    names.map((_, index) => index + 1),
  );
});

test("variable blocks declare types and defaults", async (t) => {
  const { all, port } = await importDefinitions(`
    variable "port" {
      type    = number
      default = "80"
    }
    variable "tags" {
      type    = object({ names = optional(set(string), ["b", "a"]) })
      default = {}
    }
    all  = var
    port = var["port"]`);
  all().tags.names.push("changed");
  t.deepEqual(all(), { port: 80, tags: { names: ["a", "b"] } });
  t.is(port({ var: { port: "443", tags: "not read" } }), 443);
  t.regex(assertHclError(t, () => port({ var: { port: "x" } })).detail, /var\.port/);
});

test("null stays null unless the variable is not nullable", async (t) => {
  const { nullable, replaced, required } = await importDefinitions(`
    variable "a" { default = 1 }
    variable "b" {
      default  = 2
      nullable = false
    }
    variable "c" { nullable = false }
    nullable     = var.a
    replaced = var.b
    required = try(var.c, "hidden")`);
  const scope = { var: { a: null, b: null, c: null } };
  t.is(nullable(scope), null);
  t.is(replaced(scope), 2);
  t.is(assertHclError(t, () => required(scope)).summary, "No value for required variable");
  t.is(assertHclError(t, () => required({})).summary, "No value for required variable");
});

test("a variable is validated only as far as it is read", async (t) => {
  const { one } = await importDefinitions('variable "m" { type = map(number) }\none = var.m["a"]');
  t.is(one({ var: { m: { a: 1, b: "no number" } } }), 1);
});

test("a sensitive variable stays out of results and messages", async (t) => {
  const { pair } = await importDefinitions(`
    variable "pin" {
      type      = map(number)
      sensitive = true
    }
    pair = [1, [for n in var.pin : "pin \${n}"]]`);
  const [unmarked, marked] = pair({ var: { pin: { a: 1234 } } });
  t.is(unmarked, 1);
  t.true(isSensitive(marked));
  t.deepEqual(marked.reveal(), ["pin 1234"]);
  t.notRegex(assertHclError(t, () => pair({ var: { pin: { hunter1: "hunter2" } } })).message, /hunter/);
});

test("the validation pass sees the mark of a sensitive variable", async (t) => {
  const createSource = (isSensitive) => `
    variable "flag" {
      sensitive = ${isSensitive}
    }
    result = issensitive(var.flag) ? [][0] || var.flag : false`;
  t.is((await assertCompileError(t, importDefinitions(createSource(true)))).summary, "Invalid index");
  t.false((await importDefinitions(createSource(false))).result({ var: { flag: true } }));
});

test("the validations of the variables in use are reported together", async (t) => {
  const { size, other } = await importDefinitions(`
    variable "minimum" {
      validation {
        condition     = var.minimum > 0
        error_message = "Too small: \${var.minimum}."
      }
    }
    variable "size" {
      sensitive = true
      validation {
        condition     = var.size > var.minimum
        error_message = "Not \${var.size}."
      }
    }
    size  = try(var.size, 0)
    other = 1`);
  t.is(size({ var: { minimum: 1, size: 2 } }).reveal(), 2);
  t.is(other({ var: { minimum: 0 } }), 1);
  const error = t.throws(() => size({ var: { minimum: 0, size: -77 } }), { instanceOf: VariablesError });
  t.deepEqual(error.problems.map(({ variable }) => variable).sort(), ["minimum", "size"]);
  t.regex(error.message, /Too small: 0\./);
  t.notRegex(error.message, /77/);
});

for (const [name, text, summary] of [
  ["a.hcl", 'variable "size" {}\na = var.sise', "Reference to undeclared input variable"],
  ["a.hcl", 'variable "a" {}\nvariable "a" {}', "Duplicate variable declaration"],
  ["a.hcl", 'variable "a" {\ntype = number\ndefault = "x"\n}', "Invalid default value for variable"],
  ["a.hcl", 'variable "a" { typo = 1 }', "Unsupported argument"],
  ["a.tfvars", "a = var.b", "Variables not allowed"],
  ["a.tfvars", 'a = upper("b")', "Function calls not allowed"],
  ["a.tfvars", 'variable "a" {}', "Variable declaration in .tfvars file"],
  ["a.tfvars", "a = [1][2]", "Invalid index"],
]) {
  test(`${name}: ${summary}`, async (t) => {
    const error = await assertCompileError(t, importFile(name, text));
    t.is(error.summary, summary);
    t.is(error.range.filename, name);
  });
}

test("a file with an unsupported extension is rejected", async (t) => {
  t.is((await assertCompileError(t, importFile("a.txt", ""))).summary, "Unsupported kind of source");
});

test("a template returns a string", async (t) => {
  t.is(
    (await importFile("a.tftpl", "%{ for n in names }<${n}>%{ endfor }\r\n")).default({ names: [1, "b"] }),
    "<1><b>\r\n",
  );
  const { default: renderInterpolation } = await importFile("a.tftpl", "${n}");
  t.is(renderInterpolation({ n: 5 }), "5");
  assertHclError(t, () => renderInterpolation({ n: [] }));
  assertHclError(t, () => renderInterpolation({}));
});

test("a variables file exports its values", async (t) => {
  const { default: values } = await importFile("a.tfvars", "\ufeffa = [for n in [1, 2] : n * 2]\r\n__proto__ = 1e20");
  t.deepEqual(Object.entries(values), [
    ["a", [2, 4]],
    ["__proto__", 10n ** 20n],
  ]);
  t.deepEqual((await importFile("a.tfvars.json", '{"a": "${b}", "c": [null]}')).default, { a: "${b}", c: [null] });
  t.deepEqual((await importFile("a.tfvars", "")).default, {});
});

test("a .tf file is a module", async (t) => {
  t.deepEqual((await importFile("a.tf", 'output "o" { value = 1 }')).default({}).outputs, { o: 1 });
});
