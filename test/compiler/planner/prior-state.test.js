import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { projectRoot, createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
const { run } = createCliRunner(app);
test.after.always(app.remove);

/** Terraform 1.15.5 wrote its state.json for an earlier configuration, and planned its output-changes.json. */
const sample = join(projectRoot, "test/samples/prior-state");
const sampleArguments = [sample, "--state", join(sample, "state.json")];
const UNKNOWN = "(unknown)";

const runPlan = (files) => run(["plan", "--json", "--state", "state"], { cwd: writeTree(app, files) });

function mergeUnknowns(value, unknown) {
  if (unknown === true) return UNKNOWN;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => mergeUnknowns(item, unknown?.[index]));
  const names = Object.keys({ ...value, ...unknown });
  return Object.fromEntries(names.map((name) => [name, mergeUnknowns(value[name], unknown?.[name])]));
}

const getOutputs = (changes) =>
  Object.fromEntries(
    Object.entries(changes).map(([name, change]) => [name, mergeUnknowns(change.after, change.after_unknown)]),
  );

async function planOutputs(t, source, ...resources) {
  const state = JSON.stringify({ version: 4, resources });
  const { stdout, stderr } = await runPlan({ "main.tf": source, state });
  t.is(stderr, "");
  return getOutputs(JSON.parse(stdout).output_changes);
}

const createResource = (name, attributes, mode = "managed") => ({
  mode,
  type: "x_y",
  name,
  instances: [{ attributes: { id: name, ...attributes } }],
});

test("updates, replacements, ignore_changes and moved blocks match Terraform's plan", async (t) => {
  const expected = JSON.parse(readFileSync(join(sample, "output-changes.json"), "utf8"));
  const { stdout } = await run(["plan", ...sampleArguments, "--json"]);
  t.deepEqual(getOutputs(JSON.parse(stdout).output_changes), getOutputs(expected));
});

test("the console evaluates a replacement trigger that the expression does not read", async (t) => {
  const input = "terraform_data.triggered.output\nterraform_data.triggered_by_id.output";
  t.is((await run(["console", ...sampleArguments], { input })).stdout, '(known after apply)\n"same"\n');
});

for (const [title, body, attributes, isUnchanged] of [
  ["a converted primitive", 'a = "80"\nb = true', { a: 80, b: "true" }, true],
  ["a changed primitive", 'a = "new"', { a: "old" }, false],
  ["a new argument", "a = 1", { a: null }, false],
  ["an unknown argument", "a = timestamp()", { a: "2020-01-01T00:00:00Z" }, false],
  ["a sensitive argument", 'a = sensitive("same")', { a: "same" }, true],
  ["an empty argument", "a = []", { a: null }, true],
  ["a write-only argument", 'a_wo = "new"', { a_wo: null }, true],
  ["a sorted set", 'a = ["b", "a"]', { a: ["a", "b"] }, true],
  ["a reordered list", 'a = ["a", "b"]', { a: ["b", "a"] }, false],
  ["a removed map key", "tags = { a = 1 }", { tags: { a: "1", b: "2" } }, false],
  ["normalized JSON", "a = jsonencode({ a = 1, b = 2 })", { a: '{ "b": 2, "a": 1 }' }, true],
  ["reordered blocks", "b { n = 2 }\nb { n = 1 }", { b: [1, 2].map((n) => ({ n, computed: "c" })) }, true],
  ["a changed block", "b { n = 2 }", { b: [{ n: 1 }] }, false],
  ["a removed block", "b { n = 1 }", { b: [{ n: 1 }, { n: 2 }] }, false],
  ["a single block", "b { n = 1 }", { b: { n: 1, computed: "c" } }, true],
  ["an ignored block attribute", "b { n = 2 }\nlifecycle { ignore_changes = [b[0].n] }", { b: [{ n: 1 }] }, true],
  ["an ignored block", "b { n = 2 }\nlifecycle { ignore_changes = [b] }", { b: { n: 1 } }, true],
  ["an ignored key", 't = { a = 1 }\nlifecycle { ignore_changes = [t["b"]] }', { t: { a: "1", b: "2" } }, true],
]) {
  test(`with no schema, ${title} ${isUnchanged ? "keeps" : "invalidates"} the computed attributes`, async (t) => {
    const source = `resource "x_y" "a" {\n${body}\n}\noutput "id" { value = x_y.a.id }`;
    t.deepEqual(await planOutputs(t, source, createResource("a", attributes)), { id: isUnchanged ? "a" : UNKNOWN });
  });
}

