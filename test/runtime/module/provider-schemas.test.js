// Resources with provider schemas and without, on the interpreter and as generated code.
import { createRequire } from "node:module";
import test from "ava";
import { compileModule, evaluateModule } from "hcl2js";
import { recorded } from "../../support/recorded-modules.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const UNKNOWN = { $unknown: true };
const { version: AWS_VERSION } = createRequire(import.meta.url)("hcl2js/schemas/aws");
const lockAws = (version = AWS_VERSION) => ({
  ".terraform.lock.hcl": `provider "registry.terraform.io/hashicorp/aws" {\n  version = "${version}"\n}\n`,
});

const optional = (type, flags) => ({ type, optional: true, ...flags });
const ACME_SCHEMA = {
  format_version: "1.0",
  provider_schemas: {
    "registry.terraform.io/example/acme": {
      resource_schemas: {
        acme_rule: {
          block: {
            attributes: {
              id: { type: "string", computed: true },
              name: { type: "string", required: true },
              port: optional("number"),
              zones: optional(["set", "string"]),
              pin: optional("string", { sensitive: true }),
              seed: optional("string", { write_only: true }),
              limits: {
                optional: true,
                nested_type: {
                  nesting_mode: "single",
                  attributes: { low: optional("number"), high: optional("number") },
                },
              },
            },
            block_types: {
              retry: { nesting_mode: "single", block: { attributes: { count: optional("number") } } },
              target: { nesting_mode: "set", max_items: 2, block: { attributes: { host: optional("string") } } },
            },
          },
        },
      },
    },
  },
};
const ACME = { providerSchemas: ACME_SCHEMA };
const REQUIRE_ACME = {
  "versions.tf": 'terraform {\n required_providers {\n acme = { source = "example/acme" }\n }\n}\n',
};

async function runCompiled(files, context, options) {
  return (await app.importCode(compileModule(files, options).code)).default({}, context);
}

/** Returns the result of the module, on which the interpreter and generated code must agree. */
async function run(t, main, { files, known, ...options } = {}) {
  const allFiles = { "main.tf": main, ...files };
  const { warnings = [], ...result } = evaluateModule(allFiles, {}, { known }, options);
  t.deepEqual(recorded(await runCompiled(allFiles, { known }, options)), recorded(result));
  return { ...recorded(result), warnings };
}

async function assertError(t, summary, main, { files, known, ...options } = {}) {
  const allFiles = { "main.tf": main, ...files };
  const error = t.throws(() => evaluateModule(allFiles, {}, { known }, options));
  t.is(error.summary, summary);
  t.is((await t.throwsAsync(runCompiled(allFiles, { known }, options))).summary, summary);
  return error;
}

const acmeRule = (body) => `resource "acme_rule" "r" {\n name = "r"\n${body}\n}\n`;
const withAcme = { files: REQUIRE_ACME, ...ACME };

test("a schema converts arguments and completes an instance", async (t) => {
  const body = `port = "443"\n zones = ["b", "a", "b"]\n limits = { low = "1" }\n retry { count = "2" }
    target { host = "y" }\n target { host = "x" }`;
  const { locals, resources } = await run(t, `${acmeRule(body)}locals { rule = acme_rule.r }`, withAcme);
  t.deepEqual(locals.rule, {
    id: UNKNOWN,
    name: "r",
    port: 443,
    zones: ["a", "b"],
    pin: { $sensitive: null },
    seed: null,
    limits: { low: 1, high: null },
    retry: { count: 2 },
    target: [{ host: "x" }, { host: "y" }],
  });
  t.deepEqual(resources["acme_rule.r"], {
    name: "r",
    port: 443,
    zones: ["a", "b"],
    limits: { low: 1 },
    retry: [{ count: 2 }],
    target: [{ host: "y" }, { host: "x" }],
  });
});

test("a schema marks sensitive arguments, and discards write-only ones", async (t) => {
  const main = `variable "v" {\n default = "s"\n ephemeral = true\n}\n${acmeRule("pin = 1234\n seed = var.v")}`;
  t.deepEqual((await run(t, main, withAcme)).resources["acme_rule.r"], { name: "r", pin: { $sensitive: "1234" } });
  await assertError(t, "Output refers to sensitive values", `${main}output "o" { value = acme_rule.r.pin }`, withAcme);
});

