import test from "ava";
import { parse } from "../../../dist/compiler/syntax/index.js";
import { describeReference, findReferences } from "../../../dist/compiler/syntax/references.js";

const parseExpression = (text) => parse(text, { as: "expression" });
const describeReferences = (text) => findReferences(parseExpression(text)).map(describeReference);
const getReferencePaths = (text) => describeReferences(text).map(({ name, path }) => [name, ...path].join(" "));

test("a reference ends at its first computed step", (t) => {
  t.deepEqual(getReferencePaths('a.b["c"][0][i.j].k + f(x[*].y[z], { key = v, (w) = 1 })'), [
    "a b c 0",
    "i j",
    "x",
    "z",
    "v",
    "w",
  ]);
  t.like(describeReferences("1 + a.b[c]")[0].range, { start: { column: 5 }, end: { column: 8 } });
});

test("the symbols of a loop shadow names only inside it", (t) => {
  t.deepEqual(getReferencePaths("[[for k, v in v.a : [[for v in v : v], k, v, w] if v], k]"), ["v a", "w", "k"]);
  t.deepEqual(getReferencePaths('"%{ for x in xs }${x}${y}%{ endfor }${x}"'), ["xs", "y", "x"]);
});

test("a type constraint contains no references", (t) => {
  t.deepEqual(getReferencePaths("convert(a, object({ b = list(string) }))"), ["a"]);
});

test("a long operator chain does not overflow the call stack", (t) => {
  t.is(findReferences(parseExpression(`a${" + a".repeat(100_000)}`)).length, 100_001);
});
