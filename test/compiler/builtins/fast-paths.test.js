// Intrinsics, fusions and comparisons that validate only a subset of the input agree with the generic path.
import test from "ava";
import { array, assert, constantFrom, dictionary, oneof, property, record } from "fast-check";
import { HclError } from "hcl2js";
import { evaluateCompiled } from "../../support/tiers.js";

const stringSample = constantFrom("a", "b", "1", "true", "K", "\u212a", "é", "e\u0301", "ß", "ÿµ", "Σ", "a\r\n", "😀");
const withOutliers = (typical, ...outliers) => oneof({ arbitrary: typical, weight: 8 }, constantFrom(...outliers));
const stringValue = withOutliers(stringSample, 1, true, null);
const number = withOutliers(constantFrom(0, 1, 2, 3, 0.5), "1", -1, 2 ** 60, 2n, null);
const listOf = (item) => {
  const items = array(item, { maxLength: 5 });
  return withOutliers(
    withOutliers(items, null).map((list) => (list?.length === 4 ? new Set(list) : list)),
    [],
  );
};
const row = withOutliers(record({ name: stringValue, size: number }, { noNullPrototype: true }), null);

const scopes = record({
  s: stringValue,
  m: number,
  n: number,
  texts: listOf(stringValue),
  set: listOf(stringValue),
  numbers: listOf(number),
  rows: listOf(row),
  row,
  lists: listOf(listOf(stringValue)),
  map: withOutliers(dictionary(stringSample, constantFrom("x", 1, null, undefined)), null, new Map([["a", "x"]])),
});

const TYPES = {
  s: "string",
  m: "number",
  n: "number",
  texts: "list(string)",
  set: "set(string)",
  numbers: "list(number)",
  rows: "list(object({ name = string, size = number }))",
  row: "object({ name = string, size = number })",
  lists: "list(list(string))",
  map: "map(string)",
};
const VARIABLE = new RegExp(`\\b(${Object.keys(TYPES).join("|")})\\b`, "g");

/** Holds only the summary: the generic path's detail redacts values, and its range is in another source. */
class ErrorResult {
  constructor(summary) {
    this.summary = summary;
  }
}

function evaluateForms(expression, scope, types) {
  return [expression, `[for item in [${expression}] : [item, type(item)]]`].map((form) => {
    try {
      return evaluateCompiled(form, scope, { types });
    } catch (error) {
      if (error instanceof HclError) return new ErrorResult(error.summary);
      throw error;
    }
  });
}

for (const expression of [
  "[upper(s), lower(s)]",
  "length(s)",
  "length(map)",
  "length([for x in rows : x if x != null])",
  "contains(texts, s)",
  "contains(set, s)",
  "contains(numbers, n)",
  "contains(texts, n)",
  "contains(numbers, s)",
  '[contains(texts, "K"), contains(texts, "a"), contains(numbers, 0.5)]',
  "index(texts, s)",
  "index(numbers, n)",
  "element(texts, n)",
  "element(rows, n)",
  "slice(numbers, m, n)",
  "slice(rows, m, n)",
  "[for x in texts : x == s]",
  "[for x in rows : s != x.name]",
  "[for x in texts : [for y in texts : y == x]]",
  "[for x in numbers : x == n]",
  "[texts == [], {} == texts, set != [], map == {}, row != {}, s == []]",
  "[for x in lists : x if x != []]",
  "[[for x in texts : x] == [], keys(map) == [], slice(numbers, 0, m) != []]",
  "sum(rows[*].size)",
  "max(numbers...)",
  "min(0.1 + n, numbers...)",
  "merge(row, { size = s, half = 1 / 3 })",
  "merge(map, row)",
  "reverse(lists)",
  "flatten(lists)",
  "flatten([for x in lists : toset(x)])[*]",
  "flatten(rows[*].size)",
  "coalesce(m, n)",
  "coalesce(m > 1, n > 1)",
  "{ for key, x in { b = s, a = n / 3, c = texts } : key => x if x != null }",
  "[for key, x in row : [key, x, type(x)]]",
  '[for key, x in { "10" = n, "9" = set, __proto__ = row } : [key, x]]',
  "coalesce(n, 443)",
  "coalesce(row.size, m, 1 / 3)",
  "coalesce(s, true)",
  "coalescelist(texts, [s])",
  "coalescelist(numbers, [80, 1 / 3])",
  "coalescelist([], texts, rows[*].name)",
  "coalescelist(lists[0], texts)",
  "coalescelist([for x in rows : x if x != null], [row])",
  "coalescelist(set, texts, [1])[*]",
  "[for x in coalescelist(texts, numbers, [true]) : type(x)]",
  "one(texts)",
  "one(set)",
  "one(lists)",
  "one(rows[*].size)",
  "one(row[*].name)",
  "one([for x in numbers : x / 3 if x == n])",
  "setproduct(texts, numbers)",
  "setproduct(rows, [s, s], lists)",
  "setproduct([for x in rows : { name = x.name }], texts)",
  "[for pair in setproduct([for x in numbers : x / 3], [s]) : [pair, type(pair)]]",
  "setproduct([s, n], set)",
  "row[*].name",
  "[s[*], map[*], row[*]]",
  'm > 0 ? texts : ["a", "b"]',
  'm > 0 ? set : ["b", "a"]',
  'm > 0 ? { a = "b" } : map',
  "m > 0 ? texts : set",
  "m > 0 ? [for x in rows : x.name] : texts",
  "m > 0 ? { a = s } : { for key, x in map : key => x }",
  "{ for key, x in texts : key => x }",
  "[for key, x in (m > 0 ? set : []) : key]",
  "keys(map)",
  "length(keys(map))",
  "tolist([for x in rows : { size = x.size }])",
  "tomap({ for x in set : x => n })",
  "m > 0 ? [s] : []",
  "m > 0 ? {} : { only = row }",
  "m > 0 ? [s, n] : []",
  "merge({ a = s }, m > 0 ? { a = n } : {})",
  "m > 0 ? rows : []",
  "m > 0 ? lists : []",
  "m > 0 ? {} : map",
  "m > 0 ? [for x in rows : { size = x.size / 3, label = x.name }] : []",
  "[for x in (m > 0 ? [row] : []) : type(x)]",
]) {
  test(expression, async (t) => {
    // A possibly sensitive value takes the generic path.
    const genericExpression = expression.replace(VARIABLE, "nonsensitive(sensitive($&))");
    let successCount = 0;
    const equivalence = property(scopes, constantFrom(TYPES, undefined), (scope, types) => {
      const expected = evaluateForms(genericExpression, scope, types);
      if (!(expected[0] instanceof ErrorResult)) successCount++;
      t.deepEqual(evaluateForms(expression, scope, types), expected);
    });
    await assert(equivalence, { seed: 7, numRuns: 400 });
    t.true(successCount > 10);
  });
}

test("only the elements that a call reads are validated, and an input error has its path", (t) => {
  const scope = { texts: ["a", "b", new Date(0), "d"] };
  for (const types of [{ texts: TYPES.texts }, undefined]) {
    t.deepEqual(evaluateCompiled("[element(texts, 7), slice(texts, 0, 2)]", scope, { types }), ["d", ["a", "b"]]);
    for (const expression of ["element(texts, 6)", "slice(texts, 1, 3)", 'try(contains(texts, "a"), false)']) {
      t.throws(() => evaluateCompiled(expression, scope, { types }), {
        instanceOf: HclError,
        message: /At texts\[2\],/,
      });
    }
  }
});
