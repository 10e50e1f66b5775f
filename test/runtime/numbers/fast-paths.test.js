// Every fast path must return the same result as unoptimized 512-bit arithmetic.
import test from "ava";
import {
  array,
  assert,
  bigInt,
  constantFrom,
  double,
  integer,
  noBias,
  oneof,
  pre,
  property,
  stringify,
  tuple,
} from "fast-check";
import { resetEvaluationState } from "../../../dist/runtime/support/evaluation-state.js";
import * as bigFloat from "../../../dist/runtime/numbers/big-float.js";
import { toBigFloat } from "../../../dist/runtime/numbers/convert.js";
import * as numbers from "../../../dist/runtime/numbers/index.js";

const negateFloat = (x) => bigFloat.withSign(x, !x.negative);
const requireNonZero = (x) => (pre(x.mantissa !== 0n), x);
const roundToInteger = (x, step) => {
  const needsRounding = bigFloat.hasFraction(x) && x.negative === step < 0n;
  return bigFloat.fromBigInt(bigFloat.truncateToBigInt(x) + (needsRounding ? step : 0n), x.precision);
};

const referenceOperations = {
  add: (x, y) => bigFloat.addFloats(x, y),
  subtract: (x, y) => bigFloat.addFloats(x, negateFloat(y)),
  multiply: bigFloat.multiplyWidening,
  divide: (x, y) => bigFloat.divideFloats(x, requireNonZero(y)),
  modulo(x, y) {
    const quotient = bigFloat.fromBigInt(
      bigFloat.truncateToBigInt(bigFloat.divideFloats(x, requireNonZero(y))),
      x.precision,
    );
    return bigFloat.addFloats(x, negateFloat(bigFloat.multiplyFloats(y, quotient, x.precision)));
  },
  negate: negateFloat,
  abs: (x) => bigFloat.withSign(x, false),
  floor: (x) => roundToInteger(x, -1n),
  ceil: (x) => roundToInteger(x, 1n),
  sumOf: (...terms) => terms.reduce((x, y) => bigFloat.addFloats(x, y)),
};

function evaluateReference(tree) {
  return Array.isArray(tree) ? referenceOperations[tree[0]](...tree.slice(1).map(evaluateReference)) : toBigFloat(tree);
}

function evaluateOptimized(tree) {
  if (!Array.isArray(tree)) return tree;
  const operands = tree.slice(1).map(evaluateOptimized);
  return tree[0] === "sumOf" ? numbers.sumNumbers(operands) : numbers[tree[0]](...operands);
}

const integerBetween = (min, max) => noBias(integer({ min, max }));
const tenths = oneof(
  integerBetween(-12, 12).map((n) => n / 10),
  integerBetween(-3, 10),
);
const decimals = oneof(
  tenths,
  integerBetween(-99999, 99999).map((n) => n / 100),
  integerBetween(0, 9999).map((n) => n / 10000),
  constantFrom(100, 1000, 0.5, 0.25, -0),
);
const longDoubles = tuple(integerBetween(1, 2 ** 30), integerBetween(1, 2 ** 30), integerBetween(-12, 6)).map(
  ([numerator, denominator, power]) => numbers.fromHostNumber((numerator / denominator) * 10 ** power),
);
const lowPrecisionNumbers = oneof(
  integerBetween(0, 9).map(numbers.toInt64Precision),
  decimals.map(numbers.fromFloat64),
);
const extremes = oneof(
  double({ noNaN: true, noDefaultInfinity: true }).map(numbers.fromHostNumber),
  integerBetween(-60, 60).map((power) => numbers.fromHostNumber(2 ** power)),
  integerBetween(-3, 3).map((step) => numbers.fromHostNumber(2n ** 53n + BigInt(step))),
  bigInt(-(2n ** 530n), 2n ** 530n).map(numbers.fromHostNumber),
);

