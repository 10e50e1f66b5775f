import { spawnSync } from "node:child_process";
import { join } from "node:path";
import test from "ava";
import { planModule } from "hcl2js/node";
import { findViolations } from "./policy.js";

test("the app reports each violation with its file and line, and exits with 1", (t) => {
  const { stdout, status } = spawnSync(process.execPath, ["app.js"], { cwd: import.meta.dirname, encoding: "utf8" });
  t.deepEqual(stdout.trimEnd().split("\n"), [
    'infrastructure/main.tf:27: aws_iam_policy.deploy: The policy allows Action: "*"',
    "infrastructure/bastion/main.tf:5: module.bastion.aws_security_group.this: SSH is open to the world",
    "  in module.bastion, infrastructure/main.tf:15",
  ]);
  t.is(status, 1);
});

test("narrower variables have no violation", (t) => {
  const variables = { office_cidr: "192.0.2.0/24", deploy_actions: ["s3:GetObject"] };
  t.deepEqual(findViolations(planModule(join(import.meta.dirname, "infrastructure"), { variables })), []);
});
