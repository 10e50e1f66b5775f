import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import test from "ava";
import { build } from "esbuild";
import * as eager from "hcl2js";
import * as vite from "vite";
import { listBuiltInFunctions } from "../../../dist/compiler/builtins/all-groups.js";
import { BUNDLED_PROVIDERS } from "../../../dist/compiler/schema/providers/bundled.js";
import { functionGroupNames } from "../../../dist/compiler/signatures/names.js";
import { FunctionRegistry } from "../../../dist/compiler/signatures/registry.js";
import { loadCases } from "../../support/recorded-cases.js";
import { projectRoot, createTemporaryApp } from "../../support/temporary-app.js";

const { outputFiles } = await build({
  stdin: {
    contents:
      'export * from "hcl2js/lazy"; export { loadFunctionGroups } from "./dist/modules/compiler/api/lazy/function-groups.js";',
    resolveDir: projectRoot,
  },
  bundle: true,
  globalName: "lazy",
  write: false,
});

/** Returns an instance of `hcl2js/lazy` that has loaded nothing. */
const createLazyInstance = new Function(`${outputFiles[0].text}; return lazy;`);

const getGroupNames = (names) =>
  [...new Set(Array.from(names, (name) => functionGroupNames.get(name)))].filter(Boolean).sort();

/** The cases that call the same function groups share an instance, so that no case uses a group that another loaded. */
function groupCasesByFunctionGroups(patterns, getSource) {
  const getKey = (recordedCase) => getGroupNames(getSource(recordedCase).match(/\w+(?=\()/g) ?? []).join();
  return Map.groupBy(loadCases(...patterns), getKey).values();
}

const tryEvaluate = (action) => (async () => action())().catch(({ name, message }) => ({ name, message }));

test("the table of names has each function, under the group that exports it", async (t) => {
  t.deepEqual([...functionGroupNames.keys()].sort(), [...listBuiltInFunctions().keys()].sort());
  for (const [name, groupName] of functionGroupNames) {
    const { group } = await import(`../../../dist/compiler/builtins/groups/${groupName}.js`);
    t.true(new FunctionRegistry([group]).has(name), name);
  }
});

test("an expression compiles to the same code with only its own function groups", async (t) => {
  for (const cases of groupCasesByFunctionGroups(["language/*", "functions/*"], ({ expr }) => expr)) {
    const lazy = createLazyInstance();
    for (const { id, expr, vars = {} } of cases) {
      const attributes = Object.entries(vars).map(([name, { type = "any" }]) => `${name} = ${type}\n`);
      const options = { types: { var: `object({\n${attributes.join("")}})` } };
      const [actual, expected] = [lazy, eager].map((entry) =>
        tryEvaluate(() => entry.compileExpression(expr, options)),
      );
      t.deepEqual(await actual, await expected, id);
    }
  }
});

test("a module compiles to the same code with only its own function groups", async (t) => {
  // A browser bundle has only the schemas that it is given.
  const providerSchemas = BUNDLED_PROVIDERS.map((name) => createRequire(import.meta.url)(`hcl2js/schemas/${name}`));
  for (const cases of groupCasesByFunctionGroups(["modules/*"], ({ files }) => Object.values(files).join())) {
    const lazy = createLazyInstance();
    for (const { id, files } of cases) {
      const [actual, expected] = [lazy, eager].map((entry) =>
        tryEvaluate(() => entry.compileModule(files, { include: ["**"], providerSchemas })),
      );
      t.deepEqual(await actual, await expected, id);
    }
  }
});

test("a call is found in any syntax, and a name that is not called loads nothing", async (t) => {
  for (const [text, groupNames, value = "A"] of [
    ['upper("a")', ["strings"]],
    ['core::upper \t("a")', ["strings"]],
    ['upper /* ( */ ("a")', ["strings"]],
    ['(upper # why\r\n("a"))', ["strings"]],
    ['(upper // why\n("a"))', ["strings"]],
    ["1-abs(-3)", ["numeric"], -2],
    ['<<-T\n  ${upper(one(["a"]))}\n  T\n', ["collections", "strings"], "A\n"],
    ['{ regex = "A", myupper = 1 }.regex', []],
  ]) {
    const lazy = createLazyInstance();
    t.is(await lazy.evaluate(text), value, text);
    t.deepEqual(getGroupNames((await lazy.loadFunctionGroups("")).builtIns.keys()), groupNames, text);
  }
});

test("calls are found in JSON, in bytes and in templates", async (t) => {
  const output = (value) => `output "a" { value = ${value} }`;
  for (const files of [
    { "main.tf.json": String.raw`{ "output": { "a": { "value": "$\u007b\n\u0075pper\t(\"a\")}" } } }` },
    { "main.tf": new TextEncoder().encode(output('upper("a")')) },
    { "main.tf": output('templatefile("t.txt", {})'), "t.txt": '${upper("a")}' },
    { "main.tf": `variable "t" { default = "t.txt" }\n${output("templatefile(var.t, {})")}`, "t.txt": '${upper("a")}' },
  ])
    t.deepEqual((await createLazyInstance().evaluateModule(files)).outputs, { a: "A" });
});

test("a template supplied at run time may call any function", async (t) => {
  t.is(await createLazyInstance().evaluate("templatestring(text, {})", { text: '${yamldecode("[7]")[0]}' }), "7");
});

test("a function that is not loaded is still known by name", async (t) => {
  const lazy = createLazyInstance();
  await t.throwsAsync(lazy.evaluate("yamldecod(1)"), { instanceOf: lazy.HclError, message: /mean "yamldecode"/ });
  const functions = { md5: { returns: "string", implementation: () => "" } };
  await t.throwsAsync(lazy.evaluate("1", {}, { functions }), { message: /belongs to the built-in functions/ });
  const types = { a: 'object({ b = optional(string, upper("c")) })' };
  await t.throwsAsync(lazy.evaluate("a", {}, { types }), { message: /Function calls not allowed/ });
});

test("host functions and descriptions need no function group", async (t) => {
  const lazy = createLazyInstance();
  const twice = { parameters: [{ name: "n", type: "number" }], returns: "number", import: { from: "./twice.js" } };
  const options = { functions: { twice: { ...twice, implementation: (n) => 2 * n } } };
  t.is(await lazy.evaluate("twice(n)", { n: 2 }, options), 4);
  t.deepEqual(await lazy.compileExpression("twice(n)", options), eager.compileExpression("twice(n)", options));
  const files = {
    "main.tf":
      'variable "a" {\ndefault = [1]\nvalidation {\ncondition = length(var.a) > 0\nerror_message = "No."\n}\n}',
  };
  t.deepEqual(await lazy.describeModule(files), eager.describeModule(files));
  t.is((await lazy.loadFunctionGroups("")).builtIns.size, 0);
});

test("concurrent calls all return their results, and preload loads in advance", async (t) => {
  const lazy = createLazyInstance();
  const calls = [1, 2, 3].map((n) => lazy.evaluate('format("%02d", max(n, 2))', { n }));
  t.deepEqual(await Promise.all(calls), ["02", "02", "03"]);
  await lazy.preload("md5(a)");
  await lazy.preload({ "main.tf": "locals { a = cidrhost(b, 1) }" });
  t.deepEqual(getGroupNames((await lazy.loadFunctionGroups("")).builtIns.keys()), [
    "hashes",
    "network",
    "numeric",
    "strings",
  ]);
});

test("bad arguments are rejected with the same errors as in hcl2js", async (t) => {
  const lazy = createLazyInstance();
  for (const name of ["evaluate", "compileExpression", "compileModule", "evaluateModule", "describeModule"])
    for (const args of [[], [null], [5], [["a"]], [{ "main.tf": 5 }], [name.endsWith("Module") ? {} : "1", 5, 5, 5]]) {
      const expected = await tryEvaluate(() => eager[name](...args));
      t.is(expected.name, "HclError");
      t.deepEqual(await tryEvaluate(() => lazy[name](...args)), expected);
    }
});

test("a source that exceeds sourceSize is rejected before any chunk loads", async (t) => {
  const lazy = createLazyInstance();
  const text = 'upper("é")';
  const expectation = { message: /sourceSize/ };
  await t.throwsAsync(lazy.evaluate(text, {}, { limits: { sourceSize: text.length - 1 } }), expectation);
  const files = { "main.tf": new TextEncoder().encode(`locals { a = ${text} }`) };
  await t.throwsAsync(lazy.compileModule(files, { limits: { sourceSize: text.length } }), expectation);
  t.is((await lazy.loadFunctionGroups("")).builtIns.size, 0);
  t.is(await lazy.evaluate(text, {}, { limits: { sourceSize: text.length } }), "É");
});

/** Builds an entry with Vite, and imports it under another URL than its chunks do, so that it runs twice. */
async function importEntryTwice(t, code) {
  const { directory, remove } = createTemporaryApp();
  t.teardown(remove);
  writeFileSync(join(directory, "main.js"), code);
  const lib = { entry: "main.js", fileName: "main", formats: ["es"] };
  const rolldownOptions = { preserveEntrySignatures: "allow-extension" };
  await vite.build({ root: directory, configFile: false, logLevel: "error", build: { lib, rolldownOptions } });
  return import(`${pathToFileURL(join(directory, "dist/main.js"))}?v=1`);
}

test("chunks that are linked to a second compiler instance are rejected", async (t) => {
  const { lazy } = await importEntryTwice(t, 'import * as all from "hcl2js/lazy"; export const lazy = { ...all };');
  t.is(await lazy.evaluate("1 + 1"), 2);
  const expectation = { message: /has run twice/ };
  await t.throwsAsync(lazy.evaluate('try(parseint(a, 10), "none")', { a: "x" }), expectation);
  await t.throwsAsync(lazy.compileModule({ "main.tf": "" }), expectation);
  await t.throwsAsync(lazy.describeModule({ "main.tf": "" }), expectation);
});

test("an entry that runs twice may load it with import()", async (t) => {
  const { load } = await importEntryTwice(t, 'export const load = () => import("hcl2js/lazy");');
  t.is(await (await load()).evaluate('try(parseint(a, 10), "none")', { a: "x" }), "none");
});

test("it exports all that hcl2js does", async (t) => {
  t.deepEqual(Object.keys(await import("hcl2js/lazy")).sort(), [...Object.keys(eager), "preload"].sort());
});
