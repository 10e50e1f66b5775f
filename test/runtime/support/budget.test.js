import test from "ava";
import { compileExpression, compileModule, describeModule, evaluate, evaluateModule, parse } from "hcl2js";

const createArray = (length, createElement) => Array.from({ length }, (_, index) => createElement(index));
const workError = { message: /"work" limit/ };
/** A small base budget, so that small input shows the growth. */
const growingBudget = { limits: { work: 1000, workPerCharacter: 16 } };
const names = createArray(1000, (index) => `name${index}`);
const yaml = names.map((name) => `- ${name}\n`).join("") + "- last\n".repeat(1000);
const hashAll = (collection) => `length([for name in ${collection} : md5(name)])`;

test("the default budget covers md5 of 1,000,000 elements", (t) => {
  const digests = evaluate("[for name in names : md5(name)]", { names: createArray(1_000_000, () => "a") });
  t.is(digests[999_999], "0cc175b9c0f1b6a831c399e269772661");
});

for (const [name, source] of [
  ["filter", "flatten([for a in left : [for b in right : b.id if a.id == b.id]])"],
  ["anytrue", "[for a in left : a.id if anytrue([for b in right : a.id == b.id])]"],
]) {
  test(`the default budget covers a 5,000 by 5,000 join with ${name}`, (t) => {
    const [left, right] = [0, 4998].map((start) => createArray(5000, (index) => ({ id: `k${start + index}` })));
    t.deepEqual(evaluate(source, { left, right }), ["k4998", "k4999"]);
  });
}

test("a join consumes budget for each match", (t) => {
  const source = "[for a in names : [for b in names : [a, b] if a != b]]";
  t.throws(() => evaluate(source, { names }, { limits: { work: 1_000_000 } }), workError);
});

test("an explicit work limit does not grow", (t) => {
  t.throws(() => evaluate(hashAll("names"), { names }, { limits: { work: 1000 } }), workError);
});

test("the budget grows with arrays, objects, sets, maps and strings", (t) => {
  const entries = names.map((name) => [name, name]);
  for (const collection of [names, Object.fromEntries(entries), new Set(names), new Map(entries)])
    t.is(evaluate(hashAll("collection"), { collection }, growingBudget), 1000);
  t.is(evaluate("length(yamldecode(yaml))", { yaml }, growingBudget), 2000);
});

test("the budget grows with the source", (t) => {
  t.is(evaluate(hashAll(JSON.stringify([...names, ...names])), {}, growingBudget), 2000);
});

test("the budget of a module grows with its variables and with the files that it reads", (t) => {
  const evaluateOutput = (value, input) => {
    const files = { "main.tf": `variable "input" {}\noutput "o" { value = ${value} }\n`, "data.yaml": yaml };
    return evaluateModule(files, { input }, {}, growingBudget).outputs.o;
  };
  t.is(evaluateOutput(hashAll("var.input"), names), 1000);
  t.is(evaluateOutput("length(yamldecode(file(var.input)))", "data.yaml"), 2000);
  t.is(evaluateOutput('length(yamldecode(file("data.yaml")))', ""), 2000);
});

test("the budget for copies of a module grows with the source", (t) => {
  const files = {
    "main.tf": createArray(30, (index) => `module "m${index}" { source = "./child" }\n`).join(""),
    "child/main.tf": 'resource "terraform_data" "r" {}\n',
  };
  t.is(Object.keys(evaluateModule(files, {}, {}, growingBudget).resources).length, 30);
  t.throws(() => evaluateModule(files, {}, {}, { limits: { work: 100 } }), workError);
});

test("split returns every part when the budget has yet to grow", (t) => {
  t.is(evaluate('split(",", text)', { text: "a,".repeat(3000) }, growingBudget).length, 3001);
});

test("measuring the input invokes no getter, and counts a cycle once", (t) => {
  const scope = {
    names,
    get unread() {
      return t.fail("The getter was invoked.");
    },
  };
  scope.cycle = scope;
  t.throws(() => evaluate("[for a in names : [for b in names : b]]", scope, growingBudget), workError);
});

const moduleFiles = { "main.tf": 'output "o" { value = 1 }\n' };
let uniqueNumber = 0;
for (const [name, callReentrantly] of Object.entries({
  "a cached evaluate": () => evaluate("1"),
  "an uncached evaluate": () => evaluate(`${uniqueNumber++} + 1`),
  compileExpression: () => compileExpression("1 + 1"),
  compileModule: () => compileModule(moduleFiles),
  evaluateModule: () => evaluateModule(moduleFiles),
  describeModule: () => describeModule(moduleFiles),
  parse: () => parse("1"),
  "a call that exceeds its own budget": () => {
    try {
      evaluate("range(n)", { n: 100 }, { limits: { work: 1 } });
    } catch {
      // The outer call must be unaffected.
    }
  },
})) {
  test(`${name} in a getter leaves the outer budget unchanged`, (t) => {
    const items = createArray(20, () => ({
      get size() {
        callReentrantly();
        return 100;
      },
    }));
    const evaluateWithWork = (work) =>
      evaluate("[for item in items : length(range(item.size))]", { items }, { limits: { work } });
    t.throws(() => evaluateWithWork(1000), { message: /"work" limit of 1000\./ });
    t.deepEqual(evaluateWithWork(5000), Array(20).fill(100));
  });
}