test("an unset attribute has its default, or is a typed unknown where the legacy SDK may have one", async (t) => {
  const main = `resource "aws_vpc" "v" {}\nresource "null_resource" "n" {}
    locals {
      tenancy = aws_vpc.v.instance_tenancy
      pool = aws_vpc.v.ipv4_ipam_pool_id
      triggers = null_resource.n.triggers
      unified = true ? 1 : aws_vpc.v.id
    }`;
  t.deepEqual((await run(t, main)).locals, { tenancy: "default", pool: UNKNOWN, triggers: null, unified: "1" });
  t.deepEqual((await run(t, main, { files: lockAws("4.0.0") })).locals.tenancy, UNKNOWN);
});

test("known values take their types from the schema", async (t) => {
  const main = `${acmeRule("")}locals { values = [acme_rule.r.id, acme_rule.r.zones, acme_rule.r.retry] }`;
  const known = { "acme_rule.r": { id: 7, zones: ["b", "a"], retry: { count: "3" } } };
  t.deepEqual((await run(t, main, { ...withAcme, known })).locals.values, ["7", ["a", "b"], { count: 3 }]);
  await assertError(t, "Invalid known value", main, { ...withAcme, known: { "acme_rule.r": { zones: "a" } } });
});

test("an unknown count names the computed attribute", async (t) => {
  const main = 'resource "aws_vpc" "v" {}\nresource "aws_eip" "e" { count = length(aws_vpc.v.arn) }';
  t.regex((await assertError(t, "Invalid count argument", main)).detail, /depends on aws_vpc\.v\.arn,/);
});

for (const [summary, body] of [
  ["Unsupported argument", "prot = 1"],
  ["Unsupported block type", "targets {}"],
  ["Incorrect attribute value type", 'port = "https"'],
  ["Incorrect attribute value type", 'limits = { low = lower("X") }'],
  ["Invalid Configuration for Read-Only Attribute", 'id = "x"'],
  ["Duplicate retry block", "retry {}\nretry {}"],
  ["Too many target blocks", 'dynamic "target" {\n for_each = [1, 2, 3]\n content { host = target.value }\n}'],
]) {
  test(`a given schema rejects ${JSON.stringify(body)}`, (t) => assertError(t, summary, acmeRule(body), withAcme));
}

test("a bundled schema is exact only for the locked version", async (t) => {
  const main = 'resource "aws_subnet" "s" {\n cidr_blok = "x"\n tags = ["a"]\n}\n';
  await assertError(t, "Missing required argument", main, { files: lockAws() });
  const { resources, warnings } = await run(t, main, { files: lockAws("6.0.0") });
  t.deepEqual(resources, { "aws_subnet.s": { cidr_blok: "x", tags: ["a"] } });
  const summaries = ["Unsupported argument", "Missing required argument", "Incorrect attribute value type"];
  for (const reported of [warnings, compileModule({ "main.tf": main }).warnings]) {
    t.deepEqual(
      reported.map(({ summary }) => summary),
      summaries,
    );
  }
});

test("a name that an inexact schema lacks stays open", async (t) => {
  const main = `resource "null_resource" "n" {\n count = 1\n added { size = 1 }\n}
    locals {
      n = true ? one(null_resource.n) : null
      keys = keys(local.n)
      reads = [local.n.other, local.n["other"], try(local.n.other, 0), local.n.added[0].other, local.n.added[0].size]
      calls = [lookup(local.n, "other", 0), merge(local.n, {}).other]
    }`;
  const { locals } = await run(t, main);
  t.deepEqual(locals.keys, ["added", "id", "triggers"]);
  t.deepEqual(locals.reads, [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 1]);
  t.deepEqual(locals.calls, [UNKNOWN, UNKNOWN]);
  t.deepEqual(Object.getOwnPropertySymbols(evaluateModule({ "main.tf": main }).locals.n), []);
  const misspelt = 'resource "aws_vpc" "v" {}\nlocals { a = try(aws_vpc.v.cidr_blok, "") }';
  await assertError(t, "Unsupported attribute", misspelt, { files: lockAws() });
});

test("required_providers and the provider argument select the schema", async (t) => {
  const main = `terraform {\n required_providers {\n aws = { source = "example/aws" }\n real = { source = "HashiCorp/aws" }\n }\n}
    provider "real" { alias = "west" }
    resource "aws_vpc" "fork" { ipv4_netmask_length = "16" }
    resource "aws_vpc" "real" {\n provider = real.west\n ipv4_netmask_length = "16"\n}`;
  t.deepEqual((await run(t, main)).resources, {
    "aws_vpc.fork": { ipv4_netmask_length: "16" },
    "aws_vpc.real": { ipv4_netmask_length: 16 },
  });
});

