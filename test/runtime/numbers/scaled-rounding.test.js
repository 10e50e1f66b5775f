import test from "ava";
import { multiplyWidening } from "../../../dist/runtime/numbers/big-float.js";
import { toBigFloat } from "../../../dist/runtime/numbers/convert.js";
import { ceil, floor, toHostNumber } from "../../../dist/runtime/numbers/index.js";
import { estimateScaledNumber } from "../../../dist/runtime/numbers/scaled-rounding.js";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";

const CASES = [
  [100, 100],
  [10, 10],
  [100, 1000],
  [100, 25],
  [100, 1],
  [1000, 1000],
  [10_000, 3000],
  [1e6, 1e6],
  [1e8, 1e7],
];

for (const [scale, factor] of CASES) {
  test(`multiples of 1/${scale} times ${factor} round as 512-bit products do`, (t) => {
    const numerators = Array.from({ length: 1100 }, (_, index) => [index, -index, index * 7919, 2 ** (index % 40)]);
    const mismatches = [];
    let conclusiveCount = 0;
    for (const numerator of new Set(numerators.flat())) {
      resetEvaluationState();
      const n = numerator / scale;
      const estimate = estimateScaledNumber(n, factor);
      if (Number.isNaN(estimate)) continue;
      conclusiveCount++;
      const product = multiplyWidening(toBigFloat(n), toBigFloat(factor));
      const [below, above] = [floor(product), ceil(product)].map(toHostNumber);
      if (Math.floor(estimate) !== below || Math.ceil(estimate) !== above) mismatches.push(n);
    }
    t.deepEqual(mismatches, []);
    t.true(conclusiveCount > 2500);
  });
}
