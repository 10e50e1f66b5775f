import { execFileSync } from "node:child_process";
import test from "ava";
import { compileConfig, evaluateConfig, HclError, isSensitive } from "hcl2js";
import * as lazy from "hcl2js/lazy";
import { createTemporaryApp, projectRoot } from "../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const importConfig = (text, options) => app.importCode(compileConfig(text, options).code);
const EXECUTION_MODES = {
  evaluated: async (text, scope, options) => evaluateConfig(text, scope, options),
  compiled: async (text, scope, options) => (await importConfig(text, options)).default(scope),
};

const defineFunction = (name, params, result) => `function "${name}" {\n${params}\nresult = ${result}\n}\n`;
const defineDynamic = (type, forEach, content, extra = "") =>
  `dynamic "${type}" {\nfor_each = ${forEach}\n${extra}\ncontent {\n${content}\n}\n}\n`;

const JOBS = `locals { base = 2 }
${defineFunction("double", "params = [n]", "n * 2")}
region = "eu"
job "web" {
  count = double(local.base)
  ${defineDynamic("port", "ports", "number = port.value")}
}
`;
const port = { nesting: "list", attributes: { number: { type: "number" } } };
const job = {
  labels: ["name"],
  nesting: "map",
  attributes: { count: { type: "number", default: 1 } },
  blocks: { port },
};
const bodySchema = { attributes: { region: { type: "string", required: true } }, blocks: { job } };
const withBlock = (schema) => ({ bodySchema: { blocks: { a: schema } } });

/** By title: the text, the scope, the expected value and the options. */
const RESULTS = {
  "no schema": [JOBS, { ports: [80] }, { region: "eu", job: { web: [{ count: 4, port: [{ number: 80 }] }] } }],
  "a schema": [
    JOBS,
    { ports: ["80"] },
    { region: "eu", job: { web: { count: 4, port: [{ number: 80 }] } } },
    { bodySchema },
  ],
  "conversion and defaults": [
    'region = 1\njob "a" {}\njob "b" {\ncount = null\nport {}\n}',
    {},
    { region: "1", job: { a: { count: 1, port: [] }, b: { count: 1, port: [{ number: null }] } } },
    { bodySchema },
  ],
  "labels as properties": ['a "x" {}', {}, { a: [{ name: "x" }] }, withBlock({ labels: ["name"] })],
  "an absent single block": ["", {}, { a: null }, withBlock({ nesting: "single" })],
  "repeated labels": ['a "x" "y" {}\na "x" "y" { b = 1 }\na "z" {}', {}, { a: { x: { y: [{}, { b: 1 }] }, z: [{}] } }],
  "static and dynamic labels": [
    `a "x" {}\n${defineDynamic("a", "{ x = 1, y = n }", "b = it", "iterator = it\nlabels = [it.key]")}`,
    { n: 2 },
    { a: { x: [{}, { b: { key: "x", value: 1 } }], y: [{ b: { key: "y", value: 2 } }] } },
  ],
  "nested iterators": [
    defineDynamic("a", "rows", defineDynamic("b", "a.value", "c = [a.key, b.value]")),
    { rows: [["p"], []] },
    { a: [{ b: [{ c: [0, "p"] }] }, { b: [] }] },
  ],
  "locals in any order": ["locals {\na = local.b + 1\nb = n\n}\nx = local", { n: 1 }, { x: { a: 2, b: 1 } }],
  recursion: [
    defineFunction("f", "params = [n]", "n < 2 ? n : f(n - 1) + f(n - 2)") + "x = f(n)",
    { n: 10 },
    { x: 55 },
  ],
  "mutual recursion": [
    defineFunction("even", "params = [n]", "n == 0 || odd(n - 1)") +
      defineFunction("odd", "params = [n]", "n != 0 && even(n - 1)") +
      "x = [even(4), odd(4)]",
    {},
    { x: [true, false] },
  ],
  "a variadic function that reads a local and the scope": [
    `locals { s = "-" }\n${defineFunction("join", "params = [a]\nvariadic_param = r", '"${p}${a}${core::join(local.s, r)}"')}x = join(1, [2, 3]...)`,
    { p: ">" },
    { x: ">12-3" },
  ],
  "a failed function in try": [defineFunction("f", "params = [o]", "o.a") + "x = try(f({}), 0)", {}, { x: 0 }],
  "a computed default": [
    'variable "version" { default = 1 }\nvariable "b" {\ntype = string\ndefault = var.version + 1\n}\nx = var',
    {},
    { x: { version: 1, b: "2" } },
  ],
  "the variables and local blocks of Nomad and Packer": [
    'variables {\na = 1\nb = 2\n}\nlocal "c" { expression = var.a + var.b }\nx = local.c',
    { var: { b: 5 } },
    { x: 6 },
  ],
  "a variables block that is data": ["variables { a = 1 }", {}, { variables: [{ a: 1 }] }],
  "bare variables": [
    'variable "A" { default = "a" }\nvariable "B" { default = "${A}!" }\nx = B',
    { A: "z" },
    { x: "z!" },
  ],
};

