import test from "ava";
import {
  sortByDependencies,
  loadConfiguration,
  createMemoryFileSystem,
  resolveReferences,
} from "../../../dist/compiler/config/index.js";
import { parse } from "../../../dist/compiler/syntax/index.js";

const parseExpression = (text) => parse(text, { as: "expression" });
const loadFiles = (files) => loadConfiguration(createMemoryFileSystem(files));
const formatNode = ({ kind, scope, declaration }) => `${kind} ${scope.prefix}${declaration.address}`;
const getNodeOrder = (files, targets) => sortByDependencies(loadFiles(files), { targets }).map(formatNode);

test("a long chain of locals does not overflow the call stack", (t) => {
  const locals = Array.from({ length: 10_000 }, (_, index) => `l${index} = local.l${index + 1}\n`).join("");
  const order = getNodeOrder({ "main.tf": `locals {\n${locals}l10000 = 1\n}` });
  t.deepEqual([order.length, order[0], order.at(-1)], [10_001, "local local.l10000", "local local.l0"]);
  const { detail } = t.throws(() => getNodeOrder({ "main.tf": `locals {\n${locals}l10000 = local.l0\n}` }));
  t.regex(detail, /local\.l14 -> \(9971 more\) -> local\.l9986/);
});

const files = {
  "main.tf": `
    variable "low" {}
    variable "high" {
      validation {
        condition = var.high > var.low
        error_message = "Too low."
      }
    }
    variable "unused" {}
    resource "a_b" "c" { count = var.unused }
    module "one" {
      source = "./c"
      count = 1
      in = module.two.fixed
    }
    module "two" {
      source = "./c"
      in = module.one[0].fixed
    }
    output "high" {
      value = var.high
      depends_on = [a_b.c]
    }
    output "echo" { value = module.one[0].echo }
    check "health" {
      data "a_b" "c" {}
      assert {
        condition = data.a_b.c.ok
        error_message = "Down."
      }
    }`,
  "c/main.tf":
    'variable "in" {}\nresource "a_b" "c" {}\noutput "fixed" { value = 1 }\noutput "echo" { value = var.in }',
};

test("each node comes after its dependencies", (t) => {
  const visited = new Set();
  for (const node of sortByDependencies(loadFiles(files))) {
    for (const dependency of node.dependencies) t.true(visited.has(dependency), formatNode(node));
    visited.add(node);
  }
  t.is(visited.size, 21);
});

test("targets select their dependencies and the validations of those", (t) => {
  t.deepEqual(getNodeOrder(files, ["output.high"]), [
    "variable var.low",
    "variable var.high",
    "validation var.high",
    "output output.high",
  ]);
  t.deepEqual(getNodeOrder(files, ["output.echo"]), [
    "expansion module.one",
    "expansion module.two",
    "output module.two.output.fixed",
    "variable module.one.var.in",
    "output module.one.output.echo",
    "output output.echo",
  ]);
  t.deepEqual(getNodeOrder(files, ["check.health"]), ["resource data.a_b.c", "check check.health"]);
  const resources = getNodeOrder(files, ["module.two"]).filter((name) => name.startsWith("resource"));
  t.deepEqual(resources, ["resource module.two.a_b.c"]);
});

test("an unknown target is an error with a suggestion", (t) => {
  t.regex(
    t.throws(() => getNodeOrder(files, ["output.hihg"]), { name: "HclError" }).detail,
    /Did you mean "output.high"/,
  );
  t.throws(() => getNodeOrder(files, "output.high"), { name: "HclError" });
});

test("a cycle error lists only the members of the cycle", (t) => {
  const error = t.throws(() => getNodeOrder({ "main.tf": "locals {\na = local.b\nb = local.c\nc = local.b\n}" }));
  t.like(error, { summary: "Cycle", range: { start: { line: 3 } } });
  t.regex(error.detail, /: local\.b -> local\.c -> local\.b\.$/);
});

test("a referent spans the prefix of the reference that names it", (t) => {
  const text = "[var.low.x, resource.a_b.c[0].id, module.one[0].echo.x, module.one[*].echo, path.module, each.value.x]";
  const referents = resolveReferences(parseExpression(text), { scope: loadFiles(files), iterators: ["each"] });
  t.deepEqual(
    referents.map(({ kind, node }) => `${kind} ${text.slice(node.start, node.end)}`),
    [
      "variable var.low",
      "resource resource.a_b.c",
      "output module.one[0].echo",
      "module module.one",
      "path.module path.module",
      "iterator each",
    ],
  );
});

test("the error for an unresolved reference names the cause", (t) => {
  const getResolveError = (text) =>
    t.throws(() => resolveReferences(parseExpression(text), { scope: loadFiles(files) }));
  t.regex(getResolveError("var.hig").detail, /Did you mean "var.high"/);
  t.is(getResolveError('var["low"]').summary, "Reference to undeclared input variable");
  t.is(getResolveError("constructor.name").summary, "Reference to undeclared resource");
  t.is(getResolveError("data.a_b.c").summary, "Reference to scoped resource");
});
