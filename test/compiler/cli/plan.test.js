import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { projectRoot, createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
const { run } = createCliRunner(app);
test.after.always(app.remove);

/** Its plan.txt, plan.json and state.json come from Terraform 1.15.5. */
const sample = join(projectRoot, "test/samples/plan");
const recorded = (name) => readFileSync(join(sample, name), "utf8");

const plan = (files, args = [], env = {}) => run(["plan", ...args], { cwd: writeTree(app, files), env });

async function getPlannedOutputs(t, files, args = [], env = {}) {
  const { stdout, stderr } = await plan(files, ["--json", ...args], env);
  t.is(stderr, "");
  const changes = Object.entries(JSON.parse(stdout).output_changes);
  return Object.fromEntries(changes.map(([name, { after }]) => [name, after]));
}

test("the text is Terraform's, apart from the attributes that a schema adds", async (t) => {
  const unaligned = (text) => text.replace(/^( {6}\+ input) +=/gm, "$1 =");
  const expected = recorded("plan.txt").replace(/^ {6}\+ (id|output) .*\n/gm, "");
  t.is(unaligned((await run(["plan", sample])).stdout), unaligned(expected));
});

test("the changes in the JSON are Terraform's", async (t) => {
  const { stdout } = await run(["plan", sample, "-json", "--show-sensitive"]);
  const { resource_changes, output_changes } = JSON.parse(stdout);
  for (const change of resource_changes) delete change.location;
  t.deepEqual({ resource_changes, output_changes }, JSON.parse(recorded("plan.json")));
});

test("sensitive values are redacted without --show-sensitive", async (t) => {
  const { stdout } = await run(["plan", sample, "--json"]);
  t.notRegex(stdout, /hunter2/);
  t.like(JSON.parse(stdout).output_changes.o2, { after: null, after_sensitive: true });
  t.regex((await run(["plan", sample, "--show-sensitive"])).stdout, /triggers_replace = "hunter2"/);
});

test("nested blocks print as blocks, and instances in Terraform's order", async (t) => {
  const { stdout } = await plan({
    "main.tf": `resource "x_y" "b" { count = 11 }
      resource "x_y" "a" {\n list = [{ n = 1 }]\n dynamic "rule" {\n for_each = [1]\n content { n = rule.value }\n }\n}`,
  });
  t.regex(stdout, /\+ list = \[\n[^]*\n\n {6}\+ rule \{\n {10}\+ n = 1\n {8}\}\n[^]*b\[9\][^]*b\[10\][^]*12 to add/);
});

test("variables come in Terraform's order", async (t) => {
  const names = [..."abcdefg"];
  const from = (first, value) => Object.fromEntries(names.slice(first).map((name) => [name, value]));
  const native = (values) =>
    Object.entries(values)
      .map(([name, value]) => `${name} = "${value}"\n`)
      .join("");
  const files = {
    "main.tf": names.map((name) => `variable "${name}" {}\noutput "${name}" { value = var.${name} }\n`).join(""),
    "terraform.tfvars": native(from(1, "tfvars")),
    "terraform.tfvars.json": JSON.stringify(from(2, "json")),
    "B.auto.tfvars.json": JSON.stringify(from(3, "B")),
    "a.auto.tfvars": native(from(4, "a")),
    "named.tfvars": native(from(5, "named")),
  };
  const env = { TF_VAR_a: "environment", TF_VAR_b: "environment", TF_VAR_undeclared: "(" };
  const outputs = await getPlannedOutputs(t, files, ["-var", "f=early", "-var-file=named.tfvars", "-var=g=late"], env);
  t.deepEqual(Object.values(outputs), ["environment", "tfvars", "json", "B", "a", "named", "late"]);
});

test("text is read by the variable's declared type", async (t) => {
  const types = {
    none: "",
    text: "type = string",
    size: "type = number",
    list: "type = list(string)",
    any: "type = any",
  };
  const blocks = Object.entries(types).map(
    ([name, type]) => `variable "${name}" { ${type} }\noutput "${name}" { value = var.${name} }\n`,
  );
  const args = ["none=[1]", 'text="a"', "size=1e3", "any={ a = 1 }"].map((setting) => `-var=${setting}`);
  const outputs = await getPlannedOutputs(t, { "main.tf": blocks.join("") }, args, { TF_VAR_list: "[1]" });
  t.deepEqual(outputs, { none: "[1]", text: '"a"', size: 1000, list: ["1"], any: { a: 1 } });
});

test("an undeclared variable is an error in an option and a warning in a file, like a failed check", async (t) => {
  const module =
    'variable "name" { default = "" }\ncheck "c" {\n assert {\n condition = var.name != ""\n error_message = "Name it."\n }\n}';
  assertFails(t, await plan({ "main.tf": module }, ["-var", "nmae=1"]), 1, /undeclared variable[^]*"name"/);
  const { status, stderr } = await plan({ "main.tf": module, "terraform.tfvars": 'token = "hunter2"' });
  t.regex(
    stderr,
    /^(?![^]*hunter2)Warning: Value for undeclared variable[^]*terraform\.tfvars:1:1[^]*Warning:[^]*Name it/,
  );
  t.is(status, 0);
});

const SECRET = 'variable "s" {\n type = map(number)\n sensitive = true\n}';
for (const [name, files, args, env] of [
  ["a wrong type in a file", { "terraform.tfvars": 's = { hunter2 = "hunter2" }' }],
  ["a syntax error in a file", { "terraform.tfvars": 's = "x" hunter2' }],
  ["a bare word in a file", { "terraform.tfvars": "s = hunter2" }],
  ["an unfinished heredoc", { "terraform.tfvars": "s = <<hunter2\n" }],
  ["a repeated key", { "terraform.tfvars": 's = { for n in [1, 2] : "hunter2" => n }' }],
  ["a repeated JSON key", { "terraform.tfvars.json": '{ "s": { "hunter2": 1, "hunter2": 2 } }' }],
  ["broken JSON", { "terraform.tfvars.json": '{ "s": hunter2 }' }],
  ["an option", {}, ["-var", "s={ a = hunter2 hunter2 }"]],
  ["the environment", {}, [], { TF_VAR_s: '"hunter2"' }],
  ["a broken state", { state: '{ "version": 4, "a": "hunter2" hunter2 }' }, ["--state", "state"]],
  ["a broken --known file", { known: '{ "a.b": hunter2 }' }, ["--known", "known"]],
]) {
  test(`no secret is shown for ${name}`, async (t) => {
    assertFails(t, await plan({ "main.tf": SECRET, ...files }, args, env), 1, /^(?![^]*hunter2)Error:/);
  });
}

test("a state from Terraform gives typed and sensitive attributes", async (t) => {
  const input = `terraform_data.c.output\nterraform_data.a["y z"].output.k\nterraform_data.b[0].triggers_replace\nlength(terraform_data.c.id)`;
  const { stdout } = await run(["console", sample, "--state", join(sample, "state.json")], { input });
  t.is(stdout, 'toset([\n  "a",\n  "b",\n])\n"y z"\n(sensitive value)\n36\n');
});

const stateOf = (...resources) =>
  JSON.stringify({ version: 4, resources: resources.map((rest) => ({ mode: "managed", type: "x_y", ...rest })) });
const attribute = (value) => ({ type: "get_attr", value });
const index = (value) => ({ type: "index", value: { value, type: typeof value } });

test("sensitive_attributes stay sensitive", async (t) => {
  const attributes = { open: "yes", secret: "hunter2", map: { a: "hunter2", b: "b" }, set: [{ key: "hunter2" }] };
  const paths = [[attribute("secret")], [attribute("map"), index("a")], [attribute("set"), index({ key: "hunter2" })]];
  const files = {
    "main.tf": `resource "x_y" "a" {}\nresource "x_y" "b" { all = [x_y.a.open, x_y.a.secret, x_y.a.map, x_y.a.set] }`,
    state: stateOf({ name: "a", instances: [{ attributes, sensitive_attributes: paths }] }),
  };
  const { after, after_sensitive } = JSON.parse((await plan(files, ["--state=state", "--json"])).stdout)
    .resource_changes[1].change;
  t.deepEqual(after.all, ["yes", null, { a: null, b: "b" }, null]);
  t.deepEqual(after_sensitive.all, [false, true, { a: true }, true]);
});

test("a state supplies only current objects, and --known overrides it", async (t) => {
  const saved = (id, more) => ({ attributes: { id, arn: "saved" }, ...more });
  const files = {
    "main.tf": `resource "x_y" "grown" { count = 2 }
      resource "x_y" "old" { count = 2 }
      module "m" {\n source = "./m"\n for_each = { "a.b" = 1 }\n}
      output "ids" { value = [x_y.grown[*].id, x_y.old[*].id, x_y.grown[0].arn, module.m["a.b"].id] }`,
    "m/main.tf": 'data "x_y" "d" {}\noutput "id" { value = data.x_y.d.id }',
    state: stateOf(
      { name: "grown", instances: [saved("g")] },
      {
        name: "old",
        instances: [saved("t", { index_key: 0, status: "tainted" }), saved("d", { index_key: 1, deposed: "00000001" })],
      },
      { name: "d", mode: "data", module: 'module.m["a.b"]', instances: [saved("m")] },
      { name: "removed", instances: [saved("r")] },
    ),
    known: '{ "x_y.grown": { "arn": "given" } }',
  };
  const { ids } = await getPlannedOutputs(t, files, ["--state", "state", "--known", "known"]);
  t.deepEqual(ids, [["g", null], [null, null], "given", "m"]);
});

test("a file that is not a version 4 state is rejected", async (t) => {
  const assertRejected = async (state, pattern) =>
    assertFails(t, await plan({ "main.tf": "", state }, ["--state", "state"]), 1, pattern);
  await assertRejected('{ "version": 3 }', /version 3/);
  await assertRejected('{ "format_version": "1.0" }', /terraform state pull/);
  await assertRejected('{ "version": 4, "resources": [null] }', /resources must be an array of objects/);
});

const SAVED = {
  "main.tf": `variable "a" {}\nvariable "b" {}\ndata "x_y" "d" {}\nmodule "m" { source = ".\\\\é m" }
    output "all" {\n\tvalue = [var.a, var.b, data.x_y.d.k, data.x_y.d.s, module.m.n]\n}`,
  "é m/main.tf.json": '{\n"output": { "n": { "value": "é" } }\n}',
  "terraform.tfvars": '# é\na = "é"',
  "terraform.tfvars.json": '{\n\t"b": "é"\n}',
  known: '{\n"data.x_y.d": { "k": "é" }\n}',
  state: stateOf({ name: "d", mode: "data", instances: [{ attributes: { s: "é" } }] }),
};
const SAVED_OPTIONS = ["--known", "known", "--state", "state"];

test("every kind of file may be encoded with CRLF and a byte order mark", async (t) => {
  const files = Object.entries(SAVED).map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
  t.deepEqual(await getPlannedOutputs(t, Object.fromEntries(files), SAVED_OPTIONS), { all: [..."ééééé"] });
});

for (const [name, text] of Object.entries(SAVED)) {
  test(`UTF-16 in ${name} is named as the cause`, async (t) => {
    const files = { ...SAVED, [name]: Buffer.from(`\ufeff${text}`, "utf16le") };
    assertFails(t, await plan(files, SAVED_OPTIONS), 1, new RegExp(`${name}" is encoded as UTF-16`));
  });
}
