import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { writeTree } from "../../support/sources.js";
import { createTemporaryApp } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);
const { run, start } = createCliRunner(app);

const MODULE = `
variable "name" {
  default = "web"
  validation {
    condition     = length(var.name) > 1
    error_message = "Too short."
  }
}
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
locals {
  tags = { Name = var.name, Env = "dev" }
}
resource "terraform_data" "a" {
  input = { name = var.name, password = var.secret }
}
output "name" { value = var.name == "db" ? "database" : upper(var.name) }
`;

function formatRun(name, condition, { message = '"Wrong."', body = "command = plan" } = {}) {
  return `run "${name}" {\n${body}\nassert {\ncondition = ${condition}\nerror_message = ${message}\n}\n}\n`;
}

const PASSING_FILE = formatRun("passes", 'output.name == "WEB"');
const MIXED_FILE =
  PASSING_FILE +
  formatRun("fails", 'local.tags == { Name = "web", Env = "prod" }') +
  formatRun("errors", 'var.name != ""', { body: 'variables { name = "a" }' }) +
  formatRun("skips", 'var.name != ""');

async function runSuite(files, args = [], env = undefined) {
  const cwd = writeTree(app, { "main.tf": MODULE, ...files });
  const readOutput = (path) => readFileSync(join(cwd, path), "utf8");
  return { ...(await run(["test", ...args], { cwd, env })), readOutput };
}

const parseMessages = (stdout) => stdout.trim().split("\n").map(JSON.parse);

test("prints Terraform's progress and summary", async (t) => {
  const { status, stdout } = await runSuite({ "tests/a.tftest.hcl": MIXED_FILE, "tests/b.tftest.hcl": PASSING_FILE });
  t.is(status, 1);
  t.is(
    stdout,
    `tests/a.tftest.hcl... in progress
  run "passes"... pass
  run "fails"... fail
  run "errors"... fail
  run "skips"... skip
tests/a.tftest.hcl... tearing down
tests/a.tftest.hcl... fail
tests/b.tftest.hcl... in progress
  run "passes"... pass
tests/b.tftest.hcl... tearing down
tests/b.tftest.hcl... pass

Failure! 2 passed, 2 failed, 1 skipped.
`,
  );
});

test("-json prints Terraform's messages", async (t) => {
  const { stdout, stderr } = await runSuite({ "tests/a.tftest.hcl": MIXED_FILE }, ["-json"]);
  const messages = Object.groupBy(parseMessages(stdout), ({ type }) => type);
  t.is(stderr, "");
  t.deepEqual(messages.test_abstract[0].test_abstract, {
    "tests/a.tftest.hcl": ["passes", "fails", "errors", "skips"],
  });
  t.deepEqual(
    messages.test_run.flatMap(({ test_run }) => test_run.status ?? []),
    ["pass", "fail", "error", "skip"],
  );
  t.like(messages.test_file.at(-1), { test_file: { progress: "complete", status: "error" } });
  t.deepEqual(messages.test_summary[0].test_summary, { status: "error", passed: 1, failed: 1, errored: 1, skipped: 1 });
  t.like(messages.diagnostic[0], {
    "@level": "error",
    "@testrun": "fails",
    diagnostic: {
      summary: "Test assertion failed",
      detail: "Wrong.",
      range: { filename: "tests/a.tftest.hcl", start: { line: 11, column: 13 } },
      snippet: { values: [{ traversal: "local.tags" }] },
    },
  });
});

test("a failed assertion shows the values that it read, and a diff of its first false comparison", async (t) => {
  const condition = 'var.name == "web" && local.tags == { Name = "web", Env = "prod" }';
  const { stderr } = await runSuite({ "a.tftest.hcl": formatRun("fails", condition) });
  t.deepEqual(stderr.match(/(?<=│ ).*/g), [
    ...['var.name is "web"', "local.tags is {", '  "Env" = "dev"', '  "Name" = "web"', "}"],
    ...["Diff:", "--- actual", "+++ expected"],
    ...["  {", '-   "Env" = "dev"', '+   "Env" = "prod"', '    "Name" = "web"', "  }"],
  ]);
});

test("a diff omits the lines that are far from a difference", async (t) => {
  const condition = "[for i in range(900) : i] == [for i in range(900) : i == 500 ? length(var.name) : i]";
  const { stderr } = await runSuite({ "a.tftest.hcl": formatRun("fails", condition) });
  t.deepEqual(stderr.match(/(?<=│ ).*/g).slice(4), [
    "  ...",
    "    497,",
    "    498,",
    "    499,",
    "-   500,",
    "+   3,",
    "    501,",
    "    502,",
    "    503,",
    "  ...",
  ]);
});

