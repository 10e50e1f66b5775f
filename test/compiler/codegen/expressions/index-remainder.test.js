import test from "ava";
import { evaluateCompiled, evaluateInterpreted } from "../../../support/tiers.js";

const SOURCE = "[for key, item in items : tostring(key % divisor)]";

test("the remainder of an untyped key has 64 bits for an index, and 512 bits for a string", (t) => {
  for (const items of [[0, 0, 0, 0], { 1: 0, 3: 0 }]) {
    for (const divisor of [2, 0, 0.3, 1.7])
      t.deepEqual(evaluateCompiled(SOURCE, { items, divisor }), evaluateInterpreted(SOURCE, { items, divisor }));
  }
  t.not(
    evaluateCompiled(SOURCE, { items: [0, 0], divisor: 0.3 })[1],
    evaluateCompiled(SOURCE, { items: { 1: 0 }, divisor: 0.3 })[0],
  );
});
