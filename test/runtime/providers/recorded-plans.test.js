// The cases in aws.jsonl were planned by Terraform with version 6.46.0 of the AWS provider, configured for eu-west-1.
import test from "ava";
import { readFileSync } from "node:fs";
import { isUnknown } from "hcl2js/runtime";
import { evaluateModuleInBothModes } from "../../support/module-modes.js";

const PROVIDER_FILES = {
  ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "6.46.0"\n}\n',
  "provider.tf": 'provider "aws" {\n  region = "eu-west-1"\n}\n',
};

const lines = readFileSync(new URL("aws.jsonl", import.meta.url), "utf8")
  .trimEnd()
  .split("\n");

const replaceUnknown = (value) => (isUnknown(value) ? "(unknown)" : value);

for (const { id, files, plan } of lines.map((line) => JSON.parse(line))) {
  test(id, (t) => {
    const addresses = Object.keys(plan.resources).filter((address) => address.startsWith("aws_"));
    const attributes = addresses.flatMap((address) =>
      ["region", "tags_all"]
        .filter((name) => name in { ...plan.resources[address].after, ...plan.resources[address].after_unknown })
        .map((name) => [address, name]),
    );
    const probe = `locals {\n  probe = [${attributes.map((steps) => steps.join("."))}]\n}\n`;
    const { outputs, locals } = evaluateModuleInBothModes({ ...files, ...PROVIDER_FILES, "probe.tf": probe });
    for (const [name, { after = "(unknown)" }] of Object.entries(plan.outputs))
      t.deepEqual(replaceUnknown(outputs[name]), after, name);
    for (const [index, [address, name]] of attributes.entries())
      t.deepEqual(replaceUnknown(locals.probe[index]), plan.resources[address].after[name] ?? "(unknown)", address);
  });
}
