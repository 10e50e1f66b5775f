import { existsSync, readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { createProject } from "../plugins/project.js";

function createCli(t, files = {}) {
  const project = createProject(t, files);
  const { run } = createCliRunner({ directory: project.app });
  return { ...project, run: (...args) => run(args) };
}

test("-chdir changes every path but path.cwd", async (t) => {
  const { run, app, path } = createCli(t, { "app/net/a.tfvars": "a = 1\n" });
  const expression = '[var.a, abspath("."), path.cwd]';
  for (const option of [["-chdir=net"], ["--chdir", "net"]]) {
    const { stdout } = await run(...option, "eval", expression, "-var-file=a.tfvars", "-json");
    t.deepEqual(JSON.parse(stdout), [1, path("app/net"), app]);
  }
  assertFails(t, await run("-chdir=missing", "plan"), 1, /Cannot read "missing": no such file/);
  assertFails(t, await run("-chdir=", "plan"), 2, /Write -chdir=DIR/);
});

test("-input and -lock are ignored, and consume no operand", async (t) => {
  const { run } = createCli(t, { "app/net/main.tf": 'output "a" { value = 1 }\n' });
  const { status, stdout } = await run("plan", "-input=false", "-lock-timeout=5s", "-lock", "net");
  t.is(status, 0);
  t.regex(stdout, /\+ a = 1/);
});

test("eval --raw prints a primitive alone, and rejects every other value", async (t) => {
  const { run } = createCli(t);
  t.like(await run("eval", "--raw", '"a\\n\\"b"'), { status: 0, stdout: 'a\n"b' });
  t.like(await run("eval", "--raw", "0.1 + 0.2"), { stdout: "0.3" });
  t.like(await run("eval", "--raw", 'sensitive("x")', "--show-sensitive"), { stdout: "x" });
  assertFails(t, await run("eval", "--raw", 'sensitive("x")'), 1, /is sensitive/);
  for (const text of ["[1]", "null", "tostring(null)"])
    assertFails(t, await run("eval", "--raw", text), 1, /only a string, number or bool/);
  assertFails(t, await run("eval", "--raw", "--json", "1"), 2, /either --raw or --json/);
});

test("--json prints errors as JSON too", async (t) => {
  const { run } = createCli(t, { "app/net/main.tf": 'output "a" { value = [local.x, var.y] }\n' });
  const { status, stdout, stderr } = await run("plan", "net", "--json");
  t.is(status, 1);
  t.regex(stderr, /^Error: Reference to undeclared local value/);
  t.like(JSON.parse(stdout), {
    errored: true,
    diagnostics: [
      { code: "reference-to-undeclared-local-value", snippet: { context: 'output "a"' } },
      { severity: "error", range: { filename: "net/main.tf", start: { line: 1, column: 32, byte: 31 } } },
    ],
  });
  t.like(JSON.parse((await run("eval", "--json", "[][0]")).stdout).diagnostics, [{ summary: "Invalid index" }]);
});

const sources = {
  "app/net/main.tf": 'output "a" { value = 1 }\n',
  "app/rules.hcl": "b = 2\n",
  "app/prod.tfvars.json": '{ "c": 3 }',
};

test("build --out-dir names each output after its source", async (t) => {
  const { run, path } = createCli(t, sources);
  t.like(await run("build", "net/", "rules.hcl", "prod.tfvars.json", "--out-dir", "out"), { status: 0, stderr: "" });
  t.deepEqual(
    readdirSync(path("app/out")),
    ["net", "prod", "rules"].flatMap((name) => [`${name}.d.ts`, `${name}.js`, `${name}.js.map`]),
  );
  const importOutput = async (name) => (await import(pathToFileURL(path(`app/out/${name}.js`)))).default;
  t.deepEqual((await importOutput("net"))({}).outputs, { a: 1 });
  t.deepEqual((await importOutput("rules"))({}), { b: 2 });
  t.deepEqual(await importOutput("prod"), { c: 3 });
});

test("build --out-dir reports the errors of all sources, and then writes nothing", async (t) => {
  const { run, path, write } = createCli(t, { ...sources, "app/x.hcl": "a = (\n", "app/y.tftpl": "${" });
  await run("build", "rules.hcl", "--out-dir", "out");
  const previous = readFileSync(path("app/out/rules.js"), "utf8");
  write("app/rules.hcl", "b = 3\n");
  assertFails(
    t,
    await run("build", "rules.hcl", "x.hcl", "net", "y.tftpl", "--out-dir", "out"),
    1,
    /x\.hcl.*y\.tftpl/s,
  );
  t.is(readFileSync(path("app/out/rules.js"), "utf8"), previous);
  t.false(existsSync(path("app/out/net.js")));
});

test("build rejects outputs that are ambiguous", async (t) => {
  const { run } = createCli(t, sources);
  assertFails(t, await run("build", "net", "Net.hcl", "--out-dir", "out"), 2, /would both be built as Net\.js/);
  assertFails(t, await run("build", "net", "rules.hcl", "-o", "a.js"), 2, /-o takes one source/);
  assertFails(t, await run("build", "net", "-o", "a.js", "--out-dir", "out"), 2, /either -o or --out-dir/);
});
