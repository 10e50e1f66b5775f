import test from "ava";
import { sortByDependencies, loadConfiguration, createMemoryFileSystem } from "../../../dist/compiler/config/index.js";
import { defaultLimits } from "../../../dist/runtime/support/limit-options.js";
import { loadCases } from "../../support/recorded-cases.js";

const loadFiles = (files, source, options) => loadConfiguration(createMemoryFileSystem(files), source, options);
const loadAndSort = (files, options) => sortByDependencies(loadFiles(files, ".", options), options);
const getLoadError = (t, files, options) => t.throws(() => loadAndSort(files, options), { name: "HclError" });
const getSourceText = ({ file, start, end }) => file.text.slice(start, end);
const createCall = (name, source, rest = "") => `module "${name}" {\nsource = "${source}"\n${rest}\n}\n`;

for (const { id, files, expect } of loadCases("modules/loading")) {
  test(id, (t) =>
    expect.error ? t.is(getLoadError(t, files).summary, expect.error) : t.notThrows(() => loadAndSort(files)),
  );
}

test("a resource keeps its nested blocks in order, without the meta-arguments", (t) => {
  const { module } = loadFiles({
    "main.tf": `resource "a_b" "c" {
      count = 1
      constructor = 1
      dynamic = true
      rule { port = 1 }
      lifecycle { ignore_changes = [constructor] }
      dynamic "rule" {
        for_each = []
        iterator = it
        content { port = it.value }
      }
      _ { count = 2 }
    }`,
  });
  const { body, expansion } = module.resources.get("a_b.c");
  t.is(expansion.kind, "count");
  t.deepEqual(body.arguments.map(getSourceText), ["constructor = 1", "dynamic = true", "count = 2"]);
  t.deepEqual(
    body.blocks.map((block) => [block.type, block.dynamic?.iterator, getSourceText(block.body.arguments[0])]),
    [
      ["rule", undefined, "port = 1"],
      ["rule", "it", "port = it.value"],
    ],
  );
});

test("an override replaces arguments and types of block, and merges lifecycle", (t) => {
  const { module } = loadFiles({
    "main.tf": `variable "v" {
      type = list
      description = "original"
    }
    resource "a_b" "c" {
      x = 1
      y = 1
      other {}
      rule {}
      rule {}
      lifecycle {
        precondition {
          condition = var.v
          error_message = "original"
        }
      }
    }`,
    "a_override.tf": `variable "v" { default = [] }
    resource "a_b" "c" {
      y = 2
      dynamic "rule" {
        for_each = []
        content {}
      }
      lifecycle { prevent_destroy = true }
    }`,
  });
  t.like(module.variables.get("v"), {
    description: "original",
    default: { kind: "tuple" },
    type: { kind: "call", name: "list" },
  });
  const { body, preconditions } = module.resources.get("a_b.c");
  t.deepEqual(body.arguments.map(getSourceText), ["x = 1", "y = 2"]);
  t.deepEqual(
    body.blocks.map(({ type, dynamic }) => [type, Boolean(dynamic)]),
    [
      ["other", false],
      ["rule", true],
    ],
  );
  t.is(preconditions.length, 1);
});

test("hidden files, backups and directories are not configuration", (t) => {
  const files = { "main.tf": "locals { a = 1 }", ".x.tf": "!", "y.tf~": "!", "#z.tf#": "!", "d.tf/x.txt": "!" };
  t.is(loadAndSort(files).length, 1);
  t.is(getLoadError(t, { "notes.txt": "" }).summary, "No configuration files");
});

test("one file loads without its siblings, and path.module is relative to it", (t) => {
  const files = {
    "app\\main.tf": createCall("a", "../lib/./x/") + createCall("b", "..\\\\lib\\\\x"),
    "app/bad.tf": "!",
    "lib/x/main.tf": "",
  };
  const root = loadFiles(files, "app/main.tf");
  t.like(root, { path: ".", directory: "app" });
  t.like(root.children.get("a"), { path: "../lib/x", directory: "lib/x", prefix: "module.a." });
  t.is(root.children.get("a").module, root.children.get("b").module);
});

test("text that is not UTF-8 is rejected with its cause", (t) => {
  const utf16 = Buffer.from("\ufefflocals {}", "utf16le");
  for (const bytes of [utf16, utf16.subarray(2), Buffer.from(utf16).swap16()]) {
    t.regex(getLoadError(t, { "main.tf": bytes }).detail, /UTF-16/);
  }
  t.regex(getLoadError(t, { "main.tf": Buffer.from(`locals { a = "é" }`, "latin1") }).detail, /not UTF-8/);
  t.is(loadAndSort({ "main.tf": Buffer.from("\ufefflocals {\r\na = 1\r\n}") }).length, 1);
});

