// Generated code for a module with many calls must agree with the interpreter, which shares nothing among them.
import test from "ava";
import { compileModule, evaluateModule, HclError } from "hcl2js";
import { formatBlock, formatRule } from "../../../support/module-source.js";
import { createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const CALL_COUNT = 12;
const createList = (length, createElement) => Array.from({ length }, (_, index) => createElement(index));
const formatCall = (name, source, ...lines) => formatBlock(`module "${name}"`, `source = "${source}"`, ...lines);
const importModule = async (files, options) => (await app.importCode(compileModule(files, options).code)).default;

const SERVICE = [
  formatBlock('variable "name"', "type = string", formatRule("validation", 'var.name != "invalid"', "Invalid name.")),
  formatBlock('variable "port"', "type = number", "default = 80"),
  formatBlock('variable "enabled"', "type = bool", "default = true"),
  formatBlock('variable "extra"', "default = null"),
  formatBlock("locals", ...createList(20, (index) => `label${index} = "\${upper(var.name)}:\${var.port + ${index}}"`)),
  formatBlock('resource "demo_server" "this"', "count = var.enabled ? 2 : 0", "label = local.label7"),
  formatBlock('resource "demo_key" "this"', "name = var.name"),
  formatBlock('output "labels"', "value = demo_server.this[*].label"),
  formatBlock('output "key"', "value = demo_key.this.id"),
  formatBlock('output "extra"', "value = var.extra"),
].join("");

/** `formatArguments(index)` returns the arguments of each call. */
function createFiles(formatArguments, { callCount = CALL_COUNT, source = "./service", root = "" } = {}) {
  const calls = createList(callCount, (index) => formatCall(`m${index}`, source, ...formatArguments(index)));
  const outputs = createList(callCount, (index) => formatBlock(`output "m${index}"`, `value = module.m${index}`));
  return {
    "main.tf": ['variable "name" { default = "root" }\n', root, ...calls, ...outputs].join(""),
    "service/main.tf": SERVICE,
  };
}

const formatNameAndPort = (index) => [`name = "m${index}"`, `port = ${index}`];

test("calls with different constants share one copy of the module's code", async (t) => {
  const files = createFiles(formatNameAndPort, { callCount: 50 });
  t.is(compileModule(files).code.match(/^const serviceLocalLabel7/gm).length, 1);
  const known = { "module.m3.demo_key.this": { id: "key-3" } };
  const result = (await importModule(files))({}, { known });
  t.deepEqual(result.outputs.m3, { labels: ["M3:10", "M3:10"], key: "key-3", extra: null });
  t.deepEqual(result.resources["module.m49.demo_server.this[1]"], { label: "M49:56" });
  t.deepEqual(result, evaluateModule(files, {}, { known }));
});

test("a few calls are still specialized to their constants", (t) => {
  const { code } = compileModule(createFiles(formatNameAndPort, { callCount: 3 }));
  t.is(code.match(/^const serviceLocalLabel7/gm).length, 3);
  t.notRegex(code, /\.var_port\b/);
});

test("calls may differ in arguments, argument types and expansion", async (t) => {
  const extras = ["1", '"a"', "[var.name]", "{ a = 1 }", "null"];
  const expansions = ["", "count = 2", "", 'for_each = { a = "x" }', "", "count = 0", "for_each = { b = 1 }"];
  const files = createFiles(
    (index) => [
      expansions[index % 7],
      expansions[index % 7].startsWith("for_each") ? "name = each.value" : `name = "\${var.name}${index}"`,
      index % 2 ? `enabled = ${index % 4 === 1}` : "",
      index % 3 ? `extra = ${extras[index % 5]}` : `port = ${index}`,
    ],
    { callCount: 40 },
  );
  const { outputs, resources } = (await importModule(files))({ name: "x" });
  t.deepEqual(outputs.m2.extra, ["x"]);
  t.deepEqual(outputs.m6.b.labels, ["1:13", "1:13"]);
  t.like(evaluateModule(files, { name: "x" }), { outputs, resources });
});

test("nested calls share code, and one call may read another", async (t) => {
  const files = {
    ...createFiles((index) => [`name = ${index % 2 ? `module.m${index - 1}.labels[0]` : `"m${index}"`}`], {
      source: "./pair",
    }),
    "pair/main.tf": [
      'variable "name" {}\n',
      formatCall("first", "../service", "name = var.name"),
      formatCall("second", "../service", "name = module.first.labels[0]", "port = 1"),
      formatBlock('output "labels"', "value = module.second.labels"),
    ].join(""),
  };
  t.true(compileModule(files).code.match(/^const serviceLocalLabel7/gm).length <= 4);
  const result = (await importModule(files))({});
  t.is(result.outputs.m11.labels[0], "M10:87:8:87:8");
  t.deepEqual(result, evaluateModule(files));
});

test("an error in shared code names its call, and skips only the nodes that depend on it", async (t) => {
  const files = createFiles((index) => [`name = ${index === 4 || index === 9 ? "var.name" : `"m${index}"`}`]);
  const run = await importModule(files);
  const error = t.throws(() => run({ name: "invalid" }), { instanceOf: HclError });
  t.deepEqual(
    error.problems.map(({ address }) => address),
    ["module.m4.var.name", "module.m9.var.name"],
  );
  t.is(error.message, t.throws(() => evaluateModule(files, { name: "invalid" })).message);
});

test("an unknown count names the attribute in the call that it depends on", async (t) => {
  const root = formatBlock('resource "demo_lock" "this"', "count = length(module.m5.key)");
  const run = await importModule(createFiles(formatNameAndPort, { root }));
  t.throws(() => run({}), { message: /depends on module\.m5\.demo_key\.this\.id, which/ });
});

test("code that calls cannot share counts against the work limit", (t) => {
  const loops = createList(8, (index) => `loop${index} = [for item in [var.extra, timestamp()] : [item, ${index}]]`);
  const compileCalls = (formatArgument) => {
    const files = createFiles((index) => [`extra = ${formatArgument(index)}`], { callCount: 40 });
    files["service/main.tf"] = 'variable "extra" {}\n' + formatBlock("locals", ...loops);
    return compileModule(files, { limits: { work: 100_000 } });
  };
  t.notThrows(() => compileCalls((index) => `{ key = ${index} }`));
  t.throws(() => compileCalls((index) => `{ key${index} = 1 }`), { message: /"work" limit/ });
});

test("an argument that a template function reads stays constant", async (t) => {
  const files = {
    ...createFiles((index) => [`template = "${index}: $\${text}"`], { source: "./render" }),
    "render/main.tf":
      'variable "template" {}\n' +
      formatBlock('output "text"', "value = templatestring(var.template, { text = terraform.workspace })"),
  };
  t.notRegex(compileModule(files).code, /from "hcl2js(?!\/runtime)/);
  t.is((await importModule(files))({}).outputs.m7.text, "7: default");
});
