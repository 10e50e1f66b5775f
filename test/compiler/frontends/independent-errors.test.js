import test from "ava";
import { compileExpression, HclError } from "hcl2js";
import { compileSource } from "../../../dist/compiler/api/source.js";
import { createMemoryFileSystem } from "../../../dist/compiler/files/file-system.js";

const compileFile = (name, text) => compileSource(createMemoryFileSystem({ [name]: text }), name);

/** Returns `line:column code` for each diagnostic that `compile` throws. */
function getDiagnostics(t, compile) {
  const error = t.throws(compile, { instanceOf: HclError });
  t.is(error.diagnostics[0], error);
  return error.diagnostics.map(({ range: { start }, code }) => `${start.line}:${start.column} ${code}`);
}

const UNKNOWN_FUNCTION = "call-to-unknown-function";
const UNDECLARED = "reference-to-undeclared-input-variable";
const functions = { host: { returns: "string", import: { from: "./host.js" } } };

for (const [text, expected, options] of [
  ["[uper(a), lowr(a), lenght(a)]", [2, 11, 20].map((column) => `1:${column} ${UNKNOWN_FUNCTION}`)],
  ["[[][0], uper(1), !2]", ["1:4 invalid-index", `1:9 ${UNKNOWN_FUNCTION}`, "1:19 invalid-operand"]],
  [
    "[x.b, x.a, x.c]",
    ["1:3 unsupported-attribute", "1:13 unsupported-attribute"],
    { types: { x: "object({ a = string })" } },
  ],
  ["upper(lowr(a)).b + 1", [`1:7 ${UNKNOWN_FUNCTION}`]],
  ["[uper(a), host(), try([][0], 1), false ? [][0] : 1]", [`1:2 ${UNKNOWN_FUNCTION}`], { functions }],
]) {
  test(`the expression ${text} reports each independent error once`, (t) => {
    t.deepEqual(
      getDiagnostics(t, () => compileExpression(text, options)),
      expected,
    );
  });
}

for (const [name, text, expected] of [
  ["a.hcl", "a = uper(x)\nb = lowr(x)\nc = lenght(x)", [1, 2, 3].map((line) => `${line}:5 ${UNKNOWN_FUNCTION}`)],
  [
    "a.hcl",
    'variable "size" {}\na = [var.sise, uper(1), var["siz"]]',
    [`2:6 ${UNDECLARED}`, `2:16 ${UNKNOWN_FUNCTION}`, `2:25 ${UNDECLARED}`],
  ],
  ["a.hcl", "dynamic {}\nthen = 1\na = uper(1)", ["1:1 missing-label", "2:1 reserved-name", `3:5 ${UNKNOWN_FUNCTION}`]],
  [
    "a.hcl",
    'variable "a" { default = [][0] }\nvariable "b" { default = !2 }\nc = [var.a, var.b]',
    ["1:28 invalid-index", "2:27 invalid-operand"],
  ],
  ["a.tftpl", "${uper(a)}\n${lowr(a)}\n${lenght(a)}", [1, 2, 3].map((line) => `${line}:3 ${UNKNOWN_FUNCTION}`)],
  ["a.tfvars", "a = [[][0], !2]\nb = !2", ["1:8 invalid-index", "1:14 invalid-operand", "2:6 invalid-operand"]],
  [
    "a.tfvars",
    "block {}\na = [x, y]\nb = !2",
    ["1:1 unexpected-block", "2:6 variables-not-allowed", "2:9 variables-not-allowed", "3:6 invalid-operand"],
  ],
]) {
  test(`${name} reports each independent error of ${JSON.stringify(text)}`, (t) => {
    t.deepEqual(
      getDiagnostics(t, () => compileFile(name, text)),
      expected,
    );
  });
}
