import { once } from "node:events";
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { assertFails, createCliRunner, manifest } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
const { run, start } = createCliRunner(app);
test.after.always(app.remove);

const printed = (stdout) => ({ status: 0, stdout, stderr: "" });

test("help and version go to stdout", async (t) => {
  t.deepEqual(await run(["--version"]), printed(`${manifest.version}\n`));
  t.regex((await run(["--help"])).stdout, /eval EXPRESSION[^]*build SOURCE[^]*plan[^]*console/);
  t.regex((await run(["build", "-h"])).stdout, /-o, --out OUT\.js/);
});

for (const [args, pattern] of [
  [[], /Usage:/],
  [["evl"], /Did you mean "eval"/],
  [["eval"], /EXPRESSION is missing/],
  [["eval", "1", "+", "1"], /Too many arguments/],
  [["eval", "1", "--jsn"], /Did you mean "--json"/],
  [["eval", "1", "--var"], /Write --var NAME=VALUE/],
  [["eval", "1", "--var", "hunter2"], /^(?![^]*hunter2).*Write --var NAME=VALUE/],
  [["eval", "1", "--limit", "wrok=1"], /Did you mean "work"/],
  [["plan", "--root", "nowhere"], /--root must be a directory/],
  [["build", "a.hcl"], /-o OUT\.js/],
  [["build", "a.hcl", "-o", "a.hcl"], /must end in \.js or \.mjs/],
]) {
  test(`a usage error: ${args.join(" ")}`, async (t) => assertFails(t, await run(args), 2, pattern));
}

for (const [args, expected] of [
  [['toset(["b", "a"])'], 'toset([\n  "a",\n  "b",\n])'],
  [["-1 + 0.1 + 0.2"], "-0.7"],
  [["-var.n", "-var=n=2"], "-2"],
  [
    ["--json", "{ b = 12345678901234567890123, a = [var.s] }", "-var", "s=<=é"],
    '{"a":["\\u003c=é"],"b":12345678901234567890123}',
  ],
  [['type(split(",", "a"))'], "list(string)"],
  [['[sensitive("a")]', "--json"], '["(sensitive value)"]'],
  [['sensitive("a")', "--show-sensitive"], '"a"'],
  [
    ['[md5(""), yamldecode("a: 1").a, regex(var.p, "ab")]', "--json", "--var", "p=b"],
    '["d41d8cd98f00b204e9800998ecf8427e",1,"b"]',
  ],
]) {
  test(`eval ${args.join(" ")}`, async (t) => t.deepEqual(await run(["eval", ...args]), printed(`${expected}\n`)));
}

test("eval takes variables in the order given, and reads files", async (t) => {
  const cwd = writeTree(app, { "v.tfvars": 'a = "file"\nb = [for n in [1] : n / 4]\nc = "file"', "x.txt": "text" });
  const args = [
    "eval",
    '[var.a, var.b, var.c, file("x.txt")]',
    "--var=a=1",
    "--var-file=v.tfvars",
    "--var=c=3",
    "--json",
  ];
  t.deepEqual(await run(args, { cwd }), printed('["file",[0.25],"3","text"]\n'));
});

test("an error has its location and cause", async (t) => {
  assertFails(t, await run(["eval", "1 + var.nmae", "--var", "name=1"]), 1, /<expression>:1:5[^]*\^{8}[^]*"name"/);
  assertFails(t, await run(["eval", "‘a’"]), 1, /straight/);
  assertFails(t, await run(["eval", "1", "--var-file", "none.tfvars"]), 1, /"none.tfvars": no such file/);
  assertFails(t, await run(["eval", "range(500)", "--limit", "work=100"]), 1, /"work" limit of 100.*--limit/);
});

test("host functions are imported from beside their declarations", async (t) => {
  const twice = { parameters: [{ name: "n", type: "number" }], returns: "number", import: { from: "./twice.js" } };
  const cwd = writeTree(app, {
    "host/functions.json": JSON.stringify({ "provider::x::twice": twice }),
    "host/twice.js": "export default (n) => 2 * n;",
    "a.hcl": "a = provider::x::twice(n)",
  });
  const option = "--functions=host/functions.json";
  t.deepEqual(await run(["eval", 'provider::x::twice("4")', option], { cwd }), printed("8\n"));
  t.deepEqual(await run(["build", "a.hcl", "-o", "out/a.js", option], { cwd }), printed(""));
  t.is((await import(join(cwd, "out/a.js"))).a({ n: 5 }), 10);
});

