import test from "ava";
import { createTemporaryApp } from "../../../support/temporary-app.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const NAMES = ["a", "b", "c", "d", "e", "f"];

test("reads that share a key scan each find only their own enumerable property", async (t) => {
  const run = await app.compile(`[for x in xs : [x.id, ${NAMES.map((name) => `try(x.${name}, null)`)}]]`);
  // The padding makes an object too large to scan.
  for (const paddingCount of [0, 50]) {
    for (const hiddenName of NAMES) {
      const names = ["id", ...NAMES, ...Array(paddingCount).keys()];
      const x = Object.fromEntries(names.map((name) => [name, name]));
      Object.defineProperty(x, hiddenName, { enumerable: false });
      const expected = ["id", ...NAMES.map((name) => (name === hiddenName ? null : name))];
      t.deepEqual(run({ xs: [x, x] }), [expected, expected]);
    }
  }
});

test("a loop-invariant read happens once, and only if an iteration reaches it", async (t) => {
  const run = await app.compile("[for x in xs : x * settings.rate]");
  t.deepEqual(run({ xs: [], settings: {} }), []);
  let readCount = 0;
  const settings = {
    get rate() {
      return ++readCount * 2;
    },
  };
  t.deepEqual(run({ xs: [1, 2, 3], settings }), [2, 4, 6]);
  t.regex(t.throws(() => run({ xs: [1], settings: { rate: NaN } })).detail, /^At settings\.rate,/);
});

test("a scope may be omitted if its declaration makes it optional", async (t) => {
  for (const trustInput of [false, true]) {
    const run = await app.compile("var.a", { types: { var: "object({ a = optional(number, 1) })" }, trustInput });
    t.is(run(), 1);
  }
});
