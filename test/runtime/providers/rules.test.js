import test from "ava";
import { compileModule, evaluateModule } from "hcl2js";
import { isSensitive, isUnknown } from "hcl2js/runtime";
import { planModule } from "../../../dist/compiler/api/plan.js";
import { createMemoryFileSystem } from "../../../dist/compiler/config/index.js";
import { evaluateModuleInBothModes } from "../../support/module-modes.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const evaluateText = (text, ...args) => evaluateModuleInBothModes({ "main.tf": text }, ...args);

const createPolicy = (body = "", name = "p") => `
data "aws_iam_policy_document" "${name}" {
  statement { actions = ["a"] }
  ${body}
}
`;
const POLICY_JSON = '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"a"}]}';

const REGION_MODULE = `
data "aws_region" "r" {}
resource "aws_sns_topic" "t" { tags = { Name = "t" } }
output "o" { value = [data.aws_region.r.region, aws_sns_topic.t.region, aws_sns_topic.t.tags_all] }`;

test("region and tags_all are unknown with no provider block", (t) => {
  t.deepEqual(evaluateText(REGION_MODULE).outputs.o.map(isUnknown), [true, true, true]);
});

test("a provider block with no region determines only tags_all", (t) => {
  const [name, region, tags] = evaluateText(`provider "aws" {}\n${REGION_MODULE}`).outputs.o;
  t.deepEqual([isUnknown(name), isUnknown(region), tags], [true, true, { Name: "t" }]);
});

test("each call of a module has the configuration that it inherits or is passed", (t) => {
  const files = {
    "child/main.tf": REGION_MODULE,
    "outer/main.tf": 'module "m" { source = "../child" }\noutput "o" { value = module.m.o }',
    "main.tf": `
      variable "region" {}
      provider "aws" { region = var.region }
      provider "aws" {
        alias  = "east"
        region = "us-east-1"
        dynamic "default_tags" {
          for_each = ["prod"]
          content { tags = { Env = default_tags.value } }
        }
      }
      module "a" { source = "./outer" }
      module "b" {
        source    = "./outer"
        count     = 1
        providers = { aws = aws.east }
      }
      output "o" { value = [module.a.o, module.b[0].o] }`,
  };
  t.deepEqual(evaluateModuleInBothModes(files, { region: "eu-west-1" }).outputs.o, [
    ["eu-west-1", "eu-west-1", { Name: "t" }],
    ["us-east-1", "us-east-1", { Env: "prod", Name: "t" }],
  ]);
});

test("an unknown setting leaves only its own attribute unknown", (t) => {
  const { outputs } = evaluateText(`
    resource "terraform_data" "d" {}
    provider "aws" {
      region = "eu-west-1"
      default_tags { tags = { Id = terraform_data.d.id } }
    }
    ${REGION_MODULE}`);
  t.deepEqual(outputs.o.map(isUnknown), [false, false, true]);
});

test("known takes precedence over a rule, attribute by attribute", (t) => {
  const known = { "data.aws_region": { region: "a" }, aws_sns_topic: () => ({ region: "b" }) };
  const { outputs, data } = evaluateText(`provider "aws" { region = "eu-west-1" }\n${REGION_MODULE}`, {}, { known });
  t.deepEqual(outputs.o, ["a", "b", { Name: "t" }]);
  t.like(data["data.aws_region.r"], { region: "a", name: "eu-west-1" });
});

test("data has the arguments and known attributes of each instance, even if nothing reads it", (t) => {
  const { data, resources } = evaluateText(`${createPolicy("count = 1")}data "aws_vpc" "v" { id = "vpc-1" }`);
  t.deepEqual(Object.keys(data), ["data.aws_iam_policy_document.p[0]", "data.aws_vpc.v"]);
  t.like(data["data.aws_iam_policy_document.p[0]"], { minified_json: POLICY_JSON, statement: [{ actions: ["a"] }] });
  t.deepEqual([data["data.aws_vpc.v"], resources], [{ id: "vpc-1" }, {}]);
});

