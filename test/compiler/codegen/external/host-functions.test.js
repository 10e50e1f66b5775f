import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { compileExpression, compileModule, HclError, isUnknown } from "hcl2js";
import { evaluateCompiled, evaluateInBothTiers as evaluate, evaluateInterpreted } from "../../../support/tiers.js";
import { createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);
writeFileSync(
  join(app.directory, "arn.js"),
  'export const parse = (arn) => ({ service: arn.split(":")[2], extra: 1 });',
);

const assertHclError = (t, run) => t.throws(run, { instanceOf: HclError });

function createOptions(type, returns, implementation, more) {
  return { functions: { f: { parameters: [{ name: "x", type }], returns, implementation, ...more } } };
}

const functions = {
  "provider::aws::arn_parse": {
    parameters: [{ name: "arn", type: "string" }],
    returns: "object({ service = string })",
    import: { from: "./arn.js", name: "parse" },
  },
};

test("generated code imports the implementation", async (t) => {
  const parse = await app.compile("provider::aws::arn_parse(a)", { functions });
  t.deepEqual(parse({ a: "arn:aws:s3" }), { service: "s3" });
  const render = await app.compile("templatestring(a, {})", { functions });
  t.is(render({ a: '${provider::aws::arn_parse("::iam").service}' }), "iam");
});

test("unknown and sensitive arguments are handled from the signature", async (t) => {
  const text = `
    resource "terraform_data" "a" {}
    locals {
      unknown = provider::aws::arn_parse(terraform_data.a.id).service
      marked  = provider::aws::arn_parse(sensitive("::s3")).service
    }`;
  const { locals } = (await app.importCode(compileModule({ "main.tf": text }, { functions }).code)).default({});
  t.true(isUnknown(locals.unknown));
  t.is(locals.marked.reveal(), "s3");
});

test("arguments arrive converted, as plain data", (t) => {
  let receivedArguments;
  const type = "object({ set = set(number), big = number, port = optional(number, 80), any = any })";
  const rest = { name: "more", type: "string", nullable: true };
  const options = createOptions(type, "bool", (...args) => Boolean((receivedArguments = args)), { rest });
  t.true(evaluate('f({ set = ["2", 1 / 4, 2], big = 1e20, any = tolist([1]) }, [1, null]...)', {}, options));
  t.deepEqual(receivedArguments, [{ set: [0.25, 2], big: 10n ** 20n, port: 80, any: [1] }, "1", null]);
  t.regex(assertHclError(t, () => evaluate("f(null)", {}, options)).detail, /^Invalid "x" argument to f/);
  t.is(assertHclError(t, () => evaluate("f()", {}, options)).summary, "Not enough function arguments");
});

test("a result is converted and checked like input", (t) => {
  const createOptionsReturning = (result) => createOptions("any", "set(string)", () => result);
  t.true(evaluate('f(1) == toset(["1", "é"])', {}, createOptionsReturning(new Set(["e\u0301", 1]))));
  t.is(evaluate("f(1)", {}, createOptionsReturning(null)), null);
  for (const result of [undefined, [[]], [NaN], Promise.resolve([]), "text"]) {
    const { summary, range } = assertHclError(t, () => evaluate("try(f(1), 0)", {}, createOptionsReturning(result)));
    t.deepEqual([summary, range.start.column], ["Invalid function result", 5]);
  }
});

test("an implementation shares no data with the caller", (t) => {
  const retained = [];
  const options = createOptions("any", "any", (items) => (items.push(2), retained));
  const scope = { a: [1] };
  evaluate("f(a)", scope, options).push(3);
  t.deepEqual([scope, retained], [{ a: [1] }, []]);
});

test("a thrown error names the function and the location, and try catches it", (t) => {
  const options = createOptions("string", "string", (text) => {
    throw new TypeError(`no ${text}`);
  });
  const { detail, range } = assertHclError(t, () => evaluate('[1, f("way")]', {}, options));
  t.deepEqual([detail, range.start.column], ["f failed: no way.", 5]);
  t.is(evaluate('try(f("way"), 1)', {}, options), 1);
});

test("no message reveals a sensitive argument", (t) => {
  for (const implementation of [(text) => text, (text) => JSON.parse(text)]) {
    const error = assertHclError(t, () =>
      evaluate("f(sensitive(a))", { a: "hunter2" }, createOptions("string", "number", implementation)),
    );
    t.notRegex(error.message, /hunter2/);
  }
});

test("a call is neither folded nor hoisted out of a loop", (t) => {
  for (const evaluateInTier of [evaluateInterpreted, evaluateCompiled]) {
    let count = 0;
    const options = createOptions("number", "number", () => count++);
    const run = () => evaluateInTier("[for n in [1, 2] : f(0)]", {}, options);
    t.deepEqual([...run(), ...run()], [0, 1, 2, 3]);
  }
});

test("an implementation that evaluates preserves the outer limits", (t) => {
  const options = { ...createOptions("number", "number", (n) => evaluate("n + 1", { n })), limits: { work: 5000 } };
  const run = (size) => evaluate("[for a in range(size) : [for b in range(size) : f(b)]]", { size }, options);
  t.deepEqual(run(1), [[1]]);
  t.regex(assertHclError(t, () => run(100)).detail, /"work" limit of 5000/);
});

test("evaluate distinguishes options, even when one object is mutated", (t) => {
  const options = createOptions("number", "number", (n) => n + 1);
  const run = () => evaluate("f(a)", { a: 1 }, options);
  t.is(run(), 2);
  options.functions.f.implementation = (n) => n + 2;
  t.is(run(), 3);
  options.functions.f.parameters[0].type = "string";
  t.is(run(), 12);
  options.functions.f.returns = "string";
  t.is(run(), "12");
  options.types = { a: "bool" };
  assertHclError(t, run);
  delete options.types.a;
  t.is(run(), "12");
  delete options.functions.f;
  t.is(assertHclError(t, run).summary, "Call to unknown function");
});

test("an invalid declaration is rejected", (t) => {
  const valid = { returns: "string", implementation: () => "" };
  const invalid = [
    { upper: valid },
    { "a b": valid },
    { f: null },
    { f: { ...valid, returns: undefined } },
    { f: { ...valid, parameters: ["string"] } },
    { f: { ...valid, implementation: "code" } },
    { f: { ...valid, import: { from: "a", name: "b, c" } } },
    { f: { returns: "string" } },
  ];
  for (const declarations of invalid)
    t.is(assertHclError(t, () => evaluate("f()", {}, { functions: declarations })).summary, "Invalid functions option");
  t.regex(assertHclError(t, () => compileExpression("f()", { functions: { f: valid } })).detail, /"import"/);
  t.regex(
    assertHclError(t, () => evaluate("1", {}, { functions: { f: { returns: "strng" } } })).message,
    /result of f/,
  );
});
