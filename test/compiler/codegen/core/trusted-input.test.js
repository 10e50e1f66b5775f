import { isDeepStrictEqual } from "node:util";
import test from "ava";
import { compileExpression, evaluate, HclError } from "hcl2js";
import { createExpressionInputs, loadCases, toRecordedValue } from "../../../support/recorded-cases.js";
import { importSource } from "../../../support/sources.js";
import { createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const INPUT_ERROR = "Invalid value for input variable";
const compileTrusted = (source, type, limits) => app.compile(source, { types: { x: type }, trustInput: true, limits });

/** Returns the result of `run`, or the message of its `HclError`. */
async function getOutcome(run) {
  try {
    return { value: toRecordedValue(await run()) };
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    return { message: error.message };
  }
}

test("trusted and checked code agree on the recorded expressions with typed input", async (t) => {
  const mismatches = [];
  let caseCount = 0;
  for (const { id, expr, vars, expect } of loadCases("language/*", "functions/*")) {
    const { scope, options } = createExpressionInputs(vars);
    if (!options.types || expect.error === INPUT_ERROR) continue;
    const input = { var: evaluate("var", scope, options) };
    const run = (trustInput) => getOutcome(async () => (await app.compile(expr, { ...options, trustInput }))(input));
    if (!isDeepStrictEqual(await run(true), await run(false))) mismatches.push(id);
    caseCount++;
  }
  t.deepEqual(mismatches, []);
  t.true(caseCount > 100);
});

test("no check of trusted input is emitted", (t) => {
  const types = { x: "map(object({ name = string, admin = bool, tags = list(string) }))" };
  const source = '{ for key, user in x : "${key}/${user.name}" => user.tags if user.admin }';
  const checks = /decode[A-Z]|isNormalized|isCanonical|typeof|isArray|getPrototypeOf/;
  t.regex(compileExpression(source, { types }).code, checks);
  t.notRegex(compileExpression(source, { types, trustInput: true }).code, checks);
});

for (const [source, type, x, expected] of [
  ["x", "set(string)", ["b", "a", "b"], ["a", "b"]],
  ["[for item in x.ids : item]", "object({ ids = set(number) })", { ids: [10, 9, 9] }, [9, 10]],
  ["x", "list(object({ a = optional(bool, true), b = optional(string) }))", [{}], [{ a: true, b: null }]],
  ["x.a", 'object({ a = optional(list(string), ["z"]) })', { a: null }, ["z"]],
  ["x.a", "object({ a = optional(list(number), [1e30]) })", {}, [10n ** 30n]],
  ["x.a", "object({ a = optional(list(number), [1 / 3]) })", {}, [1 / 3]],
  ["x.a", "object({ a = optional(number, 1 / 3) })", {}, 1 / 3],
  ["x.toString", "object({ toString = optional(string) })", {}, null],
  ["[for n in x : n + 1]", "list(number)", [1e20, 5n, 0.1], [10n ** 20n + 1n, 6, 1.1]],
  ["x", "list(any)", [1, "a"], ["1", "a"]],
  ["[for item in x : try(item.a, 0)]", "list(object({ a = string }))", [null, { a: null }], [0, null]],
  ['[for key in ["a", "valueOf", "__proto__"] : lookup(x, key, "")]', "map(string)", { a: "1" }, ["1", "", ""]],
  ['try(x.constructor, x["__proto__"], 0)', "map(string)", {}, 0],
]) {
  test(`trusted input is still converted: ${source} with ${type}`, async (t) => {
    t.deepEqual((await compileTrusted(source, type))({ x }), expected);
  });
}

test("untyped input, and input of type any, is still checked", async (t) => {
  const run = await compileTrusted("[x.a, x.b, y]", "object({ a = string, b = any })");
  t.deepEqual(run({ x: { a: "", b: "A\u030a" }, y: new Set([1]) }), ["", "\u00c5", [1]]);
  t.is(t.throws(() => run({ x: { a: "", b: [NaN] }, y: 1 })).summary, INPUT_ERROR);
  t.is(t.throws(() => run({ x: { a: "", b: 1 }, y: new Date() })).summary, INPUT_ERROR);
});

test("limits apply to trusted input", async (t) => {
  const run = await compileTrusted("[for a in x : [for b in x : b]]", "list(string)", { work: 1000 });
  t.regex(t.throws(() => run({ x: Array(100).fill("") })).detail, /"work" limit/);
});

test("the declaration of trusted input excludes Set and Map", (t) => {
  const options = { types: { x: "map(list(string))" } };
  t.regex(compileExpression("x", options).declaration, /ReadonlySet[^]*ReadonlyMap/);
  t.notRegex(compileExpression("x", { ...options, trustInput: true }).declaration, /ReadonlySet|ReadonlyMap/);
});

test("trustInput must be a boolean", (t) => {
  t.regex(t.throws(() => compileExpression("1", { trustInput: "false" })).detail, /"trustInput".* a boolean/);
});

const VARIABLES = `
variable "names" { type = list(string) }
variable "secret" {
  type      = string
  default   = "s"
  sensitive = true
}
`;
const RESULT = "[var.names, nonsensitive(var.secret)]";

for (const [filename, text, run] of [
  ["a.hcl", `${VARIABLES}result = ${RESULT}\n`, (exports, names) => exports.result({ var: { names } })[0][0]],
  ["a.tftpl", "${names[0]}", (exports, names) => exports.default({ names })],
  [
    "main.tf",
    `${VARIABLES}output "result" { value = ${RESULT} }\n`,
    (exports, names) => exports.default({ names }).outputs.result[0][0],
  ],
]) {
  test(`trustInput applies to ${filename}`, async (t) => {
    for (const trustInput of [false, true]) {
      const types = filename === "a.tftpl" ? { names: "list(string)" } : undefined;
      const { exports } = await importSource(app, { [filename]: text }, { types, trustInput });
      t.is(run(exports, ["A\u030a"]), trustInput ? "A\u030a" : "\u00c5");
    }
  });
}

test("an arbitrary-precision default of a trusted variable is returned as a number", async (t) => {
  const text = 'variable "ratios" {\n  type = list(number)\n  default = [1 / 3]\n}\nresult = var.ratios\n';
  const { exports } = await importSource(app, { "a.hcl": text }, { trustInput: true });
  t.deepEqual(exports.result({}), [1 / 3]);
});
