import test from "ava";
import { HclError } from "../../../dist/runtime/support/error.js";
import { parse } from "../../../dist/compiler/syntax/index.js";

const NESTED_SOURCES = {
  tuples: (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`,
  objects: (depth) => `${"{a=".repeat(depth)}1${"}".repeat(depth)}`,
  parentheses: (depth) => `${"(".repeat(depth)}1${")".repeat(depth)}`,
  calls: (depth) => `${"f(".repeat(depth)}${")".repeat(depth)}`,
  indexes: (depth) => `${"a[".repeat(depth)}1${"]".repeat(depth)}`,
  splats: (depth) => `a${"[*]".repeat(depth)}`,
  negations: (depth) => `${"!".repeat(depth)}a`,
  conditionals: (depth) => `${"a ? b : ".repeat(depth)}c`,
  strings: (depth) => `${'"${'.repeat(depth)}1${'}"'.repeat(depth)}`,
  heredocs: (depth) => `${"<<A\n${".repeat(depth)}1${"}\nA\n".repeat(depth)}`,
  // The innermost `%{ endif }` is itself a level.
  directives: (depth) => `"${"%{if a}".repeat(depth - 1)}${"%{endif}".repeat(depth - 1)}"`,
  blocks: (depth) => `${"a {\n".repeat(depth)}${"}\n".repeat(depth)}`,
};

for (const [name, createSource] of Object.entries(NESTED_SOURCES)) {
  test(`${name} nest up to the limit`, (t) => {
    t.notThrows(() => parse(createSource(200)));
    const errors = [201, 100_000].map((depth) =>
      t.throws(() => parse(createSource(depth)), { instanceOf: HclError, message: /"sourceDepth"/ }),
    );
    t.deepEqual(errors[1].range, errors[0].range);
  });
}

test("a stack overflow under a raised limit throws an HclError", (t) => {
  t.throws(() => parse(NESTED_SOURCES.tuples(100_000), { limits: { sourceDepth: Infinity } }), {
    instanceOf: HclError,
  });
});

test("size and the number of nodes are limited", (t) => {
  t.notThrows(() => parse("1 + 2", { limits: { sourceSize: 5, sourceNodes: 3 } }));
  t.throws(() => parse("1 + 2", { limits: { sourceSize: 4 } }), { message: /"sourceSize"/ });
  t.throws(() => parse("1 + 2", { limits: { sourceNodes: 2 } }), { message: /"sourceNodes"/ });
  t.throws(() => parse("\n".repeat(9), { as: "template", limits: { sourceNodes: 8 } }), { message: /"sourceNodes"/ });
});

test("long chains do not overflow the stack", (t) => {
  for (const [link, field] of [
    [" - b * c", "left"],
    [".b", "target"],
    ["[0]", "target"],
  ]) {
    let length = 0;
    for (let node = parse(`a${link.repeat(100_000)}`); node[field]; node = node[field]) length++;
    t.is(length, 100_000);
  }
});

test("literals may be long, and siblings do not count as nesting", (t) => {
  t.is(parse(`[${"[1],".repeat(200_000)}]`).items.length, 200_000);
  t.is(parse(`f(${"a[*],".repeat(1000)})`).arguments.length, 1000);
  t.is(parse("%{if a}b%{endif}".repeat(1000), { as: "template" }).parts.length, 1000);
});
