// Each plan.json is the output of `terraform show -json` from Terraform 1.15.5. That of aws used its provider 6.46.0.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { planModule } from "hcl2js/node";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp, projectRoot } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const getSamplePath = (name) => join(projectRoot, "test/samples/plan-document", name);
const readRecordedPlan = (name) => JSON.parse(readFileSync(join(getSamplePath(name), "plan.json"), "utf8"));
const planSample = (name) => planModule(getSamplePath(name), { showSensitive: true });
const planFiles = (files, options) => {
  const directory = writeTree(app, files);
  return planModule(directory, { root: directory, ...options });
};

/** Terraform lists relevant attributes and child modules in the iteration order of a map. */
function normalizePlan(plan) {
  const sortByText = (items, getKey) => items.toSorted((a, b) => getKey(a).localeCompare(getKey(b)));
  return JSON.parse(JSON.stringify(plan), (key, value) => {
    if (key === "timestamp" || key === "location") return undefined;
    if (key === "relevant_attributes")
      return sortByText(value, ({ resource, attribute }) => `${resource} ${attribute}`);
    return key === "child_modules" ? sortByText(value, ({ address }) => address) : value;
  });
}

test("with the built-in provider, the document is Terraform's apart from an ephemeral value", (t) => {
  const expected = normalizePlan(readRecordedPlan("built-in"));
  expected.variables.session.value = null;
  expected.configuration.root_module.variables.session.default = null;
  const actual = planSample("built-in");
  t.deepEqual(normalizePlan(actual), expected);
  t.deepEqual(Object.keys(actual), Object.keys(readRecordedPlan("built-in")));
  t.regex(actual.timestamp, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
});

test("with the AWS provider, the configuration, references and instances are Terraform's", (t) => {
  const [actual, expected] = [planSample("aws"), readRecordedPlan("aws")].map(normalizePlan);
  t.deepEqual(actual.configuration, expected.configuration);
  t.deepEqual(actual.relevant_attributes, expected.relevant_attributes);
  const listChanges = (plan) =>
    plan.resource_changes.map(({ change, ...identity }) => ({ ...identity, actions: change.actions }));
  t.deepEqual(listChanges(actual), listChanges(expected));
  const listReadPolicies = (plan) =>
    plan.prior_state.values.root_module.resources.map(({ address, values }) => [address, values.json]);
  t.deepEqual(listReadPolicies(actual), listReadPolicies(expected));
});

test("a change has the location of its block and of each module call", (t) => {
  const { resource_changes } = planFiles({
    "main.tf": '\nmodule "a" {\n  source = "./a"\n  count = 1\n}',
    "a/calls.tf": 'module "b" { source = "./b" }',
    "a/b/main.tf": '\n\n  resource "terraform_data" "x" {}',
  });
  const createRange = (line, start, end) => ({ start: { line, column: start }, end: { line, column: end } });
  t.deepEqual(resource_changes[0].location, {
    file: "a/b/main.tf",
    range: createRange(3, 3, 32),
    module_calls: [
      { address: "module.a[0].module.b", file: "a/calls.tf", range: createRange(1, 1, 11) },
      { address: "module.a[0]", file: "main.tf", range: createRange(2, 1, 11) },
    ],
  });
});

test("version constraints and provider names are canonical", (t) => {
  const { configuration } = planFiles({
    "main.tf": `terraform {\n required_providers {
      random = { source = "hashicorp/random", version = "~> 3.0, != 3.1, >= 3" }
      acme = { source = "example.com/Acme/acme", version = "= 1.2" }\n}\n}`,
  });
  t.deepEqual(configuration.provider_config, {
    acme: { name: "acme", full_name: "example.com/acme/acme", version_constraint: "1.2.0" },
    random: {
      name: "random",
      full_name: "registry.terraform.io/hashicorp/random",
      version_constraint: ">= 3.0.0, ~> 3.0, != 3.1.0",
    },
  });
});

test("a plan with targets is incomplete, and one with no changes is not applyable", (t) => {
  const files = { "main.tf": 'output "a" { value = 1 }\noutput "b" { value = null }' };
  t.like(planFiles(files), { complete: true, applyable: true });
  t.like(planFiles(files, { targets: ["output.b"] }), { complete: false, applyable: false });
});

test("the target of an import block has its id", (t) => {
  const { resource_changes } = planFiles({
    "main.tf": 'resource "acme_thing" "a" { count = 2 }\nimport {\n to = acme_thing.a[1]\n id = "b"\n}',
  });
  t.deepEqual(
    resource_changes.map(({ change }) => change.importing),
    [undefined, { id: "b" }],
  );
});

test("the default registry of a provider is that of the dialect", (t) => {
  const { resource_changes } = planFiles({ "main.tf": 'resource "null_resource" "a" {}' }, { dialect: "opentofu" });
  t.is(resource_changes[0].provider_name, "registry.opentofu.org/hashicorp/null");
});
