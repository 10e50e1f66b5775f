import { execFileSync } from "node:child_process";
import test from "ava";
import { compileModule, evaluateModule } from "hcl2js";
import { recorded } from "../../support/recorded-modules.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

/** Runs `script` in a process that forbids code generation from strings, and parses its JSON output. */
function runWithoutEval(script) {
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module"];
  return JSON.parse(execFileSync(process.execPath, [...flags, "--eval", script]));
}

test("evaluateModule works where code generation from strings is forbidden", (t) => {
  const files = {
    "main.tf": `
      variable "names" { type = set(string) }
      module "greeting" {
        source   = "./greeting"
        for_each = var.names
        name     = each.key
      }
      output "texts" { value = [for instance in module.greeting : instance.text] }`,
    "greeting/main.tf": `
      variable "name" {}
      locals { template = file("\${path.module}/name.tftpl") }
      output "text" {
        value = templatefile("\${path.module}/text.tftpl", { name = templatestring(local.template, { name = var.name }) })
      }`,
    "greeting/name.tftpl": "${upper(name)}",
    "greeting/text.tftpl": "Hello, ${name}!",
  };
  const script = `
    import { evaluateModule } from "hcl2js";
    import * as lazy from "hcl2js/lazy";
    const args = [${JSON.stringify(files)}, { names: ["b", "a"] }];
    console.log(JSON.stringify([evaluateModule(...args).outputs, (await lazy.evaluateModule(...args)).outputs]));`;
  const outputs = { texts: ["Hello, A!", "Hello, B!"] };
  t.deepEqual(runWithoutEval(script), [outputs, outputs]);
});

test("each call of a module has its own values, and may read the outputs of another call", (t) => {
  const files = {
    "main.tf": `
      module "first" {
        source = "./pair"
        left   = 1
        right  = module.second.left
      }
      module "second" {
        source = "./pair"
        left   = module.first.left
        right  = module.first.right
      }
      output "calls" { value = [module.first, module.second] }`,
    "pair/main.tf": `
      variable "left" {}
      variable "right" {}
      locals { left = var.left * 2 }
      output "left" { value = local.left }
      output "right" { value = var.right + 1 }`,
  };
  t.deepEqual(evaluateModule(files).outputs.calls, [
    { left: 2, right: 5 },
    { left: 4, right: 6 },
  ]);
});

test("a later call of a module names the attribute that makes its count unknown", (t) => {
  const files = {
    "main.tf": `
      module "first" {
        source = "./child"
        size   = 1
      }
      module "second" { source = "./child" }`,
    "child/main.tf": `
      variable "size" { default = null }
      data "example_zone" "main" {}
      locals { zone_id = data.example_zone.main.id }
      resource "example_host" "main" {
        count = var.size != null ? var.size : data.example_zone.main.size
        zone  = local.zone_id
      }`,
  };
  t.regex(
    t.throws(() => evaluateModule(files)).detail,
    /depends on module\.second\.data\.example_zone\.main\.size, which/,
  );
});

test("every error of an expression has the call trace of its module instance", (t) => {
  const files = {
    "main.tf": `module "child" {\n source = "./child"\n for_each = { a = {} }\n settings = each.value\n}`,
    "child/main.tf": `variable "settings" {}\noutput "both" { value = [var.settings.x, var.settings.y] }`,
  };
  const { diagnostics } = t.throws(() => evaluateModule(files));
  t.deepEqual(
    diagnostics.map(({ message }) => message.match(/in module\.child\["a"\], called at/g).length),
    [1, 1],
  );
});

test("independent errors in constant locals are reported together", (t) => {
  const { diagnostics } = t.throws(() => evaluateModule({ "main.tf": `locals {\n a = [][0]\n b = 1 + "x"\n}` }));
  t.deepEqual(
    diagnostics.map(({ summary }) => summary),
    ["Invalid index", "Invalid operand"],
  );
});

test("host input has the same result and the same errors as in generated code", async (t) => {
  const files = {
    "main.tf": `
      variable "rule" {
        type = object({
          ports  = optional(set(number), [443, 80])
          limits = optional(object({ rate = optional(number, 0.1), pair = optional(tuple([string, bool])) }), {})
          tags   = optional(map(list(string)))
        })
        nullable = false
        default  = {}
      }
      output "rule" { value = var.rule }`,
  };
  const { default: runCompiled } = await app.importCode(compileModule(files).code);
  const getOutcome = (run) => {
    try {
      return run();
    } catch ({ message }) {
      return message;
    }
  };
  const inputs = [
    ...[undefined, null, {}, { undeclared: () => {} }, { ports: new Set(["2", 1, 2n]) }, { limits: { rate: null } }],
    ...[{ limits: { pair: [1, "true"] } }, { tags: new Map([["a", [1]]]) }, { limits: { pair: [] } }, "text", []],
    ...[{ ports: [NaN] }, { tags: { a: [{}] } }, { tags: { a: undefined } }],
  ];
  for (const rule of inputs) {
    t.deepEqual(
      getOutcome(() => evaluateModule(files, { rule })),
      getOutcome(() => runCompiled({ rule })),
    );
  }
});

const JOIN_FILES = {
  "main.tf": `
    variable "ids" { type = list(number) }
    output "pair_count" { value = length(flatten([for a in var.ids : [for b in var.ids : b if a == b]])) }`,
};
const createIds = (length) => Array.from({ length }, (_, index) => index);

test("a large join needs no more work than in generated code", (t) => {
  const { outputs } = evaluateModule(JOIN_FILES, { ids: createIds(1000) }, {}, { limits: { work: 500_000 } });
  t.is(outputs.pair_count, 1000);
});

test("a large join stays on the evaluator where code generation is forbidden", (t) => {
  const script = `
    import { evaluateModule } from "hcl2js";
    console.log(JSON.stringify(evaluateModule(${JSON.stringify(JOIN_FILES)}, { ids: [${createIds(400)}] }).outputs));`;
  t.deepEqual(runWithoutEval(script), { pair_count: 400 });
});

test("a hot expression keeps the marks and unknown values of each instance", (t) => {
  const files = {
    "main.tf": `
      resource "terraform_data" "source" {}
      locals { ids = range(400) }
      resource "terraform_data" "match" {
        for_each = { plain = "a", secret = sensitive("b"), unknown = terraform_data.source.id }
        input    = one(flatten([for a in local.ids : [for b in local.ids : upper(each.value) if a + b == 0]]))
      }`,
  };
  const { resources } = evaluateModule(files);
  t.deepEqual(
    ["plain", "secret", "unknown"].map((key) => recorded(resources[`terraform_data.match["${key}"]`].input)),
    ["A", { $sensitive: "B" }, { $unknown: true }],
  );
});
