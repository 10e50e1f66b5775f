import test from "ava";
import { createCliRunner } from "../../support/cli.js";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
const { run } = createCliRunner(app);
test.after.always(app.remove);

const runIn = (files, args) => run(args, { cwd: writeTree(app, files) });

const attributes = {
  id: { type: "string", computed: true },
  port: { type: "number", optional: true },
  zones: { type: ["set", "string"], optional: true },
  hops: { type: ["list", "string"], optional: true },
  pin: { type: "string", optional: true, sensitive: true },
};
const SCHEMA = JSON.stringify({
  format_version: "1.0",
  provider_schemas: {
    "registry.terraform.io/hashicorp/acme": { resource_schemas: { acme_rule: { block: { attributes } } } },
  },
});
const SCHEMA_OPTION = ["--provider-schema", "schema.json"];

const createFiles = (body) => ({
  "schema.json": SCHEMA,
  "main.tf": `resource "acme_rule" "r" {\n${body}\n}\noutput "id" { value = acme_rule.r.id }\n`,
});

/** Plans `body` against a state in which the resource has `prior`. */
async function planWithState(body, prior, args = []) {
  const instances = [{ attributes: { id: "r-1", ...prior } }];
  const state = { version: 4, resources: [{ mode: "managed", type: "acme_rule", name: "r", instances }] };
  const files = { ...createFiles(body), "state.json": JSON.stringify(state) };
  return (await runIn(files, ["plan", "--state", "state.json", ...SCHEMA_OPTION, ...args])).stdout;
}

test("the JSON plan has every attribute of a given schema", async (t) => {
  const { stdout } = await runIn(createFiles('port = "443"\npin = "1234"'), ["plan", "--json", ...SCHEMA_OPTION]);
  const { after, after_unknown, after_sensitive } = JSON.parse(stdout).resource_changes[0].change;
  t.deepEqual(after, { port: 443, zones: null, hops: null, pin: null });
  t.deepEqual([after_unknown, after_sensitive], [{ id: true }, { pin: true }]);
});

test("the state is compared by the schema", async (t) => {
  for (const [body, prior, isUnchanged] of [
    ['zones = ["b", "a", "b"]\nport = "1"', { zones: ["a", "b"], port: 1 }, true],
    ['hops = ["b", "a"]', { hops: ["a", "b"] }, false],
    ["", { port: 1 }, false],
    ["lifecycle { ignore_changes = [port] }", { port: 1 }, true],
  ]) {
    const { id } = JSON.parse(await planWithState(body, prior, ["--json"])).output_changes;
    t.is(id.after, isUnchanged ? "r-1" : undefined, body);
  }
});

test("a sensitive attribute that ignore_changes takes from the state is not printed", async (t) => {
  const text = await planWithState("lifecycle { ignore_changes = [pin] }", { pin: "1234" });
  t.regex(text, /pin = \(sensitive value\)/);
});

test("build and plan print the warnings of a bundled schema", async (t) => {
  const files = { "main.tf": 'resource "random_pet" "p" { prefx = "a" }' };
  for (const args of [["plan"], ["build", ".", "-o", "out.js"]]) {
    const { stderr } = await runIn(files, args);
    t.regex(stderr, /^Warning: Unsupported argument[^]*Did you mean "prefix"/);
  }
});

test("a schema file that is not JSON is rejected", async (t) => {
  const { stderr } = await runIn({ ...createFiles(""), "schema.json": "{" }, ["plan", ...SCHEMA_OPTION]);
  t.regex(stderr, /Invalid provider schema/);
});
