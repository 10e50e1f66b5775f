// The fast paths for arithmetic in generated code must agree with the runtime's arbitrary-precision operations.
import test from "ava";
import {
  array,
  assert,
  constant,
  constantFrom,
  integer,
  noBias,
  oneof,
  property as forAll,
  record,
  tuple,
} from "fast-check";
import { HclError } from "hcl2js";
import { evaluateCompiled } from "../support/tiers.js";
import { EvaluationFailure } from "../../dist/runtime/errors/failure.js";
import * as functions from "../../dist/runtime/functions/numeric/index.js";
import { resetEvaluationState } from "../../dist/runtime/support/evaluation-state.js";
import { toBigFloat } from "../../dist/runtime/numbers/convert.js";
import * as numbers from "../../dist/runtime/numbers/index.js";
import { isAtMost } from "../../dist/runtime/numbers/compare.js";

const OPERATIONS = {
  "+": numbers.add,
  "-": numbers.subtract,
  "*": numbers.multiply,
  "/": numbers.divide,
  "%": numbers.modulo,
  "<": (a, b) => numbers.compareNumbers(a, b) < 0,
  ">": (a, b) => numbers.compareNumbers(a, b) > 0,
  "<=": isAtMost,
  ">=": (a, b) => isAtMost(b, a),
  "==": numbers.numbersEqual,
  negate: numbers.negate,
  abs: numbers.abs,
  floor: numbers.floor,
  ceil: numbers.ceil,
  min: (...all) => functions.min(all),
  max: (...all) => functions.max(all),
  tostring: numbers.numberToString,
};

function formatTree(tree) {
  if (!Array.isArray(tree)) return tree;
  const [operator, ...operands] = tree;
  if (operator === "negate") return `(-${formatTree(operands[0])})`;
  return /^\w/.test(operator)
    ? `${operator}(${operands.map(formatTree).join(", ")})`
    : `(${operands.map(formatTree).join(` ${operator} `)})`;
}

function unwrapResult(result) {
  if (result instanceof EvaluationFailure) throw result;
  return result;
}

function evaluateGenerically(tree, row, index) {
  if (Array.isArray(tree))
    return unwrapResult(
      OPERATIONS[tree[0]](...tree.slice(1).map((operand) => evaluateGenerically(operand, row, index))),
    );
  if (tree === "i") return numbers.toInt64Precision(index);
  if (tree === "length(r.list)") return numbers.toInt64Precision(row.list.length);
  if (!tree.startsWith("r.")) return numbers.parseNumber(tree);
  const typeOptions = row[tree.slice(2)];
  return typeof typeOptions === "string" ? numbers.parseNumber(typeOptions) : numbers.fromHostNumber(typeOptions);
}

function tryEvaluate(run) {
  try {
    resetEvaluationState();
    const result = run();
    return numbers.isNumber(result) ? numbers.toHostNumber(result) : result;
  } catch (error) {
    if (error instanceof EvaluationFailure || (error instanceof HclError && error.summary !== "Limit exceeded"))
      return "fails";
    throw error;
  }
}

const integersBetween = (min, max) => noBias(integer({ min, max }));
const integers = oneof(integersBetween(-4, 12), integersBetween(0, 1000), constantFrom(0, -0));
const decimals = oneof(
  integers,
  integersBetween(-12, 12).map((n) => n / 10),
  integersBetween(-9999, 99999).map((n) => n / 100),
  integersBetween(0, 9999).map((n) => n / 10000),
);
const largeNumbers = oneof(
  integersBetween(-3, 3).map((step) => 2n ** 53n + BigInt(step)),
  integersBetween(-3, 3).map((step) => -(2 ** 52) + step),
  integersBetween(94906260, 94906270),
  integersBetween(1, 2 ** 30).map((n) => n * 1000.01),
);
const edgeCaseNumbers = oneof(
  integersBetween(1, 2 ** 30).map((n) => n / 7919),
  constantFrom(Infinity, -Infinity, 1e-200, -1e-200, 1e30, 0.00000001, "0.1", "7", "0.1000000000000000000001"),
);
const rowArrays = (value, length) =>
  array(record({ a: value, b: value, c: value, list: integersBetween(0, 7).map((n) => Array(n).fill(0)) }), length);
const rowLists = (length) =>
  oneof(
    ...[
      integers,
      decimals,
      oneof(integers, largeNumbers),
      oneof(decimals, decimals, largeNumbers, edgeCaseNumbers),
    ].map((value) => rowArrays(value, length)),
  );

const leaves = oneof(
  { weight: 6, arbitrary: constantFrom("r.a", "r.b", "r.c") },
  { weight: 1, arbitrary: constantFrom("i", "length(r.list)") },
  { weight: 3, arbitrary: constantFrom("0", "1", "2", "3", "100", "0.1", "0.3", "0.5", "1.19", "4503599627370497") },
);
function arithmeticTrees(depth) {
  if (depth === 0) return leaves;
  const operand = arithmeticTrees(depth - 1);
  return oneof(
    { weight: 2, arbitrary: leaves },
    { weight: 8, arbitrary: tuple(constantFrom(..."+-*/"), operand, operand) },
    { weight: 1, arbitrary: tuple(constant("%"), operand, operand) },
    { weight: 2, arbitrary: tuple(constantFrom("min", "max"), operand, operand) },
    { weight: 2, arbitrary: tuple(constantFrom("negate", "abs", "floor", "ceil"), operand) },
  );
}
const anyArithmeticTree = noBias(oneof(arithmeticTrees(1), arithmeticTrees(2), arithmeticTrees(3), arithmeticTrees(4)));
const rootExpressions = oneof(
  anyArithmeticTree.filter(Array.isArray),
  tuple(constantFrom("floor", "ceil", "tostring"), anyArithmeticTree.filter(Array.isArray)),
  tuple(
    constantFrom("<", "<=", ">", ">=", "=="),
    anyArithmeticTree.filter(Array.isArray),
    arithmeticTrees(1).filter(Array.isArray),
  ),
  tuple(constantFrom("<", "<=", ">", ">="), anyArithmeticTree, leaves),
);

