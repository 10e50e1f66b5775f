import test from "ava";
import { compileModule, evaluateModule } from "hcl2js";
import { isUnknown } from "hcl2js/runtime";
import { isSecretName } from "../../../dist/runtime/module/schemaless.js";
import { createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
const { run } = createCliRunner(app);
test.after.always(app.remove);

const runIn = (files, args, input) => run(args, { cwd: writeTree(app, files), input });

const WRITE_ONLY = {
  "main.tf": `variable "e" {\n default = "ephemeral-hunter2"\n ephemeral = true\n}
    resource "db" "a" {
      password_wo = "literal-hunter2"
      password_wo_version = 1
      login { token_wo = var.e }
    }
    output "o" { value = [db.a.password_wo, db.a.login[0].token_wo] }`,
};

test("write-only values are not printed, even with --show-sensitive", async (t) => {
  const files = { ...WRITE_ONLY, "object.tf": 'resource "db" "b" { login = { token_wo = "hunter2" } }' };
  const text = await runIn(files, ["plan", "--show-sensitive"]);
  t.regex(text.stdout, /password_wo += \(write-only attribute\)[^]*token_wo = \(write-only attribute\)/);
  const json = await runIn(files, ["plan", "--show-sensitive", "--json"]);
  t.deepEqual(JSON.parse(json.stdout).output_changes.o.after, [null, null]);
  const session = await runIn(files, ["console"], "db.a\ndb.b\nvar.e");
  t.regex(session.stdout, /"password_wo" = null[^]*\(ephemeral value\)/);
  t.notRegex(text.stdout + json.stdout + session.stdout, /hunter2/);
});

test("a compiled module neither returns nor embeds a write-only value", (t) => {
  const { resources, outputs } = evaluateModule(WRITE_ONLY, {}, { known: { "db.a": { password_wo: "known" } } });
  t.deepEqual(resources, { "db.a": { password_wo_version: 1, login: [{}] } });
  t.deepEqual(outputs.o, [null, null]);
  t.notRegex(compileModule(WRITE_ONLY).code, /literal-hunter2/);
});

const SECRET_NAMES = {
  "main.tf": `variable "pw" { default = "hunter2" }
    resource "db" "a" {
      password = var.pw
      manage_password = true
      secret_id = "visible"
      users = tolist([{ name = "visible", api_key = var.pw }])
      secret {\n name = "visible"\n value = var.pw\n}
    }
    resource "app" "b" { url = "db://admin:\${db.a.password}@host" }
    output "derived" { value = { upper = upper(db.a.password), known = db.a.auth_token } }`,
  known: '{ "db.a": { "auth_token": "hunter2" } }',
};

test("secret-named attributes, and the values derived from them, are redacted", async (t) => {
  const text = await runIn(SECRET_NAMES, ["plan", "--known=known"]);
  t.regex(text.stdout, / password += \(sensitive value\)/);
  const json = await runIn(SECRET_NAMES, ["plan", "--known=known", "--json"]);
  const { resource_changes, output_changes } = JSON.parse(json.stdout);
  t.deepEqual(resource_changes[1].change.after, {
    password: null,
    manage_password: true,
    secret_id: "visible",
    users: [{ name: "visible", api_key: null }],
    secret: [{ name: "visible", value: null }],
  });
  t.true(resource_changes[1].change.after_sensitive.password);
  t.true(output_changes.derived.after_sensitive);
  const session = await runIn(SECRET_NAMES, ["console", "--known=known"], "db.a\napp.b.url");
  t.regex(session.stdout, /"password" = \(sensitive value\)[^]*\}\n\(sensitive value\)\n$/);
  t.notRegex(text.stdout + json.stdout + session.stdout, /hunter2/i);
});

test("--show-sensitive and nonsensitive reveal a redacted value", async (t) => {
  const { stdout } = await runIn(SECRET_NAMES, ["plan", "--known=known", "--json", "--show-sensitive"]);
  t.like(JSON.parse(stdout).output_changes.derived, { after: { upper: "HUNTER2" }, after_sensitive: false });
  t.is((await runIn(SECRET_NAMES, ["console"], "nonsensitive(db.a.password)")).stdout, '"hunter2"\n');
});

test("a name that only resembles a secret's does not invalidate a module", async (t) => {
  const source = 'resource "x" "a" { token = "k" }\nresource "x" "b" { for_each = toset([x.a.token]) }';
  t.regex((await runIn({ "main.tf": source }, ["plan"])).stdout, /x\.b\["k"\] will be created/);
});

test("the secret noun must end the name", (t) => {
  const secretNames = ["master_password", "client_secret", "private_key_pem", "secret_string", "primary_access_key"];
  const otherNames = ["password_length", "secret_arn", "kms_key_id", "public_key", "token_validity", "key", "value"];
  t.deepEqual(
    [...secretNames, ...otherNames].filter((name) => isSecretName(name, "x_y")),
    secretNames,
  );
  t.true(isSecretName("value", "aws_ssm_parameter"));
});

test("an unset write-only argument is null, and its computed flag is unknown", (t) => {
  const source = 'resource "db" "a" {}\noutput "o" { value = [db.a.password_wo, db.a.has_password_wo] }';
  const [password, hasPassword] = evaluateModule({ "main.tf": source }).outputs.o;
  t.is(password, null);
  t.true(isUnknown(hasPassword));
});