test("an ignored block reads back from the state", async (t) => {
  const source = `resource "x_y" "a" {\n b { n = 2 }\n lifecycle { ignore_changes = all }\n}
    output "n" { value = x_y.a.b[0].n }`;
  t.deepEqual(await planOutputs(t, source, createResource("a", { b: [{ n: 1 }] })), { n: 1 });
});

test("the prior value of an ignored sensitive argument stays sensitive", async (t) => {
  const { stdout } = await runPlan({
    "main.tf": 'resource "x_y" "a" {\n a = sensitive("new")\n lifecycle { ignore_changes = [a] }\n}',
    state: JSON.stringify({ version: 4, resources: [createResource("a", { a: "hunter2" })] }),
  });
  const { after, after_sensitive } = JSON.parse(stdout).resource_changes[0].change;
  t.deepEqual([after, after_sensitive], [{ a: null }, { a: true }]);
});

test("an argument that the state marks sensitive is redacted", async (t) => {
  const resource = createResource("a", { pin: "old" });
  resource.instances[0].sensitive_attributes = [[{ type: "get_attr", value: "pin" }]];
  const state = JSON.stringify({ version: 4, resources: [resource] });
  const { stdout } = await runPlan({ "main.tf": 'resource "x_y" "a" { pin = "hunter2" }', state });
  const { after, after_sensitive } = JSON.parse(stdout).resource_changes[0].change;
  t.deepEqual([after, after_sensitive], [{ pin: null }, { pin: true }]);
});

test("a data source is unknown if its arguments or its managed dependencies change", async (t) => {
  const source = `resource "x_y" "changed" { a = "new" }\nresource "x_y" "same" {}
    data "x_y" "argument" { a = "new" }
    data "x_y" "explicit" { depends_on = [x_y.changed] }
    data "x_y" "implicit" { a = x_y.changed.a }
    data "x_y" "current" { depends_on = [x_y.same] }
    output "ids" { value = [data.x_y.argument.id, data.x_y.explicit.id, data.x_y.implicit.id, data.x_y.current.id] }`;
  const outputs = await planOutputs(
    t,
    source,
    createResource("changed", { a: "old" }),
    createResource("same"),
    createResource("argument", { a: "old" }, "data"),
    createResource("explicit", {}, "data"),
    createResource("implicit", { a: "new" }, "data"),
    createResource("current", {}, "data"),
  );
  t.deepEqual(outputs, { ids: [UNKNOWN, UNKNOWN, UNKNOWN, "current"] });
});

test("a move does not displace the instance at its destination", async (t) => {
  const source = 'resource "x_y" "b" {}\nmoved {\n from = x_y.a\n to = x_y.b\n}\noutput "id" { value = x_y.b.id }';
  const resources = [createResource("a"), createResource("b")];
  t.deepEqual(await planOutputs(t, source, ...resources), { id: "b" });
  t.deepEqual(await planOutputs(t, source, ...resources.toReversed()), { id: "b" });
});

test("JSON syntax has ignore_changes and moved blocks", async (t) => {
  const { stdout } = await runPlan({
    "main.tf.json": JSON.stringify({
      resource: { x_y: { b: { a: "new", lifecycle: { ignore_changes: ["a"] } } } },
      moved: [{ from: "x_y.a", to: "x_y.b" }],
    }),
    state: JSON.stringify({ version: 4, resources: [createResource("a", { a: "old" })] }),
  });
  t.deepEqual(JSON.parse(stdout).resource_changes[0].change.after, { a: "old" });
});

test("an empty state file has no instances", async (t) => {
  const { stdout } = await runPlan({ "main.tf": 'resource "x_y" "a" {}\noutput "id" { value = x_y.a.id }', state: "" });
  t.deepEqual(getOutputs(JSON.parse(stdout).output_changes), { id: UNKNOWN });
});

for (const [source, pattern] of [
  ["moved {\n from = x_y.a.id\n to = x_y.b\n}", /Invalid address[^]*main\.tf:2:9/],
  ["moved {\n from = x_y.a\n to = module.b\n}", /Invalid "moved" addresses/],
  ['resource "x_y" "a" {\n lifecycle { ignore_changes = ["*"] }\n}', /Invalid ignore_changes wildcard/],
]) {
  test(`${pattern.source} is reported`, async (t) => {
    assertFails(t, await run(["plan"], { cwd: writeTree(app, { "main.tf": source }) }), 1, pattern);
  });
}