const TYPES = [{}, { types: { rows: "list(object({a=number,b=number,c=number,list=list(number)}))" } }];
const options = constantFrom(...TYPES);
const getRunOptions = (numRuns) => ({
  seed: Number(process.env.SEED ?? 7),
  numRuns: numRuns * Number(process.env.RUNS ?? 1),
});

test("an arithmetic expression equals its arbitrary-precision evaluation", async (t) => {
  const property = forAll(
    rootExpressions,
    rowLists({ minLength: 30, maxLength: 30 }),
    options,
    (tree, rows, typeOptions) => {
      const source = `[for i, r in rows : try(${formatTree(tree)}, "fails")]`;
      const expected = rows.map((row, index) => tryEvaluate(() => evaluateGenerically(tree, row, index)));
      t.deepEqual(evaluateCompiled(source, { rows }, typeOptions), expected, source);
    },
  );
  await assert(property, getRunOptions(300));
});

test("sum equals left-to-right addition", async (t) => {
  const consumers = constantFrom(
    ["#", (total) => total],
    ["tostring(#)", numbers.numberToString],
    ["floor(# * 100)", (total) => numbers.floor(unwrapResult(numbers.multiply(total, 100)))],
    ["# / 7", (total) => unwrapResult(numbers.divide(total, 7))],
  );
  const lists = rowLists({ minLength: 1, maxLength: 24, size: "max" });
  const property = forAll(
    arithmeticTrees(2),
    lists,
    consumers,
    options,
    (tree, rows, [template, finish], typeOptions) => {
      const sumTerms = (terms) => finish(terms.reduce((total, term) => unwrapResult(numbers.add(total, term))));
      const source = template.replace("#", `sum([for i, r in rows : ${formatTree(tree)}])`);
      t.is(
        tryEvaluate(() => evaluateCompiled(source, { rows }, typeOptions)),
        tryEvaluate(() => sumTerms(rows.map((row, index) => evaluateGenerically(tree, row, index)))),
        source,
      );
      t.is(
        tryEvaluate(() => evaluateCompiled(template.replace("#", "sum(list)"), { list: rows.map(({ a }) => a) })),
        tryEvaluate(() => sumTerms(rows.map((row) => evaluateGenerically("r.a", row)))),
      );
    },
  );
  await assert(property, getRunOptions(200));
});

test("fixed-point formatting of a deferred product matches its binary representation", async (t) => {
  const property = forAll(decimals, oneof(decimals, largeNumbers), integersBetween(0, 9), (a, b, precision) => {
    resetEvaluationState();
    const product = () => numbers.multiply(a, numbers.fromHostNumber(b));
    t.is(numbers.formatNumber(product(), "f", precision), numbers.formatNumber(toBigFloat(product()), "f", precision));
  });
  await assert(property, getRunOptions(2000));
});

test("sum reports the index of an invalid element that follows integers", (t) => {
  const source = "sum([for n in list : n])";
  t.regex(
    t.throws(() => evaluateCompiled(source, { list: [1, 2, 3, null] })).detail,
    /element 3 must be a number; received null/,
  );
  t.regex(t.throws(() => evaluateCompiled(source, { list: [] })).detail, /must have at least one element/);
  t.is(evaluateCompiled(source, { list: [1, 2, "3", 4] }), 10);
});

test("an arithmetic branch is converted to unify with an untyped branch", (t) => {
  const source = "[for r in rows : r.on ? r.price * 0.5 : r.other]";
  const rows = [
    { on: true, price: 0.5, other: 1 },
    { on: true, price: 0.5, other: "none" },
    { on: true, price: 3 },
    { on: false, other: 0.1 },
  ];
  t.deepEqual(evaluateCompiled(source, { rows }), [0.25, "0.25", 1.5, 0.1]);
});

test("the 64-bit precision of a length is tracked where it is observable", (t) => {
  const scope = { list: [1, 2, 3, 4, 5, 6, 7], three: [1, 2, 3] };
  t.is(evaluateCompiled("ceil(length(list) / length(three))", scope), 3);
  t.is(evaluateCompiled("tostring(length(list) / length(three))", scope), "2.3333333333333333333");
  t.is(evaluateCompiled("floor(length(list) / length(slice(three, 0, 0)))", scope), Infinity);
});

test("an index modulo zero is the index", (t) => {
  const source = "[for i, x in list : [(i + 1) % length(list), i % length(none), i % by]]";
  const types = { list: "list(string)", none: "list(string)", by: "number" };
  t.deepEqual(evaluateCompiled(source, { list: ["a", "b"], none: [], by: 0 }, { types }), [
    [1, 0, 0],
    [0, 1, 1],
  ]);
});

test("cancellation of decimals leaves the same residue as in Terraform", (t) => {
  const scope = { a: 0.3, b: 0.1, c: 0.2 };
  t.is(evaluateCompiled("a - b - c", scope), evaluateCompiled("0.3 - 0.1 - 0.2"));
  t.not(evaluateCompiled("a - b - c", scope), 0);
});

test("a chain of 2,000 operators is split into terms", (t) => {
  t.is(evaluateCompiled(`a${" + a * 2 - a".repeat(667)}`, { a: 3 }), 2004);
  t.is(evaluateCompiled(`a${" + a".repeat(2000)}`, { a: 0.25 }), 500.25);
});