const DEPENDENCIES = `
resource "terraform_data" "one" { input = "x" }
resource "terraform_data" "none" { count = 0 }
locals { input = terraform_data.one.input }
module "empty" {
  source = "./empty"
  input  = local.input
}`;

for (const [title, body, isDeferred] of [
  ["a direct reference", "policy_id = terraform_data.one.input", true],
  ["a reference through a local", "policy_id = local.input", false],
  ["depends_on", "depends_on = [terraform_data.one]", true],
  ["depends_on with no instances", "depends_on = [terraform_data.none]", false],
  ["depends_on a module that depends on a change", "depends_on = [module.empty]", true],
  [
    "a condition and a reference through a local",
    'lifecycle {\nprecondition {\ncondition = local.input != ""\nerror_message = "m"\n}\n}',
    true,
  ],
]) {
  test(`a data source with ${title} is ${isDeferred ? "read during apply" : "read in the plan"}`, (t) => {
    const { data } = evaluateModuleInBothModes({
      "empty/main.tf": 'variable "input" {}',
      "main.tf": DEPENDENCIES + createPolicy(body),
    });
    t.is(data["data.aws_iam_policy_document.p"].json === undefined, isDeferred);
  });
}

test("a change defers a data source only in its own module instance, and through the depends_on of a call", (t) => {
  const { data } = evaluateModuleInBothModes({
    "child/main.tf": `
      variable "n" { default = 0 }
      resource "terraform_data" "d" { count = var.n }
      ${createPolicy("depends_on = [terraform_data.d]")}`,
    "main.tf": `
      resource "terraform_data" "d" {}
      module "a" {
        source = "./child"
        count  = 2
        n      = count.index
      }
      module "b" { source = "./child" }
      module "c" {
        source     = "./child"
        depends_on = [terraform_data.d]
      }`,
  });
  const readModules = Object.keys(data).filter((address) => data[address].json);
  t.deepEqual(
    readModules.map((address) => address.split(".data.")[0]),
    ["module.a[0]", "module.b"],
  );
});

test("a resource that the prior state leaves unchanged defers nothing, and a rule takes precedence over the state", (t) => {
  const text = `resource "terraform_data" "d" {}${createPolicy("depends_on = [terraform_data.d]")}
    output "o" { value = data.aws_iam_policy_document.p.minified_json }`;
  const state = new Map([
    ["terraform_data.d", { attributes: { id: "1", input: null, output: null, triggers_replace: null } }],
    ["data.aws_iam_policy_document.p", { attributes: { statement: [{ actions: ["a"] }], minified_json: "stale" } }],
  ]);
  t.is(planModule(createMemoryFileSystem({ "main.tf": text }), ".", { state }).outputs.o, POLICY_JSON);
});

for (const [body, detail] of [
  ['statement { sid = "A" }\nstatement { sid = "A" }', /statement blocks have the same Sid/],
  ['statement { effect = "allow" }', /effect must be "Allow" or "Deny"/],
  ['statement { resources = ["a", null] }', /resources must not be null/],
  ['version = "2008-10-17"\nstatement { resources = ["&{a}"] }', /must not contain a variable/],
  ['source_policy_documents = ["{secret"]', /^In source_policy_documents\[0\], the document must be JSON\.$/],
  ["override_policy_documents = [jsonencode({ Statement = [{ Sid = 1 }] })]", /Sid must be a string/],
]) {
  test(`a policy document is rejected: ${detail.source}`, (t) => {
    const error = t.throws(() => evaluateText(createPolicy(body)), { code: "invalid-policy-document" });
    t.regex(error.detail, detail);
    t.is(error.range.start.line, 2);
  });
}

