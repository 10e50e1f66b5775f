import { execFile } from "node:child_process";
import { promisify } from "node:util";
import test from "ava";
import { compileExpression, compileModule, evaluateModule, HclError } from "hcl2js";
import { evaluateInBothTiers as evaluate } from "../../support/tiers.js";
import { projectRoot } from "../../support/temporary-app.js";

const createArray = (count, create) => Array.from({ length: count }, (_, index) => create(index));
const nestValue = (depth, wrap, innermost) => createArray(depth, (index) => index).reduce(wrap, innermost);
const wrapInFourLoops = (body) =>
  nestValue(4, (inner, level) => `[for ${"dcba"[level]} in range(1024) : ${inner}]`, body);
const scope = { var: { n: 1, s: "ab", yes: true, xs: [0], o: { a: { b: 1 } }, empty: {} } };

/** Evaluates `source` in a child process with a 1 GB heap, and returns the error's detail. */
async function getErrorDetail(source) {
  const program = `
    import { readFileSync } from "node:fs";
    import { evaluate, HclError } from "hcl2js";
    try {
      evaluate(readFileSync(0, "utf8"), ${JSON.stringify(scope)});
    } catch (error) {
      console.log(error instanceof HclError && error.range ? error.detail : error);
    }`;
  const args = ["--max-old-space-size=1024", "--input-type=module", "--eval", program];
  const running = promisify(execFile)(process.execPath, args, { cwd: projectRoot });
  running.child.stdin.end(source);
  return (await running).stdout;
}

