import test from "ava";
import { compileModule } from "hcl2js";
import { assertHclError, evaluateSource, formatBlock, formatRule, toFiles } from "../../../support/module-source.js";

test("too many instances are rejected before they are created", (t) => {
  const child = formatBlock('resource "a" "b"', "count = 1000");
  for (const source of [
    formatBlock('resource "a" "b"', "count = 1e9"),
    formatBlock('resource "a" "b"', "count = 1e400"),
    { "main.tf": formatBlock('module "m"', 'source = "./m"', "count = 1000"), "m/main.tf": child },
  ]) {
    t.regex(assertHclError(t, "Limit exceeded", source).detail, /"instances"/);
  }
  assertHclError(
    t,
    "Limit exceeded",
    formatBlock('resource "a" "b"', "for_each = { a = 1, b = 2 }"),
    {},
    {},
    { limits: { instances: 1 } },
  );
});

test("a module that multiplies its addresses or warnings is rejected", (t) => {
  const call = (expansion) => formatBlock('module "m"', 'source = "./m"', expansion);
  const assertions = Array(40).fill(formatRule("assert", 'path.module == ""', "No."));
  for (const source of [
    {
      "main.tf": call('for_each = { (format("%900000s", "")) = 1 }'),
      "m/main.tf": formatBlock('resource "a" "b"', "count = 90000"),
    },
    { "main.tf": call("count = 90000"), "m/main.tf": formatBlock('check "c"', ...assertions) },
  ]) {
    t.regex(assertHclError(t, "Limit exceeded", source).detail, /"work"/);
  }
});

const formatLocalChain = (length, first, next) =>
  formatBlock(
    "locals",
    `l0 = ${first}`,
    Array.from({ length }, (_, index) => `l${index + 1} = ${next(`local.l${index}`)}`).join("\n"),
  );

test("a chain of 10,000 locals compiles and runs", (t) => {
  t.is(
    evaluateSource(`variable "n" {}\n${formatLocalChain(10_000, "var.n", (last) => `${last} + 1`)}`, { n: 1 }).locals
      .l10000,
    10_001,
  );
});

test("locals that double or nest generate code that is linear in their source", (t) => {
  for (const next of [
    (last) => `[${last}, ${last}]`,
    (last) => `"\${${last}}\${${last}}"`,
    (last) => `{ a = ${last} }`,
  ]) {
    const [short, long] = [100, 200].map(
      (length) => compileModule(toFiles(formatLocalChain(length, '"x"', next))).code.length,
    );
    t.true(long < 3 * short);
  }
});