const STATE_FILES = {
  "up.tfstate": JSON.stringify({
    version: 4,
    outputs: {
      zones: { value: ["b", "a"], type: ["set", "string"] },
      password: { value: "hunter2", type: "string", sensitive: true },
    },
  }),
  "terraform.tfstate.d/dev/terraform.tfstate": '{"version": 4, "outputs": {"zones": {"value": 1, "type": "number"}}}',
  "malformed.tfstate": '{"version": 4, "outputs": {"zones": {"value": 1}}}',
};

const createRemoteState = (settings) => ({
  ...STATE_FILES,
  "main.tf": `
    data "terraform_remote_state" "up" {
      defaults = { zones = [], tier = "small" }
      ${settings}
    }
    output "o" { value = data.terraform_remote_state.up.outputs }`,
});

test("remote state has its stored types and its defaults, and generated code lacks its sensitive outputs", async (t) => {
  const files = createRemoteState('backend = "local"\nconfig = { path = "${path.module}/up.tfstate" }');
  t.deepEqual(evaluateModule(files).outputs.o, { zones: ["a", "b"], tier: "small", password: "hunter2" });
  const { code, map } = compileModule(files);
  t.false((code + JSON.stringify(map)).includes("hunter2"));
  const { password, ...others } = (await app.importCode(code)).default().outputs.o;
  t.deepEqual([isUnknown(password), others], [true, { zones: ["a", "b"], tier: "small" }]);
});

test("remote state reads the file of its workspace", (t) => {
  t.is(evaluateModuleInBothModes(createRemoteState('backend = "local"\nworkspace = "dev"')).outputs.o.zones, 1);
});

test("remote state is unknown on another backend, and for a file that is absent, malformed or outside the root", (t) => {
  for (const [backend, path] of [
    ["s3", "up.tfstate"],
    ["local", "absent.tfstate"],
    ["local", "malformed.tfstate"],
    ["local", "../up.tfstate"],
  ]) {
    const files = createRemoteState(`backend = "${backend}"\nconfig = { path = "${path}" }`);
    t.true(isUnknown(evaluateModuleInBothModes(files).outputs.o), path);
  }
});

test("an undeclared provider function is unknown, and keeps the marks of its arguments", (t) => {
  const { locals } = evaluateText(`locals {
    results = [provider::x::f(), provider::x::f(null, 1) == null, "a\${provider::x::f([1]...).b}"]
    marked  = provider::x::f(sensitive(1))
  }`);
  t.deepEqual(locals.results.map(isUnknown), [true, true, true]);
  t.true(isSensitive(locals.marked));
  t.throws(() => evaluateText("locals { a = provider::terraform::f() }"), { code: "unknown-provider-function" });
});

test("a host function takes precedence over a provider function", (t) => {
  const functions = { "provider::aws::arn_parse": { parameters: [], returns: "number", implementation: () => 1 } };
  t.is(evaluateText("locals { a = provider::aws::arn_parse() }", {}, {}, { functions }).locals.a, 1);
});

test("generated code imports the provider functions that it calls", async (t) => {
  const { code } = compileModule({
    "main.tf": `
      variable "text" { type = string }
      locals { values = provider::terraform::decode_tfvars(var.text) }
      output "o" { value = provider::terraform::encode_expr(provider::aws::arn_parse(local.values.arn).resource) }`,
  });
  t.is((await app.importCode(code)).default({ text: 'arn = "arn:aws:s3:::b"' }).outputs.o, '"b"');
});

test("generated code has only the rules that the module observes, and no other provider settings", (t) => {
  const compileText = (text) => {
    const provider = 'provider "aws" {\nregion = "eu-west-1"\nsecret_key = "hunter2"\n}\n';
    const { code, map } = compileModule({ "main.tf": `${provider}resource "aws_sns_topic" "t" {}\n${text}` });
    t.false((code + JSON.stringify(map)).includes("hunter2"));
    return code;
  };
  t.notRegex(compileText(""), /runtime\/providers|configureProvider/);
  t.regex(
    compileText('output "o" { value = aws_sns_topic.t.region }'),
    /import \{ ?planRegion ?\} from "hcl2js\/runtime\/providers\/aws\/index"/,
  );
});
