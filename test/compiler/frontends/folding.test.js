import test from "ava";
import { compileModule, evaluateModule, HclError, isSensitive, isUnknown } from "hcl2js";
import { createHash } from "node:crypto";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { importSource } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const SECRET = "hunter2";
const KEY_HASH = createHash("sha256").update(SECRET).digest("hex");
const CONFIG = {
  region: "eu",
  password: SECRET,
  absent: null,
  greeting: "in ${zone}",
  zones: { a: 1, b: 2 },
  users: Array.from({ length: 300 }, (_, index) => ({ id: index, token: SECRET })),
};
const DATA_FILES = {
  "cfg.json": JSON.stringify(CONFIG),
  "key.pem": SECRET,
  "cfg.yaml": `region: \${region}\npassword: ${SECRET}`,
  "page.tftpl": '${name} ${jsondecode(file("cfg.json")).region}',
  "reader/main.tf": `variable "cfg" {
      validation {
        condition     = var.cfg.region == "eu"
        error_message = "Unsupported region."
      }
    }
    output "region" { value = var.cfg.region }`,
  "provider/main.tf": 'output "cfg" { value = jsondecode(file("${path.module}/../cfg.json")) }',
};
const PREAMBLE = `
variable "zone" { default = "b" }
locals {
  cfg = jsondecode(file("\${path.module}/cfg.json"))
  key = sensitive(file("key.pem"))
}
module "reader" {
  source = "./reader"
  cfg    = local.cfg
}
module "provider" { source = "./provider" }
`;

const createFiles = (expression) => ({ ...DATA_FILES, "main.tf": `${PREAMBLE}output "o" { value = ${expression} }` });
const assertNoSecret = (t, { code, map, declaration }) =>
  t.false(JSON.stringify([code, map, declaration]).includes(SECRET));

for (const [expression, expected] of [
  ['jsondecode(file("cfg.json")).region', "eu"],
  ["local.cfg.region", "eu"],
  ["local.cfg.zones[var.zone]", 2],
  ['lookup(local.cfg, "region", "us")', "eu"],
  ["try(local.cfg.missing, var.zone)", "b"],
  ["[for user in local.cfg.users : user.id if user.id < 2]", [0, 1]],
  ["flatten([local.cfg.users[*].id, var.zone])[299]", 299],
  ['"${var.zone}-${length(local.cfg.users)}"', "b-300"],
  ['tostring(length(local.cfg.zones) / length("${var.zone}cd"))', "0.6666666666666666667"],
  ['yamldecode(templatefile("cfg.yaml", { region = "eu" })).region', "eu"],
  ['templatefile("page.tftpl", { name = var.zone })', "b eu"],
  ['var.zone == "a" ? local.cfg.missing : 1', 1],
  ["templatestring(local.cfg.greeting, { zone = var.zone })", "in b"],
  ['lookup(local.cfg, "region", var.zone)', "eu"],
  ['lookup(local.cfg, "missing", var.zone)', "b"],
  ["module.reader.region", "eu"],
  ["module.provider.cfg.region", "eu"],
  ["nonsensitive(sha256(local.key))", KEY_HASH],
  ['nonsensitive(jsondecode(sensitive(file("cfg.json"))).region)', "eu"],
]) {
  test(`a targeted build embeds only the value of ${expression}`, async (t) => {
    const files = createFiles(expression);
    const compiled = compileModule(files, { targets: ["output.o"] });
    assertNoSecret(t, compiled);
    t.deepEqual((await app.importCode(compiled.code)).default().outputs.o, expected);
    t.deepEqual(evaluateModule(files).outputs.o, expected);
  });
}

test("a sensitive file that is only hashed is unknown in the returned locals", async (t) => {
  const compiled = compileModule({
    "key.pem": SECRET,
    "main.tf": `locals { tls = { name = "a", key = sensitive(file("key.pem")) } }
      output "hash" {
        value     = sha256(local.tls.key)
        sensitive = true
      }`,
  });
  assertNoSecret(t, compiled);
  const { outputs, locals } = (await app.importCode(compiled.code)).default();
  t.is(outputs.hash.reveal(), KEY_HASH);
  t.is(locals.tls.name, "a");
  t.true(isSensitive(locals.tls.key) && isUnknown(locals.tls.key.reveal()));
});

for (const expression of [
  'sensitive(file("key.pem"))',
  'base64encode(sensitive(filebase64("key.pem")))',
  'sha256("${salt}${sensitive(file("key.pem"))}")',
  'sensitive("${salt}${file("key.pem")}")',
  '[for line in split("\\n", file("key.pem")) : sensitive(line)]',
  '[for line in split("\\n", file("key.pem")) : sensitive("${salt}${line}")]',
  '[file("cfg.json"), sensitive(file("key.pem"))]',
]) {
  test(`include must cover the sensitive file in ${expression}`, async (t) => {
    const files = { "a.hcl": `a = ${expression}`, ...DATA_FILES };
    const error = await t.throwsAsync(importSource(app, files), { instanceOf: HclError });
    t.is(error.summary, "Sensitive file not included");
    t.regex(error.detail, /"key\.pem".*--include/);
    const { exports } = await importSource(app, files, { include: ["key.pem"] });
    t.true([exports.a({ salt: "" })].flat().some(isSensitive));
  });
}

test(".hcl and .tftpl sources embed only the folded value", async (t) => {
  const expression = 'jsondecode(file("cfg.json")).region';
  const definitions = await importSource(app, { "a.hcl": `a = ${expression}`, ...DATA_FILES });
  const template = await importSource(app, { "a.tftpl": `in \${${expression}}`, ...DATA_FILES });
  for (const compiled of [definitions, template]) assertNoSecret(t, compiled);
  t.deepEqual([definitions.exports.a(), template.exports.default({})], ["eu", "in eu"]);
});

test("the locals and blocks of an .hcl source embed only the folded values", async (t) => {
  const text = `locals { cfg = jsondecode(file("cfg.json")) }
    dynamic "zone" {
      for_each = toset([local.cfg.region])
      labels   = [zone.key]
      content {}
    }
    job { name = "\${prefix}-\${local.cfg.region}" }`;
  const compiled = await importSource(app, { "a.hcl": text, ...DATA_FILES });
  assertNoSecret(t, compiled);
  t.deepEqual(compiled.exports.default({ prefix: "p" }), { zone: { eu: [{}] }, job: [{ name: "p-eu" }] });
});

test("a template that calls an impure function is rendered on each call", async (t) => {
  const { exports } = await importSource(app, { "a.hcl": 'a = templatefile("t", {})', t: "id ${uuid()}" });
  t.not(exports.a(), exports.a());
});

test("validation does not see the folded value of a variable", async (t) => {
  const { code } = compileModule({
    ...DATA_FILES,
    "main.tf": 'module "m" {\n source = "./m"\n cfg = jsondecode(file("cfg.json"))\n}',
    "m/main.tf": `variable "cfg" {}
      resource "terraform_data" "a" {
        count = var.cfg.absent == null ? 0 : 1
        input = "\${var.cfg.absent}-\${count.index}"
      }`,
  });
  t.deepEqual((await app.importCode(code)).default().resources, {});
});

test("a validation rule that file data violates still fails the call", async (t) => {
  const files = { ...createFiles("module.reader.region"), "cfg.json": '{"region": "us"}' };
  const { default: run } = await app.importCode(compileModule(files, { targets: ["output.o"] }).code);
  t.throws(run, { message: /Unsupported region/ });
});
