// Compares fused chains of producers and consumers with the evaluator, and with the same chains when every collection
// is allocated.
import test from "ava";
import { assert, constantFrom, letrec, noBias, noShrink, oneof, property as forAll, tuple } from "fast-check";
import { HclError } from "hcl2js";
import { evaluateCompiled, evaluateInterpreted } from "../support/tiers.js";

const ITEM =
  "object({name=string,size=number,tags=map(string),ports=list(number),probe=object({port=number}),rules=list(object({id=string}))})";
const TYPES = {
  var: `object({names=list(string),sizes=list(number),items=list(${ITEM}),byName=map(${ITEM}),groups=map(list(string)),count=number})`,
};

const item = (name, size, tags, ports, probe) => ({
  name,
  size,
  tags,
  ports,
  probe,
  rules: ports && ports.map((port) => ({ id: `${port}` })),
});
const ITEMS = [item("b", 2, { x: "1", y: "2" }, [80, 443], { port: 1 }), item("", 0.1, { x: "3" }, [], null)];
const NULL_ITEM = item(null, null, null, null, null);
const INPUTS = [
  {
    names: ["b", "", "a"],
    sizes: [3, 1],
    items: ITEMS,
    byName: { z: ITEMS[0], a: ITEMS[1] },
    groups: { y: ["a", ""], x: ["c"] },
    count: 3,
  },
  { names: [], sizes: [], items: [], byName: {}, groups: {}, count: 0 },
  {
    names: ["1", null, "1"],
    sizes: [0.1, 0.2],
    items: [NULL_ITEM],
    byName: { a: NULL_ITEM },
    groups: { x: null, w: [null] },
    count: -2.5,
  },
  { names: null, sizes: null, items: null, byName: null, groups: null, count: null },
];

// `«` and `»` enclose each intermediate collection.
const apply = (operands, ...templates) =>
  tuple(constantFrom(...templates), ...operands).map(([template, ...texts]) =>
    template.replace(/#(\d)/g, (_, index) => `«${texts[index]}»`),
  );

const { chain: chains } = letrec((tie) => ({
  items: oneof(
    { maxDepth: 2 },
    constantFrom("var.items", "values(var.byName)", "[for item in var.byName : item]"),
    apply(
      [tie("items")],
      "[for item in #0 : item if item.size != 2]",
      "concat(#0, var.items)",
      "flatten([#0])",
      "#0[*]",
    ),
  ),
  leaves: oneof(
    { maxDepth: 2 },
    constantFrom(
      "var.names",
      "var.sizes",
      "keys(var.byName)",
      "range(var.count)",
      "range(1, var.count)",
      "var.count[*]",
      "flatten(«values(var.groups)»)",
    ),
    apply(
      [tie("items")],
      "#0[*].name",
      "#0[*].size",
      "#0[*].missing",
      "flatten(«#0[*].ports»)",
      "flatten(«#0[*].probe[*].port»)",
      "flatten(«[for item in #0 : «[for probe in «item.probe[*]» : probe.port + 1]»]»)",
      "flatten(«[for item in #0 : [item.name, «keys(item.tags)»]]»)",
    ),
    apply(
      [tie("leaves"), tie("leaves")],
      "concat(#0, #1)",
      'concat(#0, «["", var.count]»)',
      "compact(#0)",
      "[for index, leaf in #0 : index if leaf != 1]",
      '[for leaf in #0 : "${leaf}"]',
      "flatten(«[for leaf in #0 : [leaf, #1]]»)",
    ),
  ),
  chain: oneof(
    apply(
      [tie("leaves")],
      "#0",
      "sum(#0)",
      "length(#0)",
      "max(#0...)",
      "min(2, #0...)",
      'contains(#0, "a")',
      "contains(#0, var.names[1])",
      "merge(«[for size in var.sizes : «merge(«[for leaf in #0 : «{(leaf) = size, a = leaf}»]»...)»]»...)",
      "alltrue(#0)",
      "[for size in var.sizes : sum(«[for leaf in #0 : leaf * size]»)]",
      'join(",", #0)',
      "toset(#0)",
      "tolist(#0)",
      "distinct(#0)",
      "contains(#0, 1)",
      "[for leaf in «toset(#0)» : leaf]",
      "[for pair in «setproduct(#0, var.names)» : pair]",
      "anytrue(«[for leaf in #0 : leaf == 1]»)",
      "{for index, leaf in #0 : leaf => index}",
      "{for leaf in #0 : leaf => leaf...}",
      "merge(«[for size in var.sizes : «{for leaf in #0 : leaf => size}»]»...)",
      "merge({a = 1}, «[for leaf in #0 : {(leaf) = 2}]»...)",
    ),
    apply(
      [tie("items")],
      "#0",
      "anytrue(«[for item in #0 : item.name == null ? null : item.size > 1]»)",
      "merge(«#0[*].tags»...)",
      "[for rule in «flatten(«#0[*].rules»)» : [for name in var.names : try(rule.id, name)]]",
      "[for rule in «flatten(«#0[*].rules»)» : rule]",
      "merge(«#0[*].probe»...)",
      "merge(«#0[*].ports»...)",
    ),
    constantFrom(
      "zipmap(«keys(var.byName)», «values(var.byName)[*].size»)",
      "zipmap(«keys(var.groups)», «[for name, group in var.groups : [name, group]]»)",
      "{for name in «keys(var.groups)» : name => 1}",
    ),
  ),
}));

const toFused = (chain) => chain.replaceAll("«", "(").replaceAll("»", ")");
const toUnfused = (chain) => chain.replaceAll("«", "[").replaceAll("»", "][0]");

/** Returns the result for each input. Which of several errors is reported is unspecified. */
function evaluateInputs(expression, options, evaluate = evaluateCompiled) {
  return INPUTS.map((input) => {
    try {
      return evaluate(expression, { var: input }, options);
    } catch (error) {
      if (error instanceof HclError) return "failed";
      throw error;
    }
  });
}

for (const [name, options] of Object.entries({ typed: { types: TYPES }, untyped: {} })) {
  test(`a fused chain over ${name} input has the value and type of the unfused chain`, async (t) => {
    const property = forAll(noShrink(noBias(chains)), (chain) => {
      for (const form of [chain, `try([for result in [${chain}] : [result, type(result)]], "caught")`]) {
        const actual = evaluateInputs(toFused(form), options);
        t.deepEqual(actual, evaluateInputs(toUnfused(form), options), toFused(form));
        t.deepEqual(actual, evaluateInputs(toFused(form), options, evaluateInterpreted), toFused(form));
      }
    });
    await assert(property, { seed: 1, numRuns: 120 });
  });
}
