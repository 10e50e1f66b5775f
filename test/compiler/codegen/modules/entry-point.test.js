import test from "ava";
import { compileModule } from "hcl2js";
import { createMemoryFileSystem } from "../../../../dist/compiler/config/index.js";
import { planModule } from "../../../../dist/compiler/api/plan.js";
import { parseExpression } from "../../../../dist/compiler/syntax/index.js";
import { SourceFile } from "../../../../dist/compiler/diagnostics/source-file.js";
import { defaultLimits } from "../../../../dist/runtime/support/limit-options.js";
import { Marked } from "../../../../dist/runtime/values/model.js";
import { SENSITIVE } from "../../../../dist/runtime/values/values.js";
import { createTemporaryApp } from "../../../support/temporary-app.js";
import { assertHclError, evaluateSource, formatBlock, formatRule, toFiles } from "../../../support/module-source.js";

const app = createTemporaryApp();
test.after.always(app.remove);

test("the variables and context arguments are validated", (t) => {
  assertHclError(t, "Invalid value for input variable", "", []);
  assertHclError(t, "Invalid context", "", {}, { "aws_vpc.a": {} });
  assertHclError(t, "Invalid context", "", {}, { workspace: {} });
  for (const known of [[], { "aws_vpc[0]": {} }, { "a.b.c": {} }, { "a.b": 1 }, { "a.b": { id: new Date(0) } }]) {
    assertHclError(t, "Invalid known value", "", {}, { known });
  }
});

test("failed assertions are returned as warnings", (t) => {
  const source =
    'variable "n" {}\n' +
    formatBlock(
      'check "c"',
      'data "x" "y" {}',
      formatRule("assert", "var.n > 1", "Only ${var.n}."),
      formatRule("assert", "data.x.y.ok", "Down."),
    );
  const messages = (...args) => evaluateSource(source, ...args).warnings.map(({ detail }) => detail);
  t.deepEqual(messages({ n: 2 }), []);
  t.deepEqual(messages({ n: 1 }, { known: { "data.x.y": { ok: false } } }), ["Only 1.", "Down."]);
});

test("the context sets the workspace", (t) => {
  t.is(evaluateSource("locals { w = terraform.workspace }", {}, { workspace: "prod" }).locals.w, "prod");
});

test("targets exclude the nodes that they do not depend on", (t) => {
  const source = 'variable "a" {}\nvariable "b" {}\nresource "x" "y" { n = var.b }\noutput "a" { value = var.a }';
  const options = { targets: ["output.a"] };
  t.deepEqual(evaluateSource(source, { a: 1 }, {}, options), {
    data: {},
    outputs: { a: 1 },
    locals: {},
    resources: {},
  });
  t.notRegex(compileModule(toFiles(source), options).code, /addResource/);
});

test("a variable that selected a child module cannot change", (t) => {
  const files = {
    "main.tf":
      formatBlock('variable "kind"', "const = true", 'default = "a"') +
      formatBlock('module "m"', 'source = "./${lower(var.kind)}"') +
      'output "o" { value = module.m.o }',
    "a/main.tf": 'output "o" { value = 1 }',
    "b/main.tf": 'output "o" { value = 2 }',
  };
  t.is(evaluateSource(files).outputs.o, 1);
  t.is(evaluateSource(files, { kind: "B" }, {}, { constants: { kind: "B" } }).outputs.o, 2);
  assertHclError(t, "Invalid value for input variable", files, { kind: "B" });
});

test("each value is computed once, even between modules that depend on each other", (t) => {
  const receivedValues = [];
  const note = {
    parameters: [{ name: "n", type: "number" }],
    returns: "number",
    implementation: (n) => (receivedValues.push(n), n),
  };
  const files = {
    "main.tf":
      formatBlock('module "a"', 'source = "./m"', "x = 1", "y = module.b.x") +
      formatBlock('module "b"', 'source = "./m"', "x = module.a.x + 1", "y = module.a.y + module.a.x"),
    "m/main.tf": ["x", "y"]
      .map((name) => `variable "${name}" {}\noutput "${name}" { value = note(var.${name}) }\n`)
      .join(""),
  };
  evaluateSource(files, {}, {}, { functions: { note } });
  // The module runs on the interpreter, and then as generated code.
  t.deepEqual(receivedValues, [1, 2, 2, 3, 1, 2, 2, 3]);
});

test("calls share no state and do not mutate their input", async (t) => {
  const source =
    'variable "a" { default = { l = [1] } }\nvariable "b" { type = set(string) }\nlocals { c = [[2], var.a, var.b] }';
  const { default: call } = await app.importCode(compileModule(toFiles(source)).code);
  const variables = Object.freeze({ b: Object.freeze(["z", "y"]) });
  const { c } = call(variables).locals;
  c[0].push(0);
  c[1].l.push(0);
  t.deepEqual(call(variables).locals.c, [[2], { l: [1] }, ["y", "z"]]);
});

test("a plan evaluates an extra expression, and preserves the marks of known values", (t) => {
  const source = 'variable "unset" {}\nresource "db" "a" { name = "x" }\nlocals { p = db.a.password }';
  const expression = parseExpression(new SourceFile("<console>", "[local.p, db.a.name]"), defaultLimits);
  const password = new Marked("p", SENSITIVE);
  const plan = planModule(createMemoryFileSystem(toFiles(source)), ".", {
    expression,
    known: { "db.a": { password } },
  });
  t.deepEqual(plan.value, [password, "x"]);
  t.like(plan.resources, [{ address: "db.a", moduleAddress: "", type: "db", name: "a", values: { name: "x" } }]);
});