test("files that are not text or bytes are rejected", (t) => {
  for (const files of [null, "main.tf", new Map(), { "main.tf": 1 }, { "main.tf": "\ud800" }, { a: "", "a/b": "" }]) {
    t.is(getLoadError(t, files).summary, "Invalid module files");
  }
});

function createInstalledFiles(source, rest, record) {
  const Modules = [
    { Key: "", Source: "", Dir: "." },
    { Key: "m", Dir: ".terraform\\modules\\m", ...record },
  ];
  return {
    "main.tf": createCall("m", source, rest),
    ".terraform/modules/modules.json": JSON.stringify({ Modules }),
    ".terraform/modules/m/main.tf": createCall("inner", "./inner"),
    ".terraform/modules/m/inner/main.tf": "",
  };
}

test("a registry module is found through the manifest, at a version that satisfies the constraint", (t) => {
  const createFiles = (version) =>
    createInstalledFiles("a/b/aws", `version = "${version}"`, {
      Source: "registry.terraform.io/a/b/aws",
      Version: "5.10.1",
    });
  t.is(loadFiles(createFiles("5.10.1")).children.get("m").children.get("inner").path, ".terraform/modules/m/inner");
  for (const satisfied of ["~> 5.9", "~> 5.10.0", ">= 5.2, < 6", "!= 5.10.0", "~> 5", "> 5.10.1-rc1"])
    t.notThrows(() => loadFiles(createFiles(satisfied)), satisfied);
  for (const stale of ["5.10", "~> 5.9.0", "~> 4.0", "> 5.10.1", "!= 5.10.1"]) {
    t.is(getLoadError(t, createFiles(stale)).summary, "Module version requirements have changed", stale);
  }
  t.is(getLoadError(t, createFiles("latest")).summary, "Invalid version constraint");
});

test("a module that is missing or stale says to run terraform init", (t) => {
  const record = { Source: "git::ssh://git@example.com/a/b.git//sub?depth=1&ref=v1" };
  t.notThrows(() => loadFiles(createInstalledFiles("git@example.com:a/b.git//sub?ref=v1&depth=1", "", record)));
  const errors = [
    { "main.tf": createCall("m", "a/b/aws") },
    createInstalledFiles("git@example.com:a/b.git//sub?ref=v2&depth=1", "", record),
    createInstalledFiles("a/b/aws", "", { Source: 1 }),
  ].map((files) => getLoadError(t, files));
  t.deepEqual(
    errors.map(({ summary }) => summary),
    ["Module not installed", "Module source has changed", "Failed to read module manifest"],
  );
  for (const { detail } of errors) t.regex(detail, /terraform init/);
  t.is(getLoadError(t, { "main.tf": createCall("m", "child") }).summary, "Invalid module source address");
});

test("a source may come from const variables and locals", (t) => {
  const evaluate = ({ target, name }, scope) => scope[target.name][name];
  const files = (isConst) => ({
    "main.tf": `variable "v" {\nconst = ${isConst}\ndefault = "./a"\n}\nlocals { s = var.v }\nmodule "m" { source = local.s }`,
    "a/main.tf": "",
    "b/main.tf": "",
  });
  t.is(loadFiles(files(true), ".", { evaluate }).children.get("m").path, "a");
  const root = loadFiles(files(true), ".", { evaluate, variables: { v: "./b" } });
  t.is(root.children.get("m").path, "b");
  t.is(root.constants.get("var.v"), "./b");
  t.is(getLoadError(t, files(false), { evaluate }).summary, "Unknown module source");
});

test("recursion, and module trees that are too deep or too wide, are rejected", (t) => {
  t.is(
    getLoadError(t, { "main.tf": createCall("a", "./a"), "a/main.tf": createCall("b", "../") }).summary,
    "Recursive module call",
  );
  function createModuleLevels(depth, names) {
    const files = { "main.tf": createCall("a", "./0"), [`${depth}/main.tf`]: "" };
    for (let level = 0; level < depth; level++)
      files[`${level}/main.tf`] = names.map((name) => createCall(name, `../${level + 1}`)).join("");
    return files;
  }
  t.regex(getLoadError(t, createModuleLevels(40, ["a", "b"])).detail, /"instances"/);
  t.regex(getLoadError(t, createModuleLevels(300, ["a"])).detail, /"sourceDepth"/);
  t.notThrows(() => loadAndSort(createModuleLevels(300, ["a"]), { limits: { ...defaultLimits, sourceDepth: 400 } }));
});

test("a child may not configure a provider if its call has an expansion", (t) => {
  const createParentFiles = (rest, child) => ({ "main.tf": createCall("m", "./c", rest), "c/main.tf": child });
  t.regex(
    getLoadError(t, createParentFiles("count = 1", 'provider "aws" { region = "x" }')).summary,
    /incompatible with count/,
  );
  t.notThrows(() => loadAndSort(createParentFiles("count = 1", 'provider "aws" { alias = "x" }')));
});