const LARGE = ["eval", '[for n in range(1000) : format("%03000d", n)]', "--json"];

test("large output is complete, also through a pipe that does not block", async (t) => {
  const cwd = writeTree(app, { "open.cjs": "process.stdout;" });
  for (const node of [[], ["--require", "./open.cjs"]])
    t.is(JSON.parse((await run(LARGE, { cwd, node })).stdout).length, 1000);
});

test("a closed pipe is not an error", async (t) => {
  const { child, finished } = start(LARGE);
  await once(child.stdout, "data");
  child.stdout.destroy();
  t.like(await finished, { status: 0, stderr: "" });
});

test("a simple expression loads no library", async (t) => {
  const cwd = writeTree(app, {
    "list.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).length));',
  });
  t.like(await run(["eval", "1 + 1"], { cwd, node: ["--require", "./list.cjs"] }), { stdout: "2\n", stderr: "2\n" });
});

test("the bytecode cache is private, and an invalid one is ignored", async (t) => {
  const env = { XDG_CACHE_HOME: writeTree(app, {}) };
  const [directory, file] = ["hcl2js", "hcl2js/eval.v8"].map((path) => join(env.XDG_CACHE_HOME, path));
  const check = async () => t.deepEqual(await run(["eval", "1 + 1"], { env }), printed("2\n"));
  await check();
  t.deepEqual([statSync(directory).mode & 0o777, statSync(file).mode & 0o777], [0o700, 0o600]);

  writeFileSync(file, readFileSync(file).subarray(0, 5000));
  await check();
  t.true(statSync(file).size > 5000);

  writeFileSync(file, "stale");
  chmodSync(directory, 0o777);
  await check();
  t.is(readFileSync(file, "utf8"), "stale");
});

test("the console reads a pipe, and continues after an error", async (t) => {
  const cwd = writeTree(app, {
    "main.tf": 'variable "n" { default = 1 }\nvariable "unset" {}\nlocals { twice = var.n * 2 }',
  });
  const input =
    '\ufefflocal.twice\r\n\n# note\nmax(\n1, ")" == "" ? 0 : 2\n)\n<<E\n(\nE\nlocal.nope\nvar.unset\nlength(uuid())\nexit\n9';
  const { status, stdout, stderr } = await run(["console", "-var", "n=4"], { cwd, input });
  t.is(stdout, "8\n2\n<<EOT\n(\n\nEOT\n(known after apply)\n36\n");
  t.regex(stderr, /undeclared local value/);
  t.is(status, 1);
});

test("the console finds the end of comments, heredocs and templates that span lines", async (t) => {
  const input = '/* (\n" */ 1\n{\na = "${\n"}"\n}"\n}.a\ntrimspace(<<-E\n  ${[\n2][0]} )\n  E\n)\n3';
  t.deepEqual(await run(["console"], { cwd: writeTree(app, {}), input }), printed('1\n"}"\n"2 )"\n3\n'));
});

test("the console needs no module, and reports an unterminated expression", async (t) => {
  const cwd = writeTree(app, {});
  t.deepEqual(await run(["console"], { cwd, input: "1 + 1" }), printed("2\n"));
  assertFails(t, await run(["console"], { cwd, input: "[1,\n" }), 1, /<console-input>/);
});

test("the console at a terminal completes names and keeps a private history", async (t) => {
  const cwd = writeTree(app, {
    "main.tf": "locals { answer = 42 }",
    "terminal.cjs": "process.stdin.isTTY = process.stdout.isTTY = true;",
  });
  const options = { cwd, env: { XDG_STATE_HOME: cwd, TERM: "xterm" }, node: ["--require", "./terminal.cjs"] };
  const type = async (exchanges) => {
    const { child, output, finished } = start(["console"], options);
    for (const [awaited, keys] of exchanges) {
      while (!output.stdout.includes(awaited)) await once(child.stdout, "data");
      child.stdin.write(keys);
    }
    return finished;
  };
  await type([
    ["> ", "local.an"],
    ["local.an", "\t"],
    ["swer", "\r"],
    ["42", ' "secret"\r\x04'],
  ]);
  const history = join(cwd, "hcl2js/history");
  t.is(readFileSync(history, "utf8"), "local.answer\n");
  t.is(statSync(history).mode & 0o777, 0o600);
  t.like(
    await type([
      ["> ", "\x1b[A\r"],
      ["42", "exit\r"],
    ]),
    { status: 0 },
  );
});
