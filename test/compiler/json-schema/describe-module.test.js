import Ajv from "ajv";
import test from "ava";
import { describeModule, evaluate, evaluateModule, HclError, references } from "hcl2js";

const files = {
  "variables.tf": `
    variable "services" {
      description = "What to run."
      type = map(object({
        image = string # with its tag
        ports = optional(set(number), [80])
        note  = optional(string)
      }))
    }
    variable "zone" {
      type    = tuple([string, bool])
      default = null
    }
    variable "login" {
      type      = object({ user = optional(string, "hunter1"), password = string })
      default   = { password = "hunter2" }
      sensitive = true
    }
    variable "__proto__" { default = 1e30 }`,
  "outputs.tf.json": '{ "output": { "names": { "value": "${keys(var.services)}", "description": "In order." } } }',
};

test("describes variables and outputs", (t) => {
  const { variables, outputs } = describeModule(files);
  const plain = { deprecated: undefined, sensitive: false, ephemeral: false };
  t.deepEqual(outputs, [{ ...plain, name: "names", type: "any", description: "In order." }]);
  t.like(variables, [
    {
      name: "services",
      type: "map(object({ image = string, ports = optional(set(number), [80]), note = optional(string) }))",
      description: "What to run.",
      required: true,
      default: undefined,
    },
    { ...plain, name: "zone", type: "tuple([string, bool])", required: false, nullable: true, default: null },
    { name: "login", sensitive: true, schema: { writeOnly: true } },
    { name: "__proto__", type: "any", default: 10n ** 30n },
  ]);
  t.deepEqual(variables[0].schema.additionalProperties.properties.ports, {
    type: "array",
    items: { type: "number" },
    uniqueItems: true,
    default: [80],
  });
});

test("a sensitive variable's defaults show only when revealed", (t) => {
  const { variables, schema } = describeModule(files);
  t.notRegex(JSON.stringify([variables[2], schema]), /hunter/);
  t.deepEqual(variables[2].default.reveal(), { user: "hunter1", password: "hunter2" });
  t.deepEqual(Object.keys(schema.properties), ["services", "zone", "login", "__proto__"]);
});

test("the schema accepts valid variables, and rejects invalid ones", (t) => {
  const fits = new Ajv({ allowUnionTypes: true, ownProperties: true }).compile(describeModule(files).schema);
  for (const variables of [
    { services: {} },
    { services: { web: { image: "a", ports: [1, 2], note: null } }, zone: ["a", true], login: { password: "p" } },
    { services: {}, zone: null },
  ]) {
    t.true(fits(variables));
    t.deepEqual(evaluateModule(files, variables).outputs.names, Object.keys(variables.services));
  }
  for (const variables of [
    {},
    { services: null },
    { services: { web: {} } },
    { services: { web: { image: "a", ports: ["http"] } } },
    { services: {}, zone: ["a"] },
    { services: {}, zones: null },
  ]) {
    t.false(fits(variables), JSON.stringify(variables));
  }
});

test("a formatted type constraint parses to the same type", (t) => {
  const type =
    'object({ a = optional(map(string), { "k\\"" = "$${x} %%{y} \\\\b \\u0008" }), b = optional(number, 0.1) })';
  const [variable] = describeModule({ "main.tf": `variable "v" { type = ${type} }` }).variables;
  t.deepEqual(evaluate("v", { v: {} }, { types: { v: variable.type } }), {
    a: { 'k"': "${x} %{y} \\b \b" },
    b: 0.1,
  });
});

test("child modules need not be present", (t) => {
  const main = 'variable "a" {}\nmodule "vpc" { source = "terraform-aws-modules/vpc/aws" }';
  t.like(describeModule({ "main.tf": main }).variables, [{ name: "a" }]);
});

test("an invalid module is an HclError with its location", (t) => {
  const main = 'variable "a" {\n  type    = number\n  default = "x"\n}';
  t.like(
    t.throws(() => describeModule({ "main.tf": main }), { instanceOf: HclError }),
    { summary: "Invalid default value for variable", range: { filename: "main.tf", start: { line: 3 } } },
  );
  t.throws(() => describeModule({ "README.md": "" }), { instanceOf: HclError });
});

test("lists the references of an expression or template", (t) => {
  const paths = (...args) => references(...args).map(({ name, path }) => [name, ...path]);
  t.deepEqual(paths('[for x in var.all["a b"][0] : x.id if local.on[key].deep]'), [
    ["var", "all", "a b", 0],
    ["local", "on"],
    ["key"],
  ]);
  t.deepEqual(paths("%{ for a in all }${a}${port}%{ endfor }", { as: "template" }), [["all"], ["port"]]);
  t.deepEqual(references("1 + a.b", { filename: "f.hcl" })[0].range, {
    filename: "f.hcl",
    start: { line: 1, column: 5 },
    end: { line: 1, column: 8 },
  });
  t.throws(() => references("a +"), { instanceOf: HclError });
});
