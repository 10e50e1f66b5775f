// The parser against the cases recorded from Terraform, as they are and mutated.
import test from "ava";
import { array, assert, constantFrom, nat, property as forAll, tuple } from "fast-check";
import { HclError } from "../../dist/runtime/support/error.js";
import { parse } from "../../dist/compiler/syntax/index.js";
import { loadCases } from "../support/recorded-cases.js";

const cases = loadCases("language/*", "functions/*");

const SYNTAX_SUMMARY = new RegExp(
  [
    "^Invalid (expression|character|multi-line|attribute name|number literal|legacy|escape|'for' (expression|directive))",
    "^Invalid template (control|directive)",
    "^Missing (?!map)",
    "^(Unexpected|Unbalanced|Unclosed|Unterminated|Extra characters|Nested splat|Unsupported operator)",
  ].join("|"),
);

function findParseError(text, as) {
  try {
    parse(text, { as });
  } catch (error) {
    if (error instanceof HclError) return error;
    throw error;
  }
}

// expressions.test.js compares the summaries and ranges.
test("the parser rejects exactly the recorded syntax errors", (t) => {
  const mismatches = cases.filter(
    ({ expr, expect }) =>
      SYNTAX_SUMMARY.test(expect.error ?? "") !== (findParseError(expr, "expression") !== undefined),
  );
  t.deepEqual(mismatches, []);
});

test("a source that parses to a literal has the recorded value", (t) => {
  const literals = cases
    .filter(({ expect }) => !expect.error)
    .map(({ id, expr, expect }) => ({ id, tree: parse(expr, { as: "expression" }), value: JSON.parse(expect.json) }))
    .filter(({ tree }) => tree.kind === "literal");
  t.not(literals.length, 0);
  for (const { id, tree, value } of literals) t.is(tree.value, value, id);
});

const FRAGMENTS = [
  ..."\n\r\t \"\\$%~{}[]().,*:?=!<-#0e\0'😀\u0301\ud800",
  ...["", "${", "%{", "~}", "...", "::", "=>", "/*", "*/", "<<-A\n", "\nA\n", "for ", " in ", "if ", "%{endif}", "\\u"],
];

const WRAPPERS = [
  ["expression", (text) => text],
  ["template", (text) => `a\n%{ for b in c ~}\n\${${text}}\n%{ endfor }`],
  ["body", (text) => `a "b" c {\n  d = ${text}\n  e { f = 1 }\n}\n`],
];

test("a mutated source parses, or throws an HclError with a range", async (t) => {
  const edit = tuple(nat(), nat(3), constantFrom(...FRAGMENTS));
  const edits = array(edit, { minLength: 1, maxLength: 4 });
  const property = forAll(nat(cases.length - 1), constantFrom(...WRAPPERS), edits, (index, wrapper, edits) => {
    const [as, wrap] = wrapper;
    let text = wrap(cases[index].expr);
    for (const [position, removed, inserted] of edits) {
      const offset = position % (text.length + 1);
      text = text.slice(0, offset) + inserted + text.slice(offset + removed);
    }
    const error = findParseError(text, as);
    return !error || (error.range.end.line <= text.split("\n").length && error.summary !== "Limit exceeded");
  });
  await t.notThrowsAsync(assert(property, { seed: 1, numRuns: 10_000 }));
});
