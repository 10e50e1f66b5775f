import { runInNewContext } from "node:vm";
import test from "ava";
import { evaluateModule } from "hcl2js";
import { evaluateInBothTiers as evaluate } from "../../support/tiers.js";

test("process.env is an object", (t) => {
  process.env.HCL2JS_PORT = "443";
  const scope = { env: process.env };
  t.is(evaluate("HCL2JS_PORT", process.env), "443");
  t.is(evaluate("env.HCL2JS_PORT", scope), "443");
  t.is(evaluate("try(env.toString, 0)", scope), 0);
  t.is(evaluate("length(env)", scope), Object.keys(process.env).length);
  t.is(evaluate("env", scope, { types: { env: "map(string)" } }).HCL2JS_PORT, "443");
  t.deepEqual(evaluate("env", scope, { types: { env: "object({ HCL2JS_PORT = number })" } }), { HCL2JS_PORT: 443 });
  const files = { "main.tf": 'variable "env" {}\noutput "port" { value = var.env.HCL2JS_PORT }' };
  t.deepEqual(evaluateModule(files, scope).outputs, { port: "443" });
});

test("a Map or Set from another realm is data", (t) => {
  const x = runInNewContext('new Map([["zones", new Set(["b", "a"])]])');
  t.deepEqual(evaluate("x", { x }), { zones: ["b", "a"] });
  t.is(evaluate("x.zones[0]", { x }), "b");
  t.deepEqual(evaluate("x", { x }, { types: { x: "map(set(string))" } }), { zones: ["a", "b"] });
  t.is(evaluate("x.zones[1]", { x }, { types: { x: "object({ zones = list(string) })" } }), "a");
});

test("other instances from another realm are rejected", (t) => {
  for (const source of ["new WeakMap()", "new Date()", 'new (class { [Symbol.toStringTag] = "Map" })()']) {
    const error = t.throws(() => evaluate("x", { x: runInNewContext(source) }));
    t.is(error.summary, "Invalid value for input variable");
  }
});
