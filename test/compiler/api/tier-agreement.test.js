// A caller of `evaluate` must not be able to tell which tier ran.
import test from "ava";
import { evaluate, HclError } from "hcl2js";
import { generateExpression } from "../../differential/expressions.js";
import { Random } from "../../differential/random.js";
import { renderCase } from "../../differential/tree.js";
import { createExpressionInputs } from "../../support/recorded-cases.js";
import { evaluateCompiled, evaluateInterpreted } from "../../support/tiers.js";

const SEED = 2;
const CASE_COUNT = 600;
/** More calls than any expression needs to become hot. */
const HOT_CALL_COUNT = 101;
const INVALID_VALUES = [new Date(0), NaN, undefined, () => 1, "\ud800", "text", [1], { a: 1 }, null];

function getOutcome(run, ...args) {
  try {
    return { value: run(...args) };
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    return { code: error.code, range: error.range, detail: error.detail };
  }
}

/** Replaces one random descendant of `container` with a value that is not data, or probably has another type. */
function corruptInput(container, random) {
  const keys = Object.keys(container);
  if (keys.length === 0) return;
  const key = random.pick(keys);
  const child = container[key];
  if (typeof child === "object" && child !== null && random.nextBoolean(0.8)) corruptInput(child, random);
  else container[key] = random.pick(INVALID_VALUES);
}

function* generateCases(isCorrupted) {
  const random = new Random(SEED);
  for (let index = 0; index < CASE_COUNT; index++) {
    const { expr: text, vars } = renderCase(generateExpression(random));
    if (/\b(timestamp|uuid|bcrypt)\(/.test(text)) continue;
    const { scope, options } = createExpressionInputs(vars);
    if (isCorrupted) corruptInput(scope.var, random);
    yield { text, scope, options, message: `${text}\nwith ${JSON.stringify([scope, options])}` };
  }
}

test("with valid input, the evaluator and generated code return the same value or both fail", (t) => {
  for (const { text, scope, options, message } of generateCases(false)) {
    const [interpreted, compiled] = [evaluateInterpreted, evaluateCompiled].map((run) =>
      getOutcome(run, text, scope, options),
    );
    if ("value" in interpreted || "value" in compiled) t.deepEqual(interpreted, compiled, message);
  }
});

test("with corrupted input, the first call of evaluate and a hot call have the same outcome", (t) => {
  let inputErrorCount = 0;
  for (const { text, scope, options, message } of generateCases(true)) {
    const first = getOutcome(evaluate, text, scope, options);
    if (first.code === "invalid-value-for-input-variable") inputErrorCount++;
    for (let index = 0; index < HOT_CALL_COUNT; index++) getOutcome(evaluate, text, scope, options);
    t.deepEqual(getOutcome(evaluate, text, scope, options), first, message);
    const compiled = getOutcome(evaluateCompiled, text, scope, options);
    if ("value" in compiled) t.deepEqual(first, compiled, message);
  }
  t.true(inputErrorCount > 20);
});

const users = { ps: { role: "admin", joined: new Date(0) }, qr: { role: "guest", joined: new Date(0) } };
const scope = { users, list: Object.values(users), key: "ps", yes: true, bad: new Date(0) };
const USER = "object({ role = string, joined = string, tier = optional(number, 1) })";
const TYPES = { users: `map(${USER})`, list: `list(${USER})`, key: "string", yes: "bool", bad: "string" };

for (const text of [
  "users.ps.role",
  "(users[key]).role",
  "users.ps.joined",
  "users.nobody",
  "users.ps.rol",
  "list[1].joined",
  "list[2]",
  "list",
  "[for user in users : user.role]",
  "[for user in list : user.joined]",
  "[for name, user in users : name]",
  "list[*].role",
  "list[*].joined",
  "length(users) + length(list)",
  "keys(users)",
  'lookup(users.ps, "role", "none")',
  "users != null && list[0] != null",
  "try(users.ps.joined, null)",
  "try(users.ps.tier, 0)",
  "[file(key)]",
  "usrs",
  "[for user in list : usr]",
])
  test(`both tiers check the same input for ${text}`, (t) => {
    for (const options of [{}, { types: TYPES }]) {
      if (options.types && text.startsWith("lookup")) continue;
      t.deepEqual(
        getOutcome(evaluateInterpreted, text, scope, options),
        getOutcome(evaluateCompiled, text, scope, options),
      );
    }
  });

for (const text of [
  'yes ? "a" : trace("b")',
  'yes ? trace("a") : trace("b")',
  'users.nobody || trace("a") == "a"',
  'yes || trace("a") == "a"',
  '[for item in list : 1 if trace("a") == "a"]',
  'try(trace("a"), trace("b"))',
  '[trace("a"), missing, trace("b")]',
])
  test(`both tiers call the same host functions for ${text}`, (t) => {
    const [interpreted, compiled] = [evaluateInterpreted, evaluateCompiled].map((run) => {
      const calls = [];
      const implementation = (value) => (calls.push(value), value);
      const trace = { parameters: [{ name: "value", type: "string" }], returns: "string", implementation };
      return { ...getOutcome(run, text, scope, { functions: { trace } }), calls };
    });
    t.deepEqual(interpreted, compiled);
    t.true("value" in compiled || compiled.code === "unknown-variable");
  });
