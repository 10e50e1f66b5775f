import test from "ava";
import { compileExpression } from "hcl2js";
import { createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

test("a repeated call is evaluated once", async (t) => {
  const text = '[cidrhost(cidr, 1), flag ? cidrhost(cidr, 1) : "", cidrhost(cidr, 2)]';
  t.is(compileExpression(text).code.match(/unwrapCallResult\(cidrhost/g).length, 2);
  t.deepEqual((await app.compile(text))({ cidr: "10.0.0.0/8", flag: true }), ["10.0.0.1", "10.0.0.1", "10.0.0.2"]);
});

test("a call is evaluated again where its variables differ", async (t) => {
  const run = await app.compile("[upper(x), [for x in xs : [upper(x), [for x in [y] : upper(x)]]], upper(x)]");
  t.deepEqual(run({ x: "a", xs: ["b"], y: "c" }), ["A", [["B", ["C"]]], "A"]);
});

test("a call that may not have run or succeeded is evaluated again", async (t) => {
  const run = await app.compile('[flag ? upper(x) : "", try(upper(x), ""), upper(x)]');
  t.deepEqual(run({ flag: false, x: "a" }), ["", "A", "A"]);
  t.is(t.throws(() => run({ flag: false, x: null })).range.start.column, 49);
});

test("impure calls and calls that create collections have distinct results", async (t) => {
  const [firstId, secondId, firstList, secondList] = (
    await app.compile('[uuid(), uuid(), split(",", x), split(",", x)]')
  )({ x: "a,b" });
  t.not(firstId, secondId);
  t.not(firstList, secondList);
});
