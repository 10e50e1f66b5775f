import test from "ava";
import { assert, constantFrom, json as fcJson, nat, property as forAll } from "fast-check";
import {
  sortByDependencies,
  loadConfiguration,
  createMemoryFileSystem,
  parseJsonArguments,
  parseJsonLiteral,
} from "../../../dist/compiler/config/index.js";
import { SourceFile } from "../../../dist/compiler/diagnostics/source-file.js";

const parseLiteral = (text) => parseJsonLiteral(new SourceFile("a.json", text));
const load = (text) => loadConfiguration(createMemoryFileSystem({ "main.tf.json": text }));

function toJsonValue(node) {
  if (node.kind === "literal") return node.value;
  if (node.kind === "number") return Number(node.text);
  if (node.kind === "unary") return -toJsonValue(node.operand);
  if (node.kind === "tuple") return node.items.map(toJsonValue);
  return Object.fromEntries(node.items.map(({ key, value }) => [key.value, toJsonValue(value)]));
}

test("mutated JSON is parsed or rejected exactly as by JSON.parse", async (t) => {
  const insertion = constantFrom("", ...'"\\,:[]{}0-.e \n');
  const property = forAll(fcJson(), nat(), nat(1), insertion, (json, position, removed, inserted) => {
    const offset = position % json.length;
    const text = json.slice(0, offset) + inserted + json.slice(offset + removed);
    let expected;
    try {
      expected = JSON.parse(text);
    } catch {
      t.throws(() => parseLiteral(text), { name: "HclError" }, text);
      return;
    }
    t.deepEqual(toJsonValue(parseLiteral(text)), expected, text);
  });
  await assert(property, { seed: 1, numRuns: 500 });
});

test("numbers retain their digits, and strings are literals", (t) => {
  const [big, text] = parseJsonArguments(
    new SourceFile("a.tfvars.json", '\ufeff{"//": 1, "n": 12345678901234567890.10, "s": "${e\\u0301}"}'),
  );
  t.like(big, { name: "n", value: { text: "12345678901234567890.10" } });
  t.like(text, { name: "s", value: { kind: "literal", value: "${\u00e9}" } });
});

test("syntax errors name their cause", (t) => {
  const assertHclError = (text) => t.throws(() => parseLiteral(text), { name: "HclError" });
  t.like(assertHclError('{\n"a": 1,\n}'), {
    code: "trailing-comma-in-object",
    summary: "Trailing comma in object",
    range: { start: { line: 2, column: 7 } },
  });
  t.regex(assertHclError("[".repeat(100_000)).detail, /"sourceDepth"/);
  t.is(assertHclError("").summary, "Missing value");
});

test("the detail of a syntax error does not quote the source", (t) => {
  for (const text of ['{"a": hunter2}', '{"a": 1hunter2}'])
    t.notRegex(t.throws(() => parseLiteral(text), { name: "HclError" }).detail, /hunter2/);
});

test("ranges in a template are relative to the file, and account for escapes", (t) => {
  for (const [expression, summary] of [
    ["var.x", "Reference to undeclared input variable"],
    ["*", "Invalid expression"],
  ]) {
    const line = String.raw`"a": "\n\u00e9\" ` + `\${${expression}}"}}`;
    const error = t.throws(() => sortByDependencies(load(`{"locals": {\n${line}`)));
    t.like(error, {
      summary,
      range: { filename: "main.tf.json", start: { line: 2, column: line.indexOf(expression) + 1 } },
    });
  }
});

test("a property of a resource is an argument unless it holds a dynamic block", (t) => {
  const dynamic = { inner: { for_each: [], iterator: "it", content: { x: "${it.key}" } } };
  const root = load(JSON.stringify({ resource: { a_b: { c: { tags: { dynamic: true }, outer: [{ dynamic }] } } } }));
  const { body } = root.module.resources.get("a_b.c");
  t.deepEqual(
    body.arguments.map(({ name }) => name),
    ["tags"],
  );
  t.like(body.blocks, [{ type: "outer", body: { blocks: [{ type: "inner", dynamic: { iterator: "it" } }] } }]);
  t.is(sortByDependencies(root).length, 1);
});
