import test from "ava";
import { assertHclError, evaluateOutput, evaluateSource, formatBlock } from "../../../support/module-source.js";

const UNKNOWN = { $unknown: true };

const SERVER = formatBlock(
  'resource "acme_instance" "a"',
  "count = 2",
  'ami = "ami-${count.index}"',
  "user_data = null",
  formatBlock("disk", 'name = "root"'),
  formatBlock("disk", 'name = "data"'),
  formatBlock('dynamic "network"', "for_each = []", formatBlock("content")),
);

test("a resource is an open object through conditionals and functions", (t) => {
  for (const instance of [
    "acme_instance.a[1]",
    "(true ? acme_instance.a : [])[1]",
    "(false ? null : acme_instance.a[1])",
    "concat(acme_instance.a, [])[1]",
    "element(acme_instance.a, 1)",
    "flatten([acme_instance.a])[1]",
    "one(slice(acme_instance.a, 1, 2))",
    'lookup({ x = acme_instance.a[1] }, "x", null)',
    "merge(acme_instance.a[1], { extra = 1 })",
    "coalescelist([], acme_instance.a)[1]",
    "tolist(acme_instance.a)[1]",
  ]) {
    const value = `[${instance}.ami, try(${instance}.arn, "no"), ${instance}.disk[1].name, ${instance}.disk[0].size]`;
    t.deepEqual(evaluateOutput(SERVER, value), ["ami-1", UNKNOWN, "data", UNKNOWN], instance);
  }
  const objectReads =
    "[keys(acme_instance.a[0]), jsonencode(acme_instance.a), acme_instance.a[0].user_data, acme_instance.a[0].network]";
  t.deepEqual(evaluateOutput(SERVER, objectReads), [UNKNOWN, UNKNOWN, UNKNOWN, []]);
});

test("resources contain the configured arguments as host values", (t) => {
  const { resources } = evaluateSource(SERVER, {}, { known: { "acme_instance.a": { id: "i-1" } } });
  t.deepEqual(resources["acme_instance.a[1]"], {
    ami: "ami-1",
    disk: [{ name: "root" }, { name: "data" }],
    network: [],
  });
});

test("known values supply only attributes that are not configured", (t) => {
  const known = {
    "acme_instance.a[1]": { id: "second" },
    "acme_instance.a": { id: "any", ami: "old", user_data: null, gateway: [{ ip: "10.0.0.1" }] },
    "acme_instance.a[0]": {
      disk: [
        { name: "data", size: 100 },
        { name: "root", size: 8 },
      ],
    },
    "acme_instance.gone": {},
  };
  const value = "[for a in acme_instance.a : [a.id, a.ami, a.user_data, a.gateway[0].ip, a.disk[0].size]]";
  t.deepEqual(evaluateOutput(SERVER, value, known), [
    ["any", "ami-0", null, "10.0.0.1", 8],
    ["second", "ami-1", null, "10.0.0.1", UNKNOWN],
  ]);
});

test("a module's key may be omitted from a known address", (t) => {
  const files = {
    "main.tf":
      formatBlock('module "m"', 'source = "./m"', 'for_each = toset(["a", "b.$${c}\\"]"])') +
      'output "o" { value = values(module.m)[*].id }',
    "m/main.tf": 'data "x" "y" {}\noutput "id" { value = data.x.y.id }',
  };
  const known = { "module.m.data.x.y": { id: 1 }, 'module.m["b.$${c}\\"]"].data.x.y': { id: 2 } };
  t.deepEqual(evaluateSource(files, {}, { known }).outputs.o, [1, 2]);
});

test("for_each converts a known array to a set", (t) => {
  const source = 'data "x" "y" {}\n' + formatBlock('resource "a" "b"', "for_each = data.x.y.ids");
  const { resources } = evaluateSource(source, {}, { known: { "data.x.y": { ids: ["q", "p"] } } });
  t.deepEqual(Object.keys(resources), ['a.b["p"]', 'a.b["q"]']);
});

test("an unknown count names the attributes to supply", (t) => {
  const files = {
    "main.tf":
      'data "zones" "all" {}\nresource "other" "x" { a = data.zones.all.unrelated }\n' +
      formatBlock("locals", "zones = compact(data.zones.all.names)") +
      formatBlock('module "m"', 'source = "./m"', "zones = local.zones"),
    "m/main.tf": 'variable "zones" {}\n' + formatBlock('resource "a" "b"', "count = length(var.zones)"),
  };
  t.regex(
    assertHclError(t, "Invalid count argument", files).detail,
    /^The \w+ argument depends on data\.zones\.all\.names, which/,
  );
  const chained =
    'resource "terraform_data" "a" {}\n' + formatBlock('resource "a" "b"', "for_each = toset([terraform_data.a.id])");
  t.regex(assertHclError(t, "Invalid for_each argument", chained).detail, /terraform_data\.a\.id/);
});

test("only a write-only argument accepts an ephemeral value", (t) => {
  const source = (name) =>
    'ephemeral "secret" "p" {}\n' +
    formatBlock('resource "db" "a"', `${name} = ephemeral.secret.p.result`) +
    'output "o" { value = db.a }';
  t.deepEqual(Object.keys(evaluateSource(source("password_wo")).resources), ["db.a"]);
  assertHclError(t, "Invalid use of ephemeral value", source("password"));
});

test("an unknown count does not name an attribute that a sensitive key selected", (t) => {
  const declarations = formatBlock('variable "s"', "sensitive = true") + formatBlock('resource "a" "b"');
  for (const value of ["a.b[var.s]", "lookup(a.b, var.s)"]) {
    const source = declarations + formatBlock('resource "a" "c"', `count = ${value}`);
    const { message } = assertHclError(t, "Invalid count argument", source, { s: "hunter2" });
    t.regex(message, /depends on a\.b,/);
    t.notRegex(message, /hunter2/);
  }
});
