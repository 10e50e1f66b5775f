import test from "ava";
import { compileExpression, compileModule, describeModule, evaluate, evaluateModule, HclError } from "hcl2js";
import { parse, references } from "hcl2js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { importSource } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const scope = { var: { users: { ps: { role: "admin" } }, names: ["a", "b"], text: "abc" } };
const types = { var: "object({ users = map(object({ role = string })), names = list(string), text = string })" };
const assertHclError = (t, run) => t.throws(run, { instanceOf: HclError });

test("a message has the summary, the marked line and the detail", (t) => {
  const error = assertHclError(t, () => evaluate("[\n  var.users.ps.rol,\n]", scope, { filename: "roles.hcl" }));
  t.deepEqual(error.range, { filename: "roles.hcl", start: { line: 2, column: 15 }, end: { line: 2, column: 19 } });
  t.deepEqual(error.message.split("\n"), [
    "Unsupported attribute",
    "",
    "  roles.hcl:2:15",
    "  2 |   var.users.ps.rol,",
    "    |               ^^^^",
    "",
    'Cannot read attribute "rol" of an object. Did you mean "role"?',
  ]);
});

const MARKERS = {
  tabs: ["\t[1,\tnope]", 6, "     ^^^^"],
  "wide characters before": ['["日本", nope]', 8, "         ^^^^"],
  "wide characters inside": ['var["日本"]', 4, "   ^^^^^^^^"],
  "combining characters": ['["e\u0301\u0323", nope]', 7, "      ^^^^"],
  "joined emoji": ['["👨‍👩‍👧", nope]', 7, "       ^^^^"],
  "a range of several lines": ['var["😀${\nvar.text}"]', 4, "   ^^^^^^"],
};

for (const [title, [text, column, marker]] of Object.entries(MARKERS)) {
  test(`the marker underlines the error: ${title}`, async (t) => {
    const generated = await app.compile(text);
    const { message, range } = assertHclError(t, () => generated(scope));
    t.is(range.start.column, column);
    t.is(message.split("\n")[4], `    | ${marker}`);
  });
}

test("the marker of a syntax error accounts for wide characters, and may be past the line's end", (t) => {
  t.is(assertHclError(t, () => parse('["日本" 1]')).message.split("\n")[4], "    |         ^");
  t.is(assertHclError(t, () => parse("1 +")).message.split("\n")[4], "    |    ^");
});

const DETAILS = [
  ["var.usres", /"usres" of an object\. Did you mean "users"\?/],
  ["var.users.ps.rle", /Did you mean "role"\?/],
  ["[for user in var.users : user.rle]", /Did you mean "role"\?/],
  ['var.users["pz"]', /"pz" of (an object|a map)\. Did you mean "ps"\?/],
  ["vra.users", /Did you mean "var"\?/],
  ["[for name in var.names : nmae]", /Did you mean "name"\?/],
  ["lenght(var.names)", /Did you mean "length"\?/],
  ["convert(1, lst(string))", /Did you mean "list"\?/],
  ["var.names[5]", /element 5 of a (tuple|list)\. Its length is 2/],
  ["var.names.id", /use \[\*\]\.id/],
  ["toset(var.names)[0]", /set have no index/],
  ["var.text + 1", /must be a number; received the string "abc"/],
  ['{ for name in var.names : "k" => name }', /the key "k"\. To group them/],
  ["upper(var.names)", /Invalid "str" argument to upper/],
  ["upper(1, 2)", /at most 1 argument; received 2/],
  ["1 === 1", /write "=="/],
  ["null ?? 1", /coalesce/],
];

for (const [text, detail] of DETAILS) {
  test(`the detail names the cause: ${text}`, (t) => {
    for (const options of [{}, { types }])
      t.regex(assertHclError(t, () => evaluate(text, scope, options)).detail, detail);
  });
}

const files = { "main.tf": 'output "o" { value = 1 }' };
const WITH_OPTIONS = {
  evaluate: (options) => evaluate("1", {}, options),
  compileExpression: (options) => compileExpression("1", options),
  parse: (options) => parse("1", options),
  references: (options) => references("1", options),
  compileModule: (options) => compileModule(files, options),
  evaluateModule: (options) => evaluateModule(files, {}, {}, options),
  describeModule: (options) => describeModule(files, options),
};

for (const [name, call] of Object.entries(WITH_OPTIONS)) {
  test(`${name} rejects invalid options`, (t) => {
    const getOptionsDetail = (options) => assertHclError(t, () => call(options)).detail;
    t.regex(getOptionsDetail(null), /options argument must be an object; received null/);
    t.regex(getOptionsDetail({ limits: 5 }), /"limits" must be a plain object/);
    t.regex(getOptionsDetail({ limits: { wrk: 5 } }), /no limit named "wrk"\. Did you mean "work"\?/);
    for (const work of ["5", NaN, -1, null])
      t.regex(getOptionsDetail({ limits: { work } }), /"work" must be a non-negative number/);
    t.notThrows(() => call({ limits: { work: Infinity, dataDepth: undefined } }));
  });
}

test("a limit that is undefined keeps its default", (t) => {
  const run = () =>
    evaluate("x", { x: JSON.parse("[".repeat(600) + "]".repeat(600)) }, { limits: { dataDepth: undefined } });
  t.regex(assertHclError(t, run).detail, /"dataDepth" limit of 500/);
});

test("the detail names any other invalid argument", async (t) => {
  const getDetail = (run) => assertHclError(t, run).detail;
  for (const call of [evaluate, compileExpression, parse, references]) {
    t.regex(
      getDetail(() => call(Buffer.from("1"))),
      /must be a string/,
    );
  }
  for (const invalidScope of [null, 5, "text", []])
    t.regex(
      getDetail(() => evaluate("1", invalidScope)),
      /scope must be an object/,
    );
  t.regex(
    getDetail(() => evaluate("1", {}, { filename: 5 })),
    /"filename" must be a string/,
  );
  t.regex(
    getDetail(() => evaluate("1", {}, { types: "number" })),
    /"types" must be a plain object/,
  );
  t.regex(
    getDetail(() => evaluate("1", {}, { types: { a: Number } })),
    /type of a must be a string/,
  );
  t.regex(
    getDetail(() => evaluate("1", {}, { types: { a: "strng" } })),
    /Did you mean "string"/,
  );
  t.regex(
    getDetail(() => compileModule("main.tf")),
    /files argument must be a plain object/,
  );
  const generated = await app.compile("name");
  t.regex(
    getDetail(() => generated(null)),
    /scope has no "name"/,
  );
});

test("an export named then is rejected, since import() would await it", async (t) => {
  const error = await t.throwsAsync(importSource(app, { "rule.hcl": "when = 1\nthen = 2" }), { instanceOf: HclError });
  t.like(error, { summary: "Reserved name", range: { start: { line: 2, column: 1 }, end: { line: 2, column: 5 } } });
});