test("a schema identifies the blocks of JSON syntax", async (t) => {
  const json = {
    resource: { acme_rule: { r: { name: "r", target: { "//": "${", host: 1 }, limits: { low: 1 } } } },
    terraform: { required_providers: { acme: { source: "example/acme" } } },
  };
  const { resources } = await run(t, "", { files: { "a.tf.json": JSON.stringify(json) }, ...ACME });
  t.deepEqual(resources["acme_rule.r"], { name: "r", limits: { low: 1 }, target: [{ host: "1" }] });
});

test("a malformed providerSchemas option is rejected", (t) => {
  const error = t.throws(() => compileModule({ "main.tf": "" }, { providerSchemas: { resources: 1 } }));
  t.is(error.summary, "Invalid provider schema");
});

test("generated code holds only the attributes that it uses, and declarations have their types", (t) => {
  const main = 'resource "aws_vpc" "v" {\n count = 2\n}\noutput "ids" { value = aws_vpc.v[*].arn }';
  const { code, declaration } = compileModule({ "main.tf": main });
  t.false(code.includes("instance_tenancy"));
  t.regex(declaration, /ids: \(string \| null \| UnknownValue\)\[\]/);
});

test("a set of blocks with unset attributes has Terraform's size and order", async (t) => {
  const ingress = (port, source) =>
    `ingress {\n from_port = ${port}\n to_port = ${port}\n protocol = "tcp"\n ${source}\n}\n`;
  const main = `resource "aws_security_group" "g" {\n${ingress(22, "self = true")}${ingress(80, 'cidr_blocks = ["10.0.0.0/8"]')}}
    locals { read = [length(aws_security_group.g.ingress), aws_security_group.g.ingress[*].from_port] }`;
  t.deepEqual((await run(t, main)).locals.read, [2, [80, 22]]);
});

test("a known type applies to its resources in every module, below their addresses", async (t) => {
  const child = 'data "aws_region" "r" {}\nresource "aws_vpc" "a" {}\nresource "aws_vpc" "b" {}\n';
  const files = {
    "m/main.tf": `${child}output "o" { value = [data.aws_region.r.region, aws_vpc.a.id, aws_vpc.b.id] }`,
  };
  const known = { "data.aws_region": { region: "eu" }, aws_vpc: { id: "any" }, "module.m.aws_vpc.b": { id: "b" } };
  const main = 'module "m" { source = "./m" }\nlocals { o = module.m.o }';
  t.deepEqual((await run(t, main, { files, known })).locals.o, ["eu", "any", "b"]);
});

test("with no schema, what depends on an argument's type is unknown", async (t) => {
  const main = `${acmeRule('port = 443\n flags = { on = true }\n zones = ["b", "a"]\n sorted = ["a", "b"]')}
    resource "acme_rule" "many" {\n count = 2\n port = count.index\n}
    locals {
      rule = acme_rule.r
      on = local.rule.flags.on
      written = [acme_rule.r.port, local.on, acme_rule.r.zones, "\${acme_rule.r.port + 1}"]
      unknown = [acme_rule.r.port == "443", "true" != local.on, join("", local.rule.zones), [for z in acme_rule.r.zones : z]]
      known = [acme_rule.r.port == 80, acme_rule.r.name == "r", local.on != null, join("", acme_rule.r.sorted)]
      looped = [for rule in acme_rule.many : rule.port == "1"]
      large = distinct(flatten([for a in range(300) : [for b in range(300) : acme_rule.r.port == -a - b]]))
    }`;
  const { locals } = await run(t, main);
  t.deepEqual(locals.written, [443, true, ["b", "a"], 444]);
  t.deepEqual(locals.unknown, [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
  t.deepEqual(locals.known, [false, true, true, "ab"]);
  t.deepEqual(locals.looped, [false, UNKNOWN]);
  t.deepEqual(locals.large, [false]);
});

test("a known function receives the converted arguments of each instance", async (t) => {
  const main = `${acmeRule('count = 2\n port = "${count.index}0"')}locals { ids = acme_rule.r[*].id }`;
  const known = { acme_rule: ({ port }) => (port > 0 ? { id: port + 1 } : undefined), "acme_rule.other": undefined };
  t.deepEqual((await run(t, main, { ...withAcme, known })).locals.ids, [UNKNOWN, "11"]);
  await assertError(t, "Invalid known value", main, { ...withAcme, known: { acme_rule: () => "id" } });
});
