import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { eachMapping, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import test from "ava";
import { compileExpression, compileModule } from "hcl2js";
import { createCliRunner } from "../../support/cli.js";
import { createTemporaryApp } from "../../support/temporary-app.js";
import { writeTree } from "../../support/sources.js";

const app = createTemporaryApp();
test.after.always(app.remove);

const SCOPE = { user: { name: "a" }, items: [1], text: "x", yes: true };

/** Each fails on the line that ends in a comment. */
const FAILING_EXPRESSIONS = {
  attribute: "[\n  user.name,\n  user.nope, #\n]",
  index: "[\n  items[0],\n  items[3], #\n]",
  call: "[\n  upper(text),\n  cidrhost(text, 1), #\n]",
  argument: 'join(\n  ",",\n  user.nope, #\n)',
  operator: "(\n  items[0] + 1 +\n  text #\n  + 2\n)",
  input: '[\n  text,\n  var.size, #\n  "end",\n]',
  left_of_and: "(\n  user.nope #\n  && yes\n)",
  right_of_and: "(\n  yes &&\n  user.nope #\n)",
  right_of_or: "(\n  !yes ||\n  items[3] > 1 #\n)",
  condition: "(\n  text #\n  ? 1 : 2\n)",
  true_branch: "(\n  yes\n  ? user.nope #\n  : 2\n)",
  false_branch: '(\n  !yes\n  ? "a"\n  : items[3] #\n)',
  loop: "[\n  for item in items :\n  item.nope #\n]",
  heredoc: "<<EOT\n${text}\n${user.nope} #\nEOT",
  last_of_try: "try(\n  user.a,\n  user.nope, #\n)",
  input_in_try: "try(\n  user.a,\n  var.size, #\n)",
};

const SOURCE = `variable "size" { type = number }\n${Object.entries(FAILING_EXPRESSIONS)
  .map(([name, text]) => `${name} = ${text}\n`)
  .join("")}`;
const LINES = SOURCE.split("\n").flatMap((line, index) => (line.endsWith("#") ? [index + 1] : []));

const REPORTER = `
  export function report(run) {
    try { run(); } catch ({ stack, range }) { return { frames: stack.match(/^ +at .*/gm).join("\\n"), range }; }
  }`;

/** Builds `source` with the CLI, and returns the JSON that `script` prints, with and without source maps. */
async function collectErrors(files, source, script) {
  const cwd = writeTree(app, { ...files, "report.js": REPORTER, "app.js": script });
  const { stderr } = await createCliRunner(app).run(["build", source, "-o", "out/built.js"], { cwd });
  if (stderr) throw new Error(stderr);
  const run = (...flags) => JSON.parse(spawnSync(process.execPath, [...flags, join(cwd, "app.js")]).stdout);
  return { mapped: run("--enable-source-maps"), unmapped: run() };
}

let expressions;
test.before(async () => {
  const script = `
    import * as built from "./out/built.js";
    import { report } from "./report.js";
    const scope = { ...${JSON.stringify(SCOPE)}, var: { size: "many" } };
    console.log(JSON.stringify(${JSON.stringify(Object.keys(FAILING_EXPRESSIONS))}.map((name) => report(() => built[name](scope)))));`;
  expressions = await collectErrors({ "my rules.hcl": SOURCE }, "my rules.hcl", script);
});

Object.keys(FAILING_EXPRESSIONS).forEach((name, index) => {
  test(`the stack has a frame at the failing line: ${name}`, (t) => {
    t.regex(expressions.mapped[index].frames, new RegExp(`my rules\\.hcl:${LINES[index]}:\\d+`));
    // Terraform reports the error at the try call.
    const line = name === "last_of_try" ? LINES[index] - 2 : LINES[index];
    t.like(expressions.unmapped[index].range, { filename: "my rules.hcl", start: { line } });
    t.notRegex(expressions.unmapped[index].frames, /\.hcl/);
  });
});

test("stack frames map to a module's other files, its children and its templates", async (t) => {
  const files = {
    "net/main.tf":
      'variable "a" {}\nvariable "b" {}\nvariable "c" {}\nmodule "child" {\n  source = "./child"\n  b = var.b\n}',
    "net/outputs.tf":
      'output "a" {\n  value = [\n    var.a.name,\n  ]\n}\noutput "c" {\n  value = templatefile("${path.module}/page.tftpl", { c = var.c })\n}',
    "net/child/main.tf": 'variable "b" {}\n\nresource "x_y" "z" {\n  name = var.b.name\n}',
    "net/page.tftpl": "one\ntwo ${c.name}\n",
  };
  const script = `
    import net from "./out/built.js";
    import { report } from "./report.js";
    const validInput = { a: { name: "a" }, b: { name: "b" }, c: { name: "c" } };
    console.log(JSON.stringify(["a", "b", "c"].map((name) => report(() => net({ ...validInput, [name]: {} })))));`;
  const { mapped, unmapped } = await collectErrors(files, "net", script);
  t.regex(mapped[0].frames, /outputs\.tf:3:/);
  t.regex(mapped[1].frames, /child.main\.tf:4:/);
  t.regex(mapped[2].frames, /page\.tftpl:2:/);
  t.deepEqual(
    unmapped.map(({ range }) => `${range.filename}:${range.start.line}`),
    ["net/outputs.tf:3", "net/child/main.tf:4", "net/outputs.tf:7"],
  );
});

/** Asserts that every mapping is in bounds, and returns the rest of the generated and original line for each. */
function assertValidMappings(t, { code, map }) {
  t.is(map.version, 3);
  t.is(map.sourcesContent.length, map.sources.length);
  t.is(new Set(map.sources).size, map.sources.length);
  const generatedLines = code.split(/\r\n|[\n\r\u2028\u2029]/);
  const mappings = [];
  eachMapping(new TraceMap(map), ({ source, generatedLine, generatedColumn, originalLine, originalColumn }) => {
    const generated = generatedLines[generatedLine - 1];
    const original = map.sourcesContent[map.sources.indexOf(source)].split(/\r?\n/)[originalLine - 1];
    t.true(generatedColumn <= generated.length && originalColumn <= original.length);
    mappings.push({ generated: generated.slice(generatedColumn), original: original.slice(originalColumn) });
  });
  return mappings;
}

const ENCODING_CASES = {
  "ASCII with LF": "[\n  a.first,\n  a.second]",
  "CRLF and tabs": "[\r\n\ta.first,\r\n\ta.second]",
  "a byte order mark": "\ufeff[a.first, a.second]",
  "characters of two code units": '["😀😀 é 日本", a.first, a["😀"], a.second]',
  "line separators in a string": '["\u2028\u2029", "${a.first}\u2028", a.second]',
  "a heredoc": "[<<EOT\none ${a.first}\ntwo\nEOT\n, a.second]",
};

for (const [title, text] of Object.entries(ENCODING_CASES)) {
  test(`columns count UTF-16 code units: ${title}`, (t) => {
    const compiled = compileExpression(text, { filename: "in.hcl" });
    t.like(compiled.map, { sources: ["in.hcl"], sourcesContent: [text.replace("\ufeff", "")] });
    assertValidMappings(t, compiled);
    const codeLines = compiled.code.split("\n");
    for (const name of ["first", "second"]) {
      const lineIndex = codeLines.findIndex((line) => line.includes("throw") && line.includes(`"${name}"`));
      const position = { line: lineIndex + 1, column: codeLines[lineIndex].indexOf("throw") };
      const { line, column } = originalPositionFor(new TraceMap(compiled.map), position);
      t.true(compiled.map.sourcesContent[0].split("\n")[line - 1].startsWith(`.${name}`, column));
    }
  });
}

test("a module's map holds the text of each file", (t) => {
  const files = {
    "a.tf": 'variable "x" {}\noutput "o" { value = var.x.y }',
    "b.tf": "locals {\n  é = upper(var.x)\n}",
  };
  const compiled = compileModule(files);
  t.true(assertValidMappings(t, compiled).length > 0);
  const { sources, sourcesContent } = compiled.map;
  t.deepEqual(Object.fromEntries(sources.map((name, index) => [name, sourcesContent[index]])), files);
});
