import test from "ava";
import { planModule } from "hcl2js/node";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

function planFiles(files, options) {
  const root = writeTree(app, typeof files === "string" ? { "main.tf": files } : files);
  return planModule(root, { root, ...options });
}

const containsSecret = (plan) => JSON.stringify(plan).includes("hunter2");

const VARIABLE = 'variable "v" { default = "hunter2" }\n';
const createResource = (body) => `resource "acme_thing" "a" {\n${body}\n}\n`;
const createCall = (body) => `module "child" {\nsource = "./child"\n${body}\n}\n`;

const SENSITIVE_CASES = {
  "a sensitive default": 'variable "v" {\n default = { hunter2 = true }\n sensitive = true\n}',
  "a sensitive input": { "main.tf": 'variable "v" { sensitive = true }', "terraform.tfvars": 'v = "hunter2"' },
  "a variable with a secret name": 'variable "api_token" { default = "hunter2" }',
  "an attribute of a variable with a secret name": 'variable "v" { default = [{ password = "hunter2" }] }',
  "a constant under a secret name": createResource('password = "hunter2"'),
  "a constant in a nested block": createResource('login {\n password = "hunter2"\n}'),
  "a constant that the schema marks":
    'resource "aws_ssm_parameter" "a" {\n name = "a"\n type = "String"\n value = "hunter2"\n}',
  "a constant sensitive output": 'output "o" {\n value = { hunter2 = 1 }\n sensitive = true\n}',
  "a variable in a sensitive output": `${VARIABLE}output "o" {\n value = var.v\n sensitive = true\n}`,
  "a variable in a secret argument": VARIABLE + createResource("password = base64encode(var.v)"),
  "a variable under a secret key": VARIABLE + createResource("settings = { password = var.v }"),
  "a variable in a call of sensitive": VARIABLE + createResource("name = sensitive(var.v)"),
  "a variable behind locals": `${VARIABLE}locals {\n a = var.v\n b = [local.a]\n}\n${createResource("password = local.b[0]")}`,
  "a for_each value": createResource('for_each = { a = "hunter2" }\npassword = each.value'),
  "an iterator":
    VARIABLE + createResource('dynamic "login" {\n for_each = [var.v]\n content { password = login.value }\n}'),
  "a loop variable": VARIABLE + createResource("users = [for item in [var.v] : { password = item }]"),
  "a connection": VARIABLE + createResource('connection {\n host = "a"\n password = var.v\n}'),
  "a provisioner": createResource('provisioner "local-exec" { command = "login hunter2" }'),
  "a provider's credential": 'provider "aws" { secret_key = "hunter2" }',
  "a variable in a provider's credential": `${VARIABLE}provider "aws" { secret_key = var.v }`,
  "a provider's URL with credentials": 'provider "aws" { http_proxy = "http://user:hunter2@proxy.example" }',
  "any string of a provider with no schema": 'provider "acme" { headers = { Authorization = "hunter2" } }',
  "a sensitive output of a remote state": {
    "main.tf": 'data "terraform_remote_state" "a" {\n backend = "local"\n config = { path = "other.json" }\n}',
    "other.json": JSON.stringify({ version: 4, outputs: { a: { value: "hunter2", type: "string", sensitive: true } } }),
  },
  "an argument for a sensitive variable": {
    "main.tf": VARIABLE + createCall('a = "hunter2"\nb = var.v'),
    "child/main.tf": 'variable "a" { sensitive = true }\nvariable "b" { sensitive = true }',
  },
  "an argument that the child uses as a secret": {
    "main.tf": createCall('v = "hunter2"'),
    "child/main.tf": VARIABLE + createResource("password = var.v"),
  },
  "an output that the caller uses as a secret": {
    "main.tf": createCall("") + createResource("password = module.child.o"),
    "child/main.tf": 'output "o" { value = "hunter2" }',
  },
};

for (const [name, files] of Object.entries(SENSITIVE_CASES)) {
  test(`${name} is shown only with showSensitive`, (t) => {
    t.false(containsSecret(planFiles(files)));
    t.true(containsSecret(planFiles(files, { showSensitive: true })));
  });
}

const UNPRINTABLE_CASES = {
  "the source address of a module": {
    "main.tf": 'module "child" { source = "git::https://user:hunter2@example.com/a.git?sshkey=hunter2" }',
    ".terraform/modules/modules.json": JSON.stringify({
      Modules: [{ Key: "child", Source: "git::https://user:hunter2@example.com/a.git?sshkey=hunter2", Dir: "child" }],
    }),
    "child/main.tf": "",
  },
  "an ephemeral default": 'variable "v" {\n default = "hunter2"\n ephemeral = true\n}',
  "a write-only constant": createResource('value_wo = "hunter2"'),
  "a variable in a write-only argument": VARIABLE + createResource("value_wo = var.v"),
  "an argument for an ephemeral variable": {
    "main.tf": createCall('v = "hunter2"'),
    "child/main.tf": 'variable "v" { ephemeral = true }',
  },
};

for (const [name, files] of Object.entries(UNPRINTABLE_CASES))
  test(`${name} is never shown`, (t) => t.false(containsSecret(planFiles(files, { showSensitive: true }))));

test("the parts of a variable that no secret reads stay visible", (t) => {
  const { variables } = planFiles(
    'variable "v" { default = { host = "db", pin = 1234, enabled = true } }\n' +
      createResource("name = var.v.host\npassword = var.v.enabled ? var.v.pin : null"),
  );
  t.deepEqual(variables.v.value, { host: "db", pin: null, enabled: true });
});

test("a secret attribute of a data source is null in the prior state", (t) => {
  const known = { "data.acme_login.a": { user: "root", password: "hunter2" } };
  const { prior_state } = planFiles('data "acme_login" "a" {}', { known });
  t.like(prior_state.values.root_module.resources[0], {
    values: { user: "root", password: null },
    sensitive_values: { password: true },
  });
});

test("the message of a failed check is redacted if it has a secret", (t) => {
  const plan = planFiles(
    'variable "v" {\n default = "hunter2"\n sensitive = true\n}\n' +
      'check "c" {\n assert {\n condition = var.v == ""\n error_message = "It is ${var.v}."\n}\n}',
  );
  t.is(plan.checks[0].status, "fail");
  t.false(containsSecret(plan));
});
