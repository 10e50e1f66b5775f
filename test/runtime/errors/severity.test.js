import test from "ava";
import { evaluateModule } from "hcl2js";
import { evaluateCompiledModule } from "../../support/module-modes.js";

const FAILED_CHECK = `
variable "size" { default = 1 }
check "size" {
  assert {
    condition     = var.size > 1
    error_message = "Too small."
  }
}`;

for (const runModule of [evaluateModule, evaluateCompiledModule]) {
  test(`${runModule.name}: a failed check is a warning, and what is thrown is an error`, (t) => {
    const { warnings } = runModule({ "main.tf": FAILED_CHECK });
    t.like(warnings, [{ code: "check-block-assertion-failed", severity: "warning" }]);
    t.is(t.throws(() => runModule({ "main.tf": FAILED_CHECK }, { size: [] })).severity, "error");
  });
}

test("an argument that a bundled schema lacks is a warning", (t) => {
  const { warnings } = evaluateModule({ "main.tf": 'resource "aws_vpc" "main" { cidr_blok = "10.0.0.0/16" }' });
  t.like(warnings, [{ severity: "warning" }]);
});