/** By title: the text, the scope, the expected message and the options. */
const ERRORS = {
  "a reference to an argument": [
    "base = 10\nlimit = base * 2",
    undefined,
    /"base" is read from the scope.*local\.base/,
  ],
  "unbounded recursion": [defineFunction("f", "params = [n]", "f(n + 1)") + "x = f(0)", {}, /"dataDepth" limit/],
  "a cycle": ["locals {\na = local.b\nb = local.a\n}", {}, /local\.a -> local\.b -> local\.a/],
  "a misspelt local": ["locals { base = 1 }\nx = local.bse", {}, /Did you mean "base"/],
  "a misspelt function": [JOBS + "x = doubel(1)", {}, /Did you mean "double"/],
  "a null for_each": [JOBS, { ports: null }, /^Invalid dynamic for_each value/],
  "a wrong type": [JOBS, { ports: ["x"] }, /"number" argument to the port block/, { bodySchema }],
  "duplicate dynamic labels": [
    defineDynamic("a", "names", "", "labels = [a.value]"),
    { names: ["x", "x"] },
    /^Duplicate a block/,
    withBlock({ labels: ["name"], nesting: "map" }),
  ],
  "a missing block": ["", {}, /^Insufficient a blocks/, withBlock({ required: true })],
  "inconsistent labels": ['a {}\na "x" {}', {}, /^Inconsistent block labels/],
  "an invalid schema": [
    "",
    {},
    /bodySchema\.blocks\.a has no property "lables"\. Did you mean "labels"/,
    withBlock({ lables: [] }),
  ],
};

for (const [mode, run] of Object.entries(EXECUTION_MODES)) {
  for (const [title, [text, scope, expected, options]] of Object.entries(RESULTS))
    test(`${mode}: ${title}`, async (t) => t.deepEqual(await run(text, scope, options), expected));

  for (const [title, [text, scope, message, options]] of Object.entries(ERRORS))
    test(`${mode}: rejects ${title}`, async (t) => {
      await t.throwsAsync(run(text, scope, options), { instanceOf: HclError, message });
    });

  test(`${mode}: independent errors are reported together`, async (t) => {
    const text = 'regoin = 1\njob "a" { count = "x" }\njob "a" {}\njbo {}';
    const { diagnostics } = await t.throwsAsync(run(text, {}, { bodySchema }));
    t.deepEqual(diagnostics.map(({ range, summary }) => `${range.start.line} ${summary}`).sort(), [
      "1 Missing required argument",
      "1 Unsupported argument",
      "2 Incorrect attribute value type",
      "3 Duplicate job block",
      "4 Unsupported block type",
    ]);
    t.regex(diagnostics[0].detail, /Did you mean "region"/);
  });

  test(`${mode}: a sensitive variable stays sensitive in locals and functions`, async (t) => {
    const text = `variable "s" { sensitive = true }\nlocals { l = var.s }\n${defineFunction("f", "params = []", "local.l")}a {\nx = upper(f())\ny = 1\n}`;
    const [{ x, y }] = (await run(text, { var: { s: "q" } })).a;
    t.true(isSensitive(x));
    t.deepEqual([x.reveal(), y], ["Q", 1]);
  });
}

test("the declaration follows the schema, and is inferred without one", (t) => {
  const getDeclaration = (options) => compileConfig(JOBS, options).declaration.replace(/\s+/g, " ");
  t.regex(
    getDeclaration({ bodySchema }),
    /job: Record<string, \{ count: number; port: \{ number: number \| null \}\[\] \}>/,
  );
  t.regex(getDeclaration(), /web: \[\{ count: number; port: \{ number: unknown \}\[\] \}\]/);
});

test("hcl2js/lazy evaluates and compiles", async (t) => {
  const [text, scope, expected] = RESULTS["a computed default"];
  t.deepEqual(await lazy.evaluateConfig(text, scope), expected);
  t.is((await lazy.compileConfig(JOBS)).code, compileConfig(JOBS).code);
});

test("evaluateConfig needs no eval", (t) => {
  const script = `console.log(require("hcl2js").evaluateConfig(${JSON.stringify(JOBS)}, { ports: [] }).job.web[0].count + "")`;
  const args = ["--disallow-code-generation-from-strings", "-e", script];
  t.is(execFileSync(process.execPath, args, { cwd: projectRoot, encoding: "utf8" }), "4\n");
});

test("codeSize counts a local once for each export that uses it", (t) => {
  const options = { limits: { codeSize: 2000 } };
  const createText = (length) =>
    `locals { l = [for n in ns : n] }\n${Array.from({ length }, (_, i) => `a${i} = local.l\n`).join("")}`;
  t.notThrows(() => compileConfig(createText(2), options));
  t.throws(() => compileConfig(createText(10), options), { message: /"codeSize" limit/ });
});
