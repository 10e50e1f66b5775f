import { readFileSync } from "node:fs";
import test from "ava";
import { compileModule } from "hcl2js";
import { planModule } from "../../../dist/compiler/api/plan.js";
import { createMemoryFileSystem } from "../../../dist/compiler/files/file-system.js";
import { Unknown } from "../../../dist/runtime/values/model.js";
import { evaluateModuleInBothModes } from "../../support/module-modes.js";
import { evaluateSource, formatBlock, toFiles } from "../../support/module-source.js";

// Each `expect` is the result of `terraform plan` 1.15.5, or with a `dialect` of `tofu plan` 1.11.5.
const recordedCases = readFileSync(new URL("dialects.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function runPlan(files, dialect) {
  const { outputs, resources } = planModule(createMemoryFileSystem(files), ".", { dialect });
  const json = JSON.stringify(outputs, (_, value) => (value instanceof Unknown ? "(unknown)" : value));
  return { outputs: JSON.parse(json), instances: resources.map(({ address }) => address).sort() };
}

/** Terraform's summary for this error contains the provider's address. */
const normalizeSummary = (summary) => summary.replace(/^missing provider .*/, "Provider configuration not present");

for (const { id, files, dialect, expect } of recordedCases) {
  test(id, (t) => {
    const runners = [() => runPlan(files, dialect)];
    if (dialect) {
      runners.push(() => {
        const { outputs, resources } = evaluateModuleInBothModes(files, {}, {}, { dialect });
        return { outputs, instances: Object.keys(resources) };
      });
    }
    if (!expect.errors) t.notThrows(() => compileModule(files, { dialect }));
    for (const run of runners) {
      if (!expect.errors) t.deepEqual(run(), expect);
      else {
        const { summary } = t.throws(run, { name: "HclError" });
        t.true(expect.errors.map(normalizeSummary).includes(summary), summary);
      }
    }
  });
}

const OPENTOFU_SOURCES = {
  enabled: formatBlock('resource "terraform_data" "d"', "lifecycle { enabled = true }"),
  "provider for_each": formatBlock('provider "aws"', 'alias = "a"', "for_each = {}"),
  encryption: formatBlock("terraform", "encryption {}"),
  "tofu.workspace": 'output "o" { value = tofu.workspace }',
  urldecode: 'output "o" { value = urldecode("a") }',
  "an early variable": {
    "main.tf": 'variable "v" { default = "./m" }\nmodule "m" { source = var.v }',
    "m/main.tf": "",
  },
  "a module's lifecycle": {
    "main.tf": formatBlock('module "m"', 'source = "./m"', "lifecycle { enabled = true }"),
    "m/main.tf": "",
  },
};

for (const [name, source] of Object.entries(OPENTOFU_SOURCES)) {
  test(`${name} needs the OpenTofu dialect, and the error says so`, (t) => {
    t.throws(() => evaluateSource(source), { name: "HclError", message: /--dialect opentofu/ });
    t.notThrows(() => evaluateSource(source, {}, {}, { dialect: "opentofu" }));
  });
}

const formatOutput = (value) => `output "o" { value = "${value}" }`;
const formatLockFile = (host) => `provider "${host}/hashicorp/null" { version = "3.2.0" }`;

test("the option, then the lock file, then the extensions select the dialect", (t) => {
  const files = { "main.tf": formatOutput("tf"), "main.tofu": formatOutput("tofu") };
  const locked = { ...files, ".terraform.lock.hcl": formatLockFile("registry.terraform.io") };
  const evaluate = (source, dialect) => evaluateSource(source, {}, {}, { dialect }).outputs.o;
  t.is(evaluate(files), "tofu");
  t.is(evaluate(files, "terraform"), "tf");
  t.is(evaluate(locked), "tf");
  t.is(evaluate(locked, "opentofu"), "tofu");
  const workspace = formatOutput("${tofu.workspace}");
  t.is(evaluate({ "main.tf": workspace, ".terraform.lock.hcl": formatLockFile("registry.opentofu.org") }), "default");
  t.is(evaluate({ "main.tf": `${workspace}\nmodule "m" { source = "./m" }`, "m/main.tofu": "" }), "default");
  t.throws(() => evaluate(files, "tofu"), { message: /"terraform" or "opentofu"/ });
});

test("a .tofu.json file replaces its .tf.json file, and override.tofu overrides", (t) => {
  const formatJson = (value) => JSON.stringify({ output: { o: { value } } });
  const files = { "main.tf.json": formatJson("tf"), "main.tofu.json": formatJson("tofu") };
  t.is(evaluateSource(files).outputs.o, "tofu");
  t.is(evaluateSource({ ...files, "override.tofu": formatOutput("override") }).outputs.o, "override");
});

test("a module with configuration_aliases compiles as a root module", (t) => {
  const requirements = formatBlock("required_providers", "null = { configuration_aliases = [null.a] }");
  const source = `${formatBlock("terraform", requirements)}resource "null_resource" "r" { provider = null.a }`;
  t.deepEqual(Object.keys(evaluateSource(source).resources), ["null_resource.r"]);
});

test("an import in a child module applies to each of its instances", (t) => {
  const files = {
    "main.tf": `${formatBlock('module "m"', 'source = "./m"', "count = 2", "id = count.index")}output "o" { value = module.m[*].o }`,
    "m/main.tf": [
      'variable "id" {}',
      'resource "terraform_data" "d" {}',
      formatBlock("import", "to = terraform_data.d", 'id = "id-${var.id}"'),
      'output "o" { value = terraform_data.d.id }',
    ].join("\n"),
  };
  t.deepEqual(runPlan(files).outputs, { o: ["id-0", "id-1"] });
});

test("an import id that only a provider knows is not an error", (t) => {
  const source = `data "x_y" "a" {}\nresource "x_y" "b" {}\n${formatBlock("import", "to = x_y.b", "id = data.x_y.a.id")}`;
  t.true(runPlan(toFiles(source)).instances.includes("x_y.b"));
});

test("lifecycle accepts a bool destroy argument", (t) => {
  const compile = (value) =>
    compileModule(toFiles(formatBlock('resource "x_y" "a"', `lifecycle { destroy = ${value} }`)));
  t.notThrows(() => compile("false"));
  t.throws(() => compile('"never"'), { name: "HclError" });
});

test("a store block accepts an ephemeral input, and does not expose it", (t) => {
  const formatSource = (...lines) =>
    formatBlock('variable "v"', "ephemeral = true", 'default = "secret"') +
    formatBlock('resource "terraform_data" "d"', formatBlock("store", ...lines)) +
    'output "o" { value = [terraform_data.d.store.input, terraform_data.d.store.version] }';
  const { outputs, resources } = evaluateSource(formatSource("input = var.v", "version = 2"));
  t.deepEqual(outputs.o, [null, 2]);
  t.deepEqual(resources["terraform_data.d"], { store: [{ version: 2 }] });
  t.throws(() => evaluateSource(formatSource("typo = 1")), { message: /Unsupported argument/ });
});

test("enabled follows the input of each call, in a resource with a schema and in a nested module", (t) => {
  const files = {
    "main.tofu": [
      'variable "on" { type = bool }',
      formatBlock('resource "random_pet" "p"', "length = 3", "lifecycle { enabled = var.on }"),
      formatBlock('module "m"', 'source = "./m"', "count = 2", "on = var.on && count.index == 1"),
      'output "o" { value = [random_pet.p != null ? random_pet.p.length : 0, module.m[*].o] }',
    ].join("\n"),
    "m/main.tf": [
      'variable "on" {}',
      formatBlock('module "n"', 'source = "./n"', "lifecycle { enabled = var.on }"),
      'output "o" { value = module.n[*].o }',
    ].join("\n"),
    "m/n/main.tf": 'output "o" { value = toset(["a"]) }',
  };
  t.deepEqual(evaluateSource(files, { on: true }).outputs.o, [3, [[], [["a"]]]]);
  t.deepEqual(evaluateSource(files, { on: false }).outputs.o, [0, [[], []]]);
});

test("OpenTofu's functions run in generated code", (t) => {
  const value = '[urldecode(var.v), base64gunzip(base64gzip(var.v)), cidrcontains("128.0.0.0/1", var.ip)]';
  const files = { "main.tofu": `variable "v" {}\nvariable "ip" {}\noutput "o" { value = ${value} }` };
  t.deepEqual(evaluateSource(files, { v: "a%20b", ip: "200.0.0.1" }).outputs.o, ["a b", "a%20b", true]);
});

test("import blocks in JSON syntax have expressions", (t) => {
  const json = {
    resource: { terraform_data: { d: { for_each: { a: 1 } } } },
    import: [{ for_each: { a: "x" }, to: "terraform_data.d[each.key]", id: "${each.value}" }],
    output: { o: { value: '${terraform_data.d["a"].id}' } },
  };
  t.deepEqual(runPlan({ "main.tf.json": JSON.stringify(json) }).outputs, { o: "x" });
});

test("the references in actions and their triggers are checked", (t) => {
  const compile = (argument, condition) => {
    const trigger = formatBlock(
      "action_trigger",
      "events = [after_create]",
      "actions = [action.x_y.a[count.index]]",
      `condition = ${condition}`,
    );
    const action = formatBlock('action "x_y" "a"', "count = 1", `config { v = ${argument} }`);
    return compileModule(
      toFiles(action + formatBlock('resource "x_y" "r"', "count = 1", formatBlock("lifecycle", trigger))),
    );
  };
  t.notThrows(() => compile("x_y.r[count.index].id", "count.index == 0"));
  t.throws(() => compile("var.missing", "true"), { message: /undeclared input variable/ });
  t.throws(() => compile("1", "local.missing"), { message: /undeclared local value/ });
});