test("no output contains a sensitive value", async (t) => {
  const files = {
    "a.tftest.hcl":
      formatRun("compares", '[upper(var.secret), terraform_data.a.input] == ["x"]') +
      formatRun("quotes", 'var.secret == "x"', { message: "var.secret", body: "" }),
  };
  for (const format of [[], ["-json"]]) {
    const { stdout, stderr, readOutput } = await runSuite(files, [...format, "-verbose", "-junit-xml=out.xml"]);
    const output = stdout + stderr + readOutput("out.xml");
    t.regex(output, /var\.secret is \(sensitive value\)/);
    t.notRegex(output, /hunter2/i);
  }
});

test("-junit-xml has each outcome, and text from a test stays text", async (t) => {
  const message = '"</failure>]]> & \\"\\u001b[2J\\u009b\\nend"';
  const files = { "a.tftest.hcl": formatRun("quotes", 'var.name == "<x>"', { message }) + MIXED_FILE };
  const { stderr, readOutput } = await runSuite(files, ["-junit-xml=reports/out.xml"]);
  const xml = readOutput("reports/out.xml");
  t.true(xml.includes('<testsuite name="a.tftest.hcl" tests="5" skipped="1" failures="2" errors="1">'));
  t.true(xml.includes('<failure message="&lt;/failure&gt;]]&gt; &amp; &quot;\ufffd[2J\ufffd&#10;end">'));
  t.deepEqual(xml.match(/(?<=<)\w+/g), [
    ...["testsuites", "testsuite", "testcase", "failure", "testcase"],
    ...["testcase", "failure", "testcase", "error", "testcase", "skipped"],
  ]);
  t.notRegex(xml + stderr, /[\x1b\x9b]/);
});

test("a report does not overwrite a source", async (t) => {
  const { status, readOutput } = await runSuite({ "a.tftest.hcl": PASSING_FILE }, ["-junit-xml=main.tf"]);
  t.deepEqual([status, readOutput("main.tf")], [1, MODULE]);
});