const aliases = `a0: &a0 [x, x]\n${createArray(40, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`).join("")}`;

for (const [name, limit, source] of [
  ["100,000 nested brackets", "sourceDepth", "[".repeat(100_000) + "]".repeat(100_000)],
  ["four nested loops", "work", wrapInFourLoops("[a, b, c, d]")],
  ["four nested loops inside try", "work", `try(${wrapInFourLoops("d")}, 1)`],
  ["four nested loops inside can", "work", `can(${wrapInFourLoops('"${a}-${d}"')})`],
  ["a huge setproduct", "work", "setproduct(range(1024), range(1024), range(1024), range(1024))"],
  [
    "a string that doubles 40 times",
    "stringLength",
    nestValue(40, (inner) => `[for s in ${inner} : "\${s}\${s}"]`, "[var.s]"),
  ],
  [
    "a tuple that doubles 40 times, encoded",
    "work",
    `jsonencode(${nestValue(40, (inner) => `[for s in ${inner} : [s, s]]`, "[var.s]")})`,
  ],
  ["1e999999999 in a template", "numberDigits", '"a${1e999999999}"'],
  ["a huge format width", "stringLength", 'format("%999999999s", var.s)'],
  ["a huge indent", "stringLength", 'indent(1e9, "a\\nb")'],
  ["YAML aliases that double", "work", `jsonencode(yamldecode(${JSON.stringify(aliases)}))`],
  ["a chain of 60,000 operators", "operations", createArray(60_000, () => "var.n").join(" + ")],
]) {
  test.serial(`the default limits reject ${name}`, async (t) => {
    t.regex(await getErrorDetail(source), new RegExp(`Exceeded the "${limit}" limit`));
  });
}

function assertLimitError(t, limit, run) {
  t.regex(t.throws(run, { instanceOf: HclError }).detail, new RegExp(`"${limit}" limit`));
}

test("data that is cyclic, too deep or exponentially shared is rejected", (t) => {
  const cyclic = {};
  cyclic.self = cyclic;
  assertLimitError(t, "dataDepth", () => evaluate("x", { x: cyclic }));
  assertLimitError(t, "dataDepth", () => evaluate("flatten(x)", { x: nestValue(100_000, (inner) => [inner], []) }));
  assertLimitError(t, "work", () => evaluate("x", { x: nestValue(60, (inner) => [inner, inner], []) }));
});

test("a module cannot have a billion instances, or call itself", (t) => {
  assertLimitError(t, "instances", () =>
    evaluateModule({ "main.tf": 'resource "terraform_data" "r" { count = 1e9 }\n' }),
  );
  t.throws(() => compileModule({ "main.tf": 'module "again" { source = "./" }\n' }), { instanceOf: HclError });
});

test("a template cannot render itself", (t) => {
  const files = {
    "main.tf": 'output "o" { value = templatefile("t.tftpl", {}) }\n',
    "t.tftpl": '${templatefile("t.tftpl", {})}',
  };
  t.throws(() => evaluateModule(files), { instanceOf: HclError });
});

test("limits can be lowered and raised", (t) => {
  const loop = "[for x in xs : x]";
  assertLimitError(t, "work", () => evaluate(loop, { xs: createArray(100, Number) }, { limits: { work: 50 } }));
  t.is(evaluate(loop, { xs: createArray(100, Number) }).length, 100);
  assertLimitError(t, "sourceSize", () => evaluate("1 + 1", {}, { limits: { sourceSize: 4 } }));
  const deep = `${"(".repeat(250)}1${")".repeat(250)}`;
  assertLimitError(t, "sourceDepth", () => evaluate(deep));
  t.is(evaluate(deep, {}, { limits: { sourceDepth: 300 } }), 1);
});

test("each call has the full budget", (t) => {
  const run = () => evaluate("[for x in xs : x]", { xs: createArray(100, Number) }, { limits: { work: 150 } });
  t.deepEqual([run().length, run().length], [100, 100]);
});

for (const [name, create, size, expected] of [
  ["a chain of additions", (n) => createArray(n, () => "var.n").join(" + "), 2000, 2000],
  ["a chain of &&", (n) => createArray(n, (index) => `var.n < ${index + 2}`).join(" && "), 2000, true],
  ["a chain of attributes", (n) => `try(var.o${".a".repeat(n)}, 1)`, 2000, 1],
  ["nested brackets", (n) => `flatten(${"[".repeat(n)}var.n${"]".repeat(n)})`, 100, [1]],
  [
    "nested conditionals",
    (n) => nestValue(n, (inner, index) => `var.n == ${index + 2} ? var.o.a : ${inner}`, "var.o.a"),
    30,
    { b: 1 },
  ],
  [
    "conditionals nested in calls",
    (n) => nestValue(n, (inner) => `(var.yes ? lower(${inner}) : var.s)`, "var.s"),
    30,
    "ab",
  ],
  [
    "conditionals nested in try",
    (n) => nestValue(n, (inner) => `try(var.yes ? ${inner} : var.s, 1)`, "var.s"),
    30,
    "ab",
  ],
  ["nested try", (n) => nestValue(n, (inner, index) => `try(var.o.x${index}, ${inner})`, "1"), 30, 1],
  ["nested lookup", (n) => nestValue(n, (inner) => `lookup(var.empty, "k", ${inner})`, "1"), 30, 1],
]) {
  test(`${name} evaluates correctly and compiles to code of linear size`, (t) => {
    t.deepEqual(evaluate(create(size), scope), expected);
    const [halfLength, fullLength] = [size / 2, size].map((count) => compileExpression(create(count)).code.length);
    t.true(fullLength < 2.6 * halfLength, `${halfLength} characters became ${fullLength}`);
  });
}

test("a literal may have 200,000 items", (t) => {
  t.is(evaluate(`[for x in [${createArray(200_000, Number)}] : x + var.n]`, scope).at(-1), 200_000);
});

test("300,000 arguments can be expanded", (t) => {
  t.is(evaluate("max(xs...)", { xs: createArray(300_000, Number) }), 299_999);
});

test("10,000 locals can be chained", (t) => {
  const locals = createArray(10_000, (index) => `l${index + 1} = local.l${index} + 1\n`).join("");
  const source = `variable "n" {}\nlocals {\nl0 = var.n\n${locals}}\noutput "o" { value = local.l10000 }\n`;
  t.is(evaluateModule({ "main.tf": source }, { n: 5 }).outputs.o, 10_005);
});
