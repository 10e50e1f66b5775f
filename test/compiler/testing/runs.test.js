// What the test runner does where Terraform would need a real provider, and the errors of test files.
import test from "ava";
import { HclError } from "hcl2js";
import { formatValue } from "../../../dist/runtime/values/display.js";
import { runTestFiles } from "../../support/run-test-files.js";

const runSuite = (main, tests, options) => runTestFiles({ "main.tf": main, "main.tftest.hcl": tests }, options);
const getStatuses = ({ runs }) => runs.map(({ status }) => status);
const formatAssertion = (condition, message = '"False."') =>
  `assert {\ncondition = ${condition}\nerror_message = ${message}\n}\n`;

const QUEUE = `
  variable "size" { default = 1 }
  resource "aws_sqs_queue" "main" { count = var.size }
  output "arns" { value = aws_sqs_queue.main[*].arn }
`;

test("a run that needs a real provider is skipped, with the runs that need its state or outputs", (t) => {
  const tests = `
    run "planned" { command = plan }
    run "empty" {
      variables { size = 0 }
    }
    run "reader" {
      command = plan
      variables { size = length(run.planned.arns) - 1 }
    }
    run "applied" {}
    run "after_apply" {
      variables { size = 0 }
    }
  `;
  const reason = "aws_sqs_queue.main[0] needs the real provider aws, which the test file does not mock.";
  t.deepEqual(
    runSuite(QUEUE, tests).runs.map(({ status, missingProvider }) => missingProvider ?? status),
    [reason, "pass", reason, reason, reason],
  );
  t.deepEqual(getStatuses(runSuite(QUEUE, tests)), ["skip", "pass", "skip", "skip", "skip"]);
});

test("mockProviders mocks each provider but random and null", (t) => {
  const main = `${QUEUE}\nresource "random_string" "main" { length = 12 }`;
  const tests = `provider "aws" {}\nrun "main" {\n${formatAssertion("length(output.arns[0]) == 8 && length(random_string.main.result) == 12")}}`;
  t.deepEqual(getStatuses(runSuite(main, tests, { mockProviders: true })), ["pass"]);
  t.deepEqual(getStatuses(runSuite(main, tests)), ["skip"]);
});

test("a seeded random resource needs the real provider", (t) => {
  const main = 'resource "random_integer" "main" {\nmin = 1\nmax = 9\nseed = "a"\n}';
  t.regex(runSuite(main, 'run "main" {}').runs[0].missingProvider, /needs the real provider random/);
});

test("an import needs the real provider, unless it is of terraform_data", (t) => {
  const runImport = (type) =>
    runSuite(
      `import {\nto = ${type}.main\nid = "a"\n}\nresource "${type}" "main" {}`,
      `run "main" {\n${formatAssertion(`${type}.main.id == "a"`)}}`,
    ).runs[0];
  t.regex(runImport("random_uuid").missingProvider, /needs the real provider random/);
  t.is(runImport("terraform_data").status, "pass");
});

test("generated values repeat, and differ between instances", (t) => {
  const getArns = () =>
    runSuite(QUEUE, 'mock_provider "aws" {}\nvariables { size = 200 }\nrun "main" {}').runs[0].plan.outputs.arns;
  t.deepEqual(getArns(), getArns());
  t.is(new Set(getArns()).size, 200);
});

test("without a schema, an attribute that is not mocked is unknown", (t) => {
  const { runs } = runSuite(
    'resource "example_thing" "main" { name = "a" }',
    `mock_provider "example" {
       mock_resource "example_thing" { defaults = { id = "1" } }
     }
     run "mocked" {\n${formatAssertion('example_thing.main.id == "1" && example_thing.main.name == "a"')}}
     run "unmocked" {\n${formatAssertion('example_thing.main.url != ""')}}`,
  );
  t.deepEqual(getStatuses({ runs }), ["pass", "error"]);
  t.like(runs[1], { diagnostics: [{ summary: "Unknown condition value" }] });
  t.like(runs[1], { warnings: [{ summary: "Missing provider schema", severity: "warning" }] });
});

test("a provisioner is not executed, and has a warning", (t) => {
  const main = 'resource "terraform_data" "main" {\nprovisioner "local-exec" { command = "exit 1" }\n}';
  t.like(runSuite(main, 'run "main" {}').runs[0], { status: "pass", warnings: [{ code: "provisioner-not-executed" }] });
});

test("a sensitive value is redacted, even as the output of terraform_data", (t) => {
  const main = `
    variable "secret" { sensitive = true }
    resource "terraform_data" "main" { input = var.secret }
    output "copy" { value = terraform_data.main.output }
  `;
  const assertions = formatAssertion('output.copy == "other"') + formatAssertion('var.secret == ""', "var.secret");
  const [run] = runSuite(main, `run "main" {\n${assertions}}`, { readVariable: () => "hunter2" }).runs;
  t.is(run.status, "fail");
  t.is(run.diagnostics.length, 2);
  const texts = run.diagnostics.flatMap(({ message, values, comparison }) => [
    message,
    ...values.values(),
    comparison.actual,
  ]);
  t.notRegex([...texts, formatValue(run.plan.outputs), formatValue(run.plan.resources[0].values)].join(), /hunter2/);
});

test("an error in a file-level variable belongs to the file, even if no run reads it", (t) => {
  const result = runSuite("", 'variables { unused = tonumber("x") }\nrun "main" {}');
  t.deepEqual(getStatuses(result), ["pass"]);
  t.like(result.fileErrors, [{ summary: "Invalid function argument" }]);
});

const INVALID_FILES = {
  'run "a" {}\nrun "a" {}': "Duplicate run block",
  'run "a b" {}': "Invalid run block name",
  'run "a" { command = "plan" }': 'Invalid "command" keyword',
  'run "a" { commands = plan }': "Unsupported argument",
  'run "a" { providers = { aws = aws.west } }': "Missing provider definition",
  'run "a" {\nmodule { source = "./missing" }\n}': "Unreadable module directory",
  'provider "aws" {}\nmock_provider "aws" {}': "Duplicate mock_provider block",
  'mock_provider "aws" { source = "./missing" }': "Failed to read mock data directory",
  "override_resource { target = data.aws_region.current }": "Invalid override target",
  "override_module { target = module.a.aws_vpc.main }": "Invalid override target",
  "resource {}": "Unsupported block type",
};

for (const [text, summary] of Object.entries(INVALID_FILES)) {
  test(`rejects ${JSON.stringify(text)}`, (t) => {
    const error = t.throws(() => runSuite("", text), { instanceOf: HclError });
    t.like(error, { summary, range: { filename: "main.tftest.hcl" } });
  });
}
