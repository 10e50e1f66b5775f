import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import test from "ava";
import { assertFails, createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
const { run, start } = createCliRunner(app);
test.after.always(app.remove);

const read = (...path) => readFileSync(join(...path), "utf8");
const load = (...path) => app.importCode(read(...path));
const getPlannedOutputs = async (...path) => (await load(...path)).default({}).outputs;
const quiet = { status: 0, stdout: "", stderr: "" };

test("writes the module, a map that finds its sources, and declarations", async (t) => {
  const cwd = writeTree(app, { "mes règles #1/a 100%.hcl": "a = upper(name)" });
  t.deepEqual(await run(["build", "mes règles #1/a 100%.hcl", "-o", "out/a b.mjs"], { cwd }), quiet);
  t.deepEqual(readdirSync(join(cwd, "out")), ["a b.d.mts", "a b.mjs", "a b.mjs.map"]);
  t.is((await load(cwd, "out/a b.mjs")).a({ name: "x" }), "X");
  const comment = /\/\/# sourceMappingURL=(\S+)\n$/.exec(read(cwd, "out/a b.mjs"))[1];
  const mapUrl = new URL(comment, pathToFileURL(join(cwd, "out/a b.mjs")));
  const { sources } = JSON.parse(readFileSync(mapUrl));
  t.is(readFileSync(new URL(sources[0], mapUrl), "utf8"), "a = upper(name)");
});

test("a failed build leaves the earlier output intact", async (t) => {
  const cwd = writeTree(app, { "a.hcl": "a = 1" });
  const build = () => run(["build", "a.hcl", "-o", "out/a.js"], { cwd });
  await build();
  const before = read(cwd, "out/a.js");
  writeFileSync(join(cwd, "a.hcl"), "a = (");
  assertFails(t, await build(), 1, /a\.hcl:1:/);

  writeFileSync(join(cwd, "a.hcl"), "a = 2");
  rmSync(join(cwd, "out/a.d.ts"));
  mkdirSync(join(cwd, "out/a.d.ts"));
  assertFails(t, await build(), 1, /not a regular file/);
  t.is(read(cwd, "out/a.js"), before);
  t.deepEqual(readdirSync(join(cwd, "out")), ["a.d.ts", "a.js", "a.js.map"]);
});

test("never overwrites a file that it read, under any name", async (t) => {
  const cwd = writeTree(app, { "main.tf": 'output "a" { value = file("handler.js") }', "handler.js": "mine" });
  symlinkSync("main.tf", join(cwd, "link.js.map"));
  for (const out of ["handler.js", "link.js"])
    assertFails(t, await run(["build", ".", "-o", out], { cwd }), 1, /would overwrite a source/);
  t.is(read(cwd, "handler.js"), "mine");
});

test("does not include its own earlier output", async (t) => {
  const cwd = writeTree(app, { "main.tf": 'variable "f" {}\noutput "a" { value = file(var.f) }', "x.txt": "x" });
  const build = async () => {
    t.deepEqual(await run(["build", ".", "-o", "out.js", "--include", "**"], { cwd }), quiet);
    return read(cwd, "out.js");
  };
  t.is(await build(), await build());
  t.deepEqual((await load(cwd, "out.js")).default({ f: "x.txt" }).outputs, { a: "x" });
});

test("the root confines file functions and not child modules", async (t) => {
  const directory = writeTree(app, {
    "app/main.tf": `module "m" { source = "../lib" }
      output "child" { value = module.m.one }
      output "parent" { value = file("../outside.txt") }
      output "linked" { value = file("link.txt") }`,
    "lib/main.tf": 'output "one" { value = 1 }',
    "outside.txt": "outside",
  });
  const cwd = join(directory, "app");
  symlinkSync("../outside.txt", join(cwd, "link.txt"));
  const build = (from, ...args) => run(["build", cwd, "-o", join(directory, "out.js"), ...args], { cwd: from });

  t.deepEqual(await build(cwd, "--target", "output.child"), quiet);
  t.deepEqual(await getPlannedOutputs(directory, "out.js"), { child: 1 });
  assertFails(t, await build(cwd, "--target", "output.linked"), 1, /--root/);
  assertFails(t, await build(join(directory, "lib"), "--target", "output.parent"), 1, /--root/);
  for (const [from, ...args] of [[directory], [cwd, "--root", ".."]]) {
    t.deepEqual(await build(from, ...args), quiet);
    t.deepEqual(await getPlannedOutputs(directory, "out.js"), { child: 1, parent: "outside", linked: "outside" });
  }
});

test("--constant chooses a child module", async (t) => {
  const cwd = writeTree(app, {
    "main.tf": `variable "big" {\n type = bool\n const = true\n}
      module "m" { source = var.big ? "./big" : "./small" }
      output "size" { value = module.m.size }`,
    "big/main.tf": 'output "size" { value = 9 }',
  });
  t.deepEqual(await run(["build", ".", "-o", "out.js", "--constant", "big=true"], { cwd }), quiet);
  t.deepEqual((await load(cwd, "out.js")).default({ big: true }).outputs, { size: 9 });
});

test("a malformed variables file is not quoted", async (t) => {
  const cwd = writeTree(app, { "a.tfvars": 'password = "x" hunter2' });
  assertFails(t, await run(["build", "a.tfvars", "-o", "a.js"], { cwd }), 1, /^(?![^]*hunter2)[^]*a\.tfvars:1:/);
});

test("--watch continues after an invalid edit and detects new files", async (t) => {
  const cwd = writeTree(app, { "main.tf": 'output "a" { value = 1 }' });
  const { child, output } = start(["build", ".", "-o", "out.js", "--watch"], { cwd });
  t.teardown(() => child.kill());
  const reported = async (pattern) => {
    while (!pattern.test(output.stderr)) await once(child.stderr, "data");
    output.stderr = "";
  };
  await reported(/Built out\.js/);

  writeFileSync(join(cwd, "main.tf"), 'output "a" { value = local.b }');
  await reported(/undeclared local[^]*Watching/);
  t.deepEqual(await getPlannedOutputs(cwd, "out.js"), { a: 1 });

  writeFileSync(join(cwd, "more.tf"), 'locals { b = file("later.txt") }');
  await reported(/later\.txt[^]*Watching/);
  writeFileSync(join(cwd, "later.txt"), "here");
  while ((await getPlannedOutputs(cwd, "out.js")).a !== "here") await reported(/Built/);
});
