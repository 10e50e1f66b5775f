import { join } from "node:path";
import test from "ava";
import { HclError } from "hcl2js";
import { planModule } from "hcl2js/node";
import { createCliRunner } from "../../support/cli.js";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp, projectRoot } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const getOutputs = ({ output_changes }) =>
  Object.fromEntries(Object.entries(output_changes).map(([name, { after }]) => [name, after]));

test("returns what plan --json prints", async (t) => {
  const directory = join(projectRoot, "test/samples/plan");
  const state = join(directory, "state.json");
  const { stdout } = await createCliRunner(app).run(["plan", "--json", "--state", state], { cwd: directory });
  const plan = planModule(directory, { root: directory, state });
  t.deepEqual(plan, { ...JSON.parse(stdout), timestamp: plan.timestamp });
});

test("variables override variableFiles, which override terraform.tfvars", (t) => {
  const directory = writeTree(app, {
    "main.tf": [..."abc"].map((name) => `variable "${name}" {}\noutput "${name}" { value = var.${name} }\n`).join(""),
    "terraform.tfvars": "a = 1\nb = 1\nc = 1",
    "other.tfvars": "b = 2\nc = 2",
  });
  const options = { variableFiles: [join(directory, "other.tfvars")], variables: { b: undefined, c: [3] } };
  t.deepEqual(getOutputs(planModule(directory, options)), { a: 1, b: 2, c: [3] });
});

test("takes known values, functions among them, and a workspace", (t) => {
  const directory = writeTree(app, {
    "main.tf": 'resource "acme_thing" "a" { name = terraform.workspace }\noutput "id" { value = acme_thing.a.id }',
  });
  const known = { acme_thing: ({ name }) => ({ id: `id-${name}` }) };
  t.deepEqual(getOutputs(planModule(directory, { known, workspace: "test" })), { id: "id-test" });
});

test("passes warnings to onWarning", (t) => {
  const details = [];
  const directory = writeTree(app, {
    "main.tf": 'check "c" {\n assert {\n condition = path.module == ""\n error_message = "Failed."\n}\n}',
  });
  planModule(directory, { onWarning: ({ detail }) => details.push(detail) });
  t.deepEqual(details, ["Failed."]);
});

test("rejects invalid arguments", (t) => {
  const directory = writeTree(app, { "main.tf": 'variable "size" {\n type = number\n default = 1\n}' });
  const assertRejects = (path, options, message) =>
    t.throws(() => planModule(path, options), { instanceOf: HclError, message });
  assertRejects(join(directory, "missing"), {}, /missing/);
  assertRejects(directory, null, /options argument/);
  assertRejects(directory, { showSensitive: "false" }, /showSensitive/);
  assertRejects(directory, { variableFiles: "a.tfvars" }, /variableFiles/);
  assertRejects(directory, { variables: { sise: 1 } }, /Did you mean "size"/);
  assertRejects(directory, { variables: { size: "large" } }, /var\.size/);
  assertRejects(directory, { variables: { size: () => 1 } }, /var\.size/);
  assertRejects(directory, { known: { "a b": {} } }, /not a resource address/);
});