function createTreeArbitrary(leaf, depth) {
  if (depth === 0) return leaf;
  const inner = createTreeArbitrary(leaf, depth - 1);
  const binary = constantFrom("add", "subtract", "multiply", "divide", "add", "subtract", "multiply", "modulo");
  return oneof(
    { weight: 3, arbitrary: leaf },
    { weight: 12, arbitrary: tuple(noBias(binary), inner, inner) },
    { weight: 2, arbitrary: tuple(constantFrom("negate", "abs", "floor", "ceil"), inner) },
    {
      weight: 1,
      arbitrary: array(createTreeArbitrary(leaf, Math.min(depth - 1, 1)), {
        minLength: 1,
        maxLength: 14,
        size: "max",
      }).map((terms) => ["sumOf", ...terms]),
    },
  );
}

function areFloatsEqual(x, y) {
  return bigFloat.hasFraction(x) && bigFloat.hasFraction(y)
    ? x.toDecimalString() === y.toDecimalString()
    : bigFloat.compareFloats(x, y) === 0;
}

/** Evaluates `tree` anew for each query, since a number skips the fast paths once its `BigFloat` is computed. */
function findMismatches(tree, other) {
  resetEvaluationState();
  const x = evaluateReference(tree);
  const integerValue = bigFloat.hasFraction(x) ? undefined : Number(bigFloat.truncateToBigInt(x));
  const results = {
    text: [numbers.numberToString(evaluateOptimized(tree)), x.toDecimalString()],
    host: [numbers.toHostNumber(evaluateOptimized(tree)), x.toHostValue()],
    double: [numbers.toFloat64(evaluateOptimized(tree)), bigFloat.toNearestDouble(x)],
    sign: [numbers.getSign(evaluateOptimized(tree)), bigFloat.getFloatSign(x)],
    isInteger: [numbers.isInteger(evaluateOptimized(tree)), integerValue !== undefined],
    safe: [
      numbers.toSafeInteger(evaluateOptimized(tree)),
      Number.isSafeInteger(integerValue) ? integerValue : undefined,
    ],
    floor: [
      numbers.numberToString(numbers.floor(evaluateOptimized(tree))),
      referenceOperations.floor(x).toDecimalString(),
    ],
    ceil: [
      numbers.numberToString(numbers.ceil(evaluateOptimized(tree))),
      referenceOperations.ceil(x).toDecimalString(),
    ],
    restored: [
      numbers.numberToString(numbers.deserializeNumber(numbers.serializeNumber(evaluateOptimized(tree)))),
      x.toDecimalString(),
    ],
  };
  const nearest = bigFloat.toNearestDouble(x);
  for (const [index, comparand] of (Number.isFinite(nearest)
    ? [other, numbers.fromHostNumber(nearest)]
    : [other]
  ).entries()) {
    const y = evaluateReference(comparand);
    results[`order ${index}`] = [
      numbers.compareNumbers(evaluateOptimized(tree), evaluateOptimized(comparand)),
      bigFloat.compareFloats(x, y),
    ];
    results[`equal ${index}`] = [
      numbers.numbersEqual(evaluateOptimized(tree), evaluateOptimized(comparand)),
      areFloatsEqual(x, y),
    ];
    results[`key ${index}`] = [
      numbers.getNumberKey(evaluateOptimized(tree)) === numbers.getNumberKey(evaluateOptimized(comparand)),
      areFloatsEqual(x, y),
    ];
  }
  return Object.entries(results).filter(([, [actual, expected]]) => !Object.is(actual, expected));
}

const treesByCategory = {
  "tenths, which often cancel": createTreeArbitrary(tenths, 3),
  "short decimals": createTreeArbitrary(decimals, 2),
  "long chains": createTreeArbitrary(decimals, 6),
  "doubles of 17 digits": createTreeArbitrary(oneof(longDoubles, decimals), 2),
  "counts and powers": createTreeArbitrary(oneof(lowPrecisionNumbers, lowPrecisionNumbers, tenths), 2),
  "very large and very small numbers": createTreeArbitrary(oneof(extremes, decimals, lowPrecisionNumbers), 2),
};

for (const [name, tree] of Object.entries(treesByCategory)) {
  test(`fast and slow paths agree on ${name}`, async (t) => {
    const agrees = property(tree, tree, (first, second) => {
      const mismatches = findMismatches(first, second);
      if (mismatches.length > 0) throw new Error(stringify(mismatches));
    });
    await t.notThrowsAsync(assert(agrees, { seed: 512, numRuns: 500, includeErrorInReport: true }));
  });
}
