import { join } from "node:path";
import test from "ava";
import { HclError } from "hcl2js";
import { runTests } from "hcl2js/node";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp, projectRoot } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const directory = writeTree(app, {
  "main.tf": 'variable "ports" { type = list(number) }\noutput "total" { value = sum(var.ports) }',
  "a.tftest.hcl": 'run "adds" {\nassert {\ncondition = output.total == 3\nerror_message = "Wrong."\n}\n}',
});

test("the suite of the example module passes", (t) => {
  const results = runTests(join(projectRoot, "examples/vpc-module"));
  t.like(results, { status: "pass", passed: 4, skipped: 0, coverage: undefined });
});

test("takes variables, and returns a failed assertion with its values", (t) => {
  t.is(runTests(directory, { variables: { ports: [1, 2] } }).status, "pass");
  const { status, files } = runTests(directory, { variables: { ports: [4] } });
  const [error] = files[0].runs[0].diagnostics;
  t.is(status, "fail");
  t.true(error instanceof HclError);
  t.deepEqual([...error.values], [["output.total", "4"]]);
  t.deepEqual(error.comparison, { actual: "4", expected: "3" });
});

test("rejects invalid arguments", (t) => {
  t.throws(() => runTests(join(directory, "missing")), { instanceOf: HclError });
  t.throws(() => runTests(directory, { filter: "a.tftest.hcl" }), { instanceOf: HclError, message: /"filter"/ });
});