test("-verbose prints the plan of a plan, and the state after an apply", async (t) => {
  const files = {
    "a.tftest.hcl":
      PASSING_FILE +
      formatRun("applies", 'output.name == "WEB"', { body: "" }) +
      formatRun("replans", 'var.name != ""'),
  };
  const { stdout } = await runSuite(files, ["-verbose"]);
  t.regex(stdout, /"replans"\.\.\. pass\n\n# terraform_data\.a:\n/);
  t.regex(stdout, /"passes"\.\.\. pass\n\n {2}# terraform_data\.a will be created\n[^]*Plan: 1 to add[^]*"applies"/);
  t.regex(stdout, /"applies"\.\.\. pass\n\n# terraform_data\.a:\n[^]*Outputs:\n\nname = "WEB"/);
  const messages = parseMessages((await runSuite(files, ["-verbose", "-json"])).stdout);
  t.like(messages.find(({ type }) => type === "test_plan").test_plan, {
    output_changes: { name: { after: "WEB" } },
    resource_changes: [
      { address: "terraform_data.a", change: { actions: ["create"], after: { input: { name: "web" } } } },
    ],
  });
  t.like(messages.find(({ type }) => type === "test_state").test_state, {
    outputs: { name: { value: "WEB", type: "string" } },
    root_module: { resources: [{ address: "terraform_data.a", values: { input: { name: "web" } } }] },
  });
});

test("-filter and -test-directory select files, and a filter that matches none is a warning", async (t) => {
  const files = { "spec/a.tftest.hcl": PASSING_FILE, "spec/b.tftest.hcl": MIXED_FILE };
  const args = ["-test-directory=spec", "-filter=./spec/a.tftest.hcl", "-filter=typo"];
  const { status, stdout, stderr } = await runSuite(files, args);
  t.is(status, 0);
  t.regex(stdout, /Success! 1 passed, 0 failed\.\n$/);
  t.regex(stderr, /^\nWarning: Unknown test file\n\n.*"typo".*\n\n$/);
});

test("the variables files of the test directory apply only to its files, and override -var", async (t) => {
  const files = {
    "a.tftest.hcl": formatRun("root", 'var.name == "option"'),
    "tests/b.tftest.hcl": formatRun("nested", 'var.name == "file"'),
    "tests/terraform.tfvars": 'name = "file"',
  };
  const { stdout } = await runSuite(files, ["-var", "name=option"], { TF_VAR_name: "environment" });
  t.regex(stdout, /Success! 2 passed/);
});

test("a run that needs a real provider fails the suite, unless providers are mocked", async (t) => {
  const files = { "s3.tf": 'resource "aws_s3_bucket" "a" { bucket = var.name }', "a.tftest.hcl": PASSING_FILE };
  const { status, stdout } = await runSuite(files);
  t.is(status, 1);
  t.regex(stdout, /"passes"\.\.\. skip\n {4}.*aws[^]*Failure! 0 passed, 0 failed, 1 skipped\./);
  t.is((await runSuite(files, ["--mock-providers"])).status, 0);
});

test("an invalid file is an error before any run", async (t) => {
  const files = { "a.tftest.hcl": 'run "a" {' };
  assertFails(t, await runSuite(files), 1, /on a\.tftest\.hcl line 1/);
  t.like(parseMessages((await runSuite(files, ["-json"])).stdout).at(-1), { type: "diagnostic", "@level": "error" });
});

test("a missing module directory and a test directory outside the module are errors", async (t) => {
  const files = { "a.tftest.hcl": PASSING_FILE };
  assertFails(t, await runSuite(files, ["typo"]), 1, /"typo"/);
  for (const path of ["../tests", app.directory])
    assertFails(t, await runSuite(files, [`-test-directory=${path}`]), 1, /Invalid testing directory/);
});

test("--coverage prints a table and writes lcov, and fails below the threshold", async (t) => {
  const files = {
    "a.tftest.hcl": PASSING_FILE,
    "more.tf": "locals {\n  a = var.name == 1 ? [\n    1,\n    2,\n  ] : []\n}",
  };
  const { status, stdout, readOutput } = await runSuite(files, ["--coverage"]);
  t.is(status, 0);
  t.is(
    stdout.slice(stdout.indexOf("File ")),
    `File     Lines         Branches     Uncovered lines
main.tf  100.0% (5/5)  50.0% (2/4)
more.tf  50.0% (2/4)   50.0% (1/2)  3-4
Total    77.7% (7/9)   50.0% (3/6)

Branches not taken, by line:
  main.tf: 5 failed, 19 true
  more.tf: 2 true
`,
  );
  t.is(
    readOutput("coverage/lcov.info").split("TN:\n")[2].replaceAll("\n", " "),
    "SF:more.tf BRDA:2,0,0,0 BRDA:2,0,1,1 BRF:2 BRH:1 DA:2,1 DA:3,0 DA:4,0 DA:5,1 LF:4 LH:2 end_of_record ",
  );
  t.is((await runSuite(files, ["--coverage-threshold=50"])).status, 0);
  const below = await runSuite(files, ["--coverage-threshold=60"]);
  t.is(below.status, 1);
  t.regex(below.stderr, /50\.0% of the branches, and the threshold is 60%/);
  assertFails(t, await runSuite(files, ["--coverage-threshold=101"]), 2, /0 to 100/);
});

test("--watch runs again only the files that a change affects", async (t) => {
  const cwd = writeTree(app, {
    "main.tf": MODULE,
    "name.txt": "WEB",
    "tests/a.tftest.hcl": PASSING_FILE,
    "tests/b.tftest.hcl": formatRun("reads", 'output.name == file("name.txt")'),
  });
  const { child, output } = start(["test", "--watch", "--coverage", "-junit-xml=out.xml"], { cwd });
  t.teardown(() => child.kill());
  async function readNextPass() {
    while (!output.stderr.includes("Watching")) await once(child.stderr, "data");
    while (!output.stderr.includes("Unclosed") && !output.stdout.includes("Total")) await once(child.stdout, "data");
    const lines = output.stdout.match(/\w+(?=\.tftest\.hcl\.\.\. in progress)|\d+ passed/g);
    output.stdout = output.stderr = "";
    return lines;
  }
  function editFile(path, text) {
    writeFileSync(join(cwd, path), text);
    return readNextPass();
  }
  t.deepEqual(await readNextPass(), ["a", "b", "2 passed"]);
  t.deepEqual(await editFile("name.txt", "other"), ["b", "1 passed"]);
  t.deepEqual(await editFile("tests/a.tftest.hcl", PASSING_FILE + 'run "more" {}'), ["a", "2 passed"]);
  t.is(await editFile("main.tf", "locals {"), null);
  t.deepEqual(await editFile("main.tf", MODULE), ["a", "b", "2 passed"]);
});
