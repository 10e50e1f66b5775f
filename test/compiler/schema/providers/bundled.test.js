import { readdirSync, statSync } from "node:fs";
import test from "ava";
import { inflateSync } from "fflate";
import random from "hcl2js/schemas/random" with { type: "json" };
import { loadBundledSchema } from "../../../../dist/compiler/schema/providers/registry.js";
import { BUNDLED_PROVIDERS } from "../../../../dist/compiler/schema/providers/bundled.js";
import { readCompactSchema } from "../../../../dist/compiler/schema/providers/compact-reader.js";
import { mapOf, numberType, stringType } from "../../../../dist/runtime/values/types.js";

test("schemas/ has the bundled providers, in at most 1.5 MB", (t) => {
  const files = readdirSync("schemas").filter((name) => name.endsWith(".json"));
  t.deepEqual(
    files.sort(),
    BUNDLED_PROVIDERS.map((name) => `${name}.json`),
  );
  t.true(files.reduce((size, name) => size + statSync(`schemas/${name}`).size, 0) <= 1_500_000);
  for (const name of BUNDLED_PROVIDERS) t.true(loadBundledSchema(name).source.endsWith(`/hashicorp/${name}`));
});

test("other provider names have no schema", (t) => {
  for (const name of ["github", "../package", ""]) t.is(loadBundledSchema(name), undefined);
});

test("the AWS schema has each kind of entry", (t) => {
  const aws = loadBundledSchema("aws");
  t.like(aws.getSchema("resource", "aws_security_group_rule"), {
    legacySdk: true,
    attributes: { from_port: { type: numberType, required: true } },
  });
  t.false(aws.getSchema("resource", "aws_vpc_security_group_ingress_rule").legacySdk);
  t.like(aws.getSchema("resource", "aws_db_instance").attributes, {
    password: { sensitive: true },
    password_wo: { writeOnly: true },
  });
  t.is(aws.getSchema("data", "aws_iam_policy_document").blocks.statement.nesting, "list");
  t.true(aws.getSchema("ephemeral", "aws_secretsmanager_secret_version").attributes.secret_id.required);
  t.is(aws.getConfigurationSchema().blocks.default_tags.attributes.tags.type.kind, "map");
  t.is(aws.getFunction("arn_parse").returnType.attributes.account_id, stringType);
});

test("an imported schema decodes with fflate", (t) => {
  const { attributes } = readCompactSchema(random, inflateSync).getSchema("resource", "random_id");
  t.deepEqual(attributes.keepers.type, mapOf(stringType));
});

test("a default is bundled only if it does not depend on other arguments", (t) => {
  const getDefault = (type, name) => loadBundledSchema("aws").getSchema("resource", type).attributes[name].default;
  t.is(getDefault("aws_vpc", "instance_tenancy"), "default");
  t.is(getDefault("aws_sqs_queue", "visibility_timeout_seconds"), 30);
  t.is(getDefault("aws_lb", "enable_deletion_protection"), false);
  t.is(getDefault("aws_lb", "idle_timeout"), undefined);
  t.is(getDefault("aws_lb", "dns_record_client_routing_policy"), undefined);
  t.is(getDefault("aws_vpc", "region"), undefined);
  t.is(getDefault("aws_ecs_service", "deployment_maximum_percent"), undefined);
  t.is(loadBundledSchema("tls").getSchema("resource", "tls_private_key").attributes.rsa_bits.default, 2048);
});
