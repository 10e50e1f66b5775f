import { symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import test from "ava";
import { evaluate, HclError, isSensitive, isUnknown } from "hcl2js";
import { instantiateProgram } from "../../../../dist/compiler/js/module.js";
import { DiskFileSystem } from "../../../../dist/compiler/node/disk.js";
import { compileSource, createSourceProgram } from "../../../../dist/compiler/api/source.js";
import { createTemporaryApp } from "../../../support/temporary-app.js";
import { importSource, writeTree } from "../../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const assertHclError = (t, run) => t.throws(run, { instanceOf: HclError });
const buildDefinitions = (text, files, include) => importSource(app, { "a.hcl": text, ...files }, { include });
const BINARY = Uint8Array.of(0xff, 0, 1);

function assertNotIncluded(t, run) {
  const error = assertHclError(t, run);
  t.regex(error.detail, /--include/);
  t.is(error.range.filename, "a.hcl");
  return error;
}

test("a constant path embeds only the result of the call", async (t) => {
  const { code, exports } = await buildDefinitions(
    'a = [filemd5("${path.module}/x.txt"), fileexists("y.txt"), filebase64("b"), fileset(".", "*.txt")]',
    { "x.txt": "hello\n", "y.txt": "unused", b: BINARY },
    ["**"],
  );
  t.deepEqual(exports.a(), ["b1946ac92492d2347c6235b4d2611184", true, "/wAB", ["x.txt", "y.txt"]]);
  t.notRegex(code, /hello|unused|functions\//);
});

test("a path computed at run time must be included, even inside try", async (t) => {
  const { code, exports } = await buildDefinitions(
    'read = try(file(p), "absent")\nexists = can(fileexists(p)) && fileexists(p)\nlist = try(fileset(p, q), [])',
    { "d/x.txt": "e\u0301", "d/y.bin": "uncovered", "d/b.txt": BINARY, "e/z.txt": "uncovered" },
    ["d/*.txt"],
  );
  t.notRegex(code, /uncovered/);
  t.is(exports.read({ p: "./e/../d/x.txt" }), "é");
  for (const p of ["d/none.txt", "d/b.txt", "d", ""]) t.is(exports.read({ p }), "absent");
  t.true(exports.exists({ p: "d/b.txt" }));
  t.false(exports.exists({ p: "d/none.txt" }));
  t.deepEqual(exports.list({ p: "d", q: "*.txt" }), ["b.txt", "x.txt"]);
  for (const p of ["d/y.bin", "e/z.txt", "none", "__proto__"]) {
    assertNotIncluded(t, () => exports.read({ p }));
    assertNotIncluded(t, () => exports.exists({ p }));
  }
  for (const p of ["d", "e", "."]) assertNotIncluded(t, () => exports.list({ p, q: "*" }));
});

test("an untaken branch needs no file", async (t) => {
  const branches = [
    "file(p)",
    "jsondecode(file(p))",
    "templatefile(p, {})",
    'jsondecode(file("../a"))',
    "file(sensitive(p))",
  ];
  for (const branch of branches) {
    const { exports } = await buildDefinitions(`a = on ? ${branch} : other`, {});
    const result = exports.a({ on: false, p: "x", other: "y" });
    t.is(isSensitive(result) ? result.reveal() : result, "y");
    t.regex(assertHclError(t, () => exports.a({ on: true, p: "x", other: "y" })).detail, /--include|--root/);
  }
  const { exports } = await buildDefinitions(
    'a = [for on in [false, true] : on ? sensitive(try(file(p), "")) : other]',
    {},
  );
  assertNotIncluded(t, () => exports.a({ p: "x", other: "y" }));
});

test("a wildcard covers no dotfile, variables file or state", async (t) => {
  const names = [".env", ".git/config", "a.tfvars", "a.auto.tfvars.json", "terraform.tfstate", "a.tfstate.backup"];
  const files = { ...Object.fromEntries(names.map((name) => [name, "hunter2"])), "notes.md": '${file(".env")}' };
  const text = "read = file(p)\nrender = templatefile(p, {})";
  const { code, map, exports } = await buildDefinitions(text, files, ["**", "*.tfvars", ".*"]);
  t.notRegex(code + JSON.stringify(map), /hunter2/);
  for (const p of names) assertNotIncluded(t, () => exports.read({ p }));
  const named = await buildDefinitions(text, files, [".env", ".git"]);
  for (const p of [".env", ".git/config"]) t.is(named.exports.read({ p }), "hunter2");
});

test("an invalid glob is rejected", async (t) => {
  for (const glob of ["../*", "/*", "[", "{a/b,c}"])
    await t.throwsAsync(buildDefinitions("a = 1", {}, [glob]), { instanceOf: HclError, message: /Invalid include/ });
});

// Terraform's results. Null means an error.
for (const [pattern, expected] of Object.entries({
  "**": ".h/w.txt a/b/z.txt a/y.txt c/- c/[q].txt c/a,b c/é.md x.txt",
  "a/**": "a/b/z.txt a/y.txt",
  "**.txt": "x.txt",
  "a/**/**/*": "a/b/z.txt",
  "a/b/**/z.txt": "a/b/z.txt",
  "c/[^a-z]*": "c/- c/[q].txt c/é.md",
  "c/[!a]*": "c/a,b",
  "c/\\[q\\].txt": "c/[q].txt",
  "c/?.md": "c/é.md",
  "c/{a\\,b}": "c/a,b",
  "../d/x.txt": "x.txt",
  "/x.txt": "x.txt",
  "x.txt/**": "",
  "nope/[": "",
  "c/[a-]": null,
  "c/[]": null,
  "{a/b,c}/*": null,
})) {
  test(`fileset matches ${pattern}`, async (t) => {
    const names = ["x.txt", "a/y.txt", "a/b/z.txt", ".h/w.txt", "c/[q].txt", "c/é.md", "c/a,b", "c/-"];
    const files = Object.fromEntries(names.map((name) => [`d/${name}`, ""]));
    const { exports } = await buildDefinitions(
      `a = try(join(" ", fileset("d", ${JSON.stringify(pattern)})), null)`,
      files,
    );
    t.is(exports.a(), expected);
  });
}

test("a pattern with many stars does not backtrack", async (t) => {
  const { exports } = await buildDefinitions('a = fileset("d", p)', { [`d/${"a".repeat(200)}`]: "" }, ["d"]);
  t.deepEqual(exports.a({ p: `${"*{a,aa}".repeat(60)}b` }), []);
});

test("a sensitive path marks the result and stays out of messages", async (t) => {
  const text = "a = file(sensitive(p))\neach = [for path in sensitive([p]) : file(path)]";
  const { exports } = await buildDefinitions(text, { "x.txt": "x" }, ["*.txt"]);
  t.is(exports.a({ p: "x.txt" }).reveal(), "x");
  for (const run of [exports.a, exports.each]) {
    for (const p of ["hunter2.txt", "hunter2", "../hunter2"])
      t.notRegex(assertHclError(t, () => run({ p })).message, /hunter2/);
  }
});

test("a template is compiled ahead of time and mapped", async (t) => {
  const { code, map, exports } = await buildDefinitions(
    'a = templatefile("t.tftpl", { n = n })\nb = try(templatefile("t.tftpl", v), "failed")',
    { "t.tftpl": "first\n${n + 1}" },
  );
  t.notRegex(code, /runtime\/templatestring/);
  t.true(map.sources.includes("t.tftpl"));
  t.is(exports.a({ n: 1 }), "first\n2");
  t.is(exports.b({ v: { n: 2 } }), "first\n3");
  for (const v of [{ n: "x" }, {}, { n: 1, "a b": 2 }, [], null]) t.is(exports.b({ v }), "failed");
  const { summary, detail, range } = assertHclError(t, () => exports.a({ n: "x" }));
  t.is(summary, "Error in function call");
  t.regex(detail, /t\.tftpl:2:3/);
  t.is(range.filename, "a.hcl");
});

test("an included file that is not a valid template fails only when used as one", async (t) => {
  const files = { good: '${n}${file("bad")}', bad: "${", binary: BINARY, again: '${templatefile("again", {})}' };
  const { exports } = await buildDefinitions("a = templatefile(p, { n = 1 })\nb = can(templatefile(p, {}))", files, [
    "**",
  ]);
  t.is(exports.a({ p: "good" }), "1${");
  for (const p of ["bad", "binary", "again"]) {
    t.is(assertHclError(t, () => exports.a({ p })).summary, "Error in function call");
    t.false(exports.b({ p }));
  }
});

test("unknown and sensitive variables reach a template as in Terraform", async (t) => {
  const { exports } = await importSource(
    app,
    {
      "main.tf": `
      variable "path" { default = "t" }
      resource "terraform_data" "a" {}
      locals {
        unused  = templatefile("t", { n = 1, id = terraform_data.a.id })
        used    = templatefile(var.path, { n = terraform_data.a.id })
        marked  = templatefile("t", { n = 1, key = sensitive("k") })
        path    = file(terraform_data.a.id)
        home    = pathexpand("~/x")
        notHome = pathexpand(var.path)
      }`,
      t: "n=${n}",
    },
    { include: ["t"] },
  );
  const { unused, used, marked, path, home, notHome } = exports.default({}).locals;
  t.deepEqual([unused, notHome], ["n=1", "t"]);
  t.true([used, path, home].every(isUnknown));
  t.true(isSensitive(marked));
});

test("a path or template in a large local is still constant", async (t) => {
  const { code, exports } = await importSource(app, {
    "main.tf": `
      locals { settings = { path = "t", template = file("t") } }
      output "a" { value = [file(local.settings.path), templatestring(local.settings.template, { n = 1 })] }`,
    t: `\${n}${"x".repeat(5000)}`,
  });
  t.notRegex(code, /runtime\/templatestring/);
  t.deepEqual(
    exports.default({}).outputs.a.map((text) => text.slice(0, 5)),
    ["${n}x", "1xxxx"],
  );
});

function createDiskFileSystem(text) {
  const directory = writeTree(app, {
    "secret.txt": "hunter2",
    "root/a.hcl": text,
    "root/x": "${1 + 1}",
    "root/.env": "dot",
  });
  const root = join(directory, "root");
  symlinkSync(join(directory, "secret.txt"), join(root, "out"));
  symlinkSync(directory, join(root, "up"));
  symlinkSync(root, join(root, "loop"));
  symlinkSync(join(root, ".env"), join(root, "alias"));
  return new DiskFileSystem(join(root, "a.hcl"), { root });
}

const OUTSIDE_PATHS = ["../secret.txt", "out", "up/secret.txt", "/secret.txt", "~/secret.txt"];

test("nothing outside the root is read at compile time", (t) => {
  for (const path of OUTSIDE_PATHS) {
    const fileSystem = createDiskFileSystem(`a = file("${path}")`);
    t.regex(assertHclError(t, () => compileSource(fileSystem, "a.hcl")).detail, /--root/);
    t.deepEqual(
      fileSystem.readFiles.map((file) => basename(file)),
      ["a.hcl"],
    );
  }
});

test("generated code contains no machine path and no data from outside the root", async (t) => {
  const fileSystem = createDiskFileSystem(
    'a = try(file(p), "")\nb = can(file("out"))\nc = abspath(p)\nd = file(abspath("x"))',
  );
  const { code, map } = compileSource(fileSystem, "a.hcl", { include: ["**"] });
  t.notRegex(code + JSON.stringify(map), /hunter2|"dot"|tree-/);
  const { a, b, c, d } = await app.importCode(code);
  for (const p of [...OUTSIDE_PATHS, "alias", "loop/x"]) assertHclError(t, () => a({ p }));
  assertHclError(t, b);
  t.is(c({ p: "./x" }), "/root/x");
  t.deepEqual([d(), a({ p: "/root/x" })], ["${1 + 1}", "${1 + 1}"]);
});

test("an in-process program reads on demand, inside the root", (t) => {
  const fileSystem = createDiskFileSystem(
    'a = try(file(p), "")\nb = templatefile(p, {})\nc = [abspath(p), pathexpand("~")]',
  );
  const { a, b, c } = instantiateProgram(createSourceProgram(fileSystem, "a.hcl", { inProcess: true }));
  t.is(fileSystem.readFiles.length, 1);
  t.deepEqual([a({ p: ".env" }), a({ p: "none" }), b({ p: join(fileSystem.root, "x") })], ["dot", "", 2]);
  t.deepEqual(c({ p: "x" }), [join(fileSystem.root, "x"), homedir()]);
  for (const p of OUTSIDE_PATHS) t.regex(assertHclError(t, () => a({ p })).detail, /--root/);
});

test("a standalone expression has no files", (t) => {
  for (const text of ['can(file("x"))', 'fileexists("x")', 'templatefile("x", {})', 'abspath("x")', 'pathexpand("~")'])
    t.truthy(assertHclError(t, () => evaluate(text)).range);
  t.deepEqual(evaluate('[abspath("/a/../b"), pathexpand("a/~")]'), ["/b", "a/~"]);
});
