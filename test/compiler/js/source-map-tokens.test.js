// Selects tokens as the playground does, and checks the code that they map to.
import test from "ava";
import { compileConfig, compileExpression, compileModule } from "hcl2js";
import { getSegments } from "../../../examples/playground/src/segments.ts";

const compileMainFile = (source) => compileModule({ "main.tf": source });
const compileTyped = (types) => (source) => compileExpression(source, { types });

/** In `markedSource`, `«token»` marks each token to select. `expected` has a pattern for the code of each, in order. */
const mapsTokens = test.macro((t, compile, markedSource, expected) => {
  const source = markedSource.replace(/[«»]/g, "");
  const compiled = compile(source);
  const segments = getSegments(compiled, source);
  const tokens = [...markedSource.matchAll(/«(.*?)»/g)];
  t.is(tokens.length, expected.length);
  tokens.forEach(({ 1: token, index }, tokenIndex) => {
    const start = index - 2 * tokenIndex;
    const code = segments
      .filter(({ sourceOffset }) => sourceOffset >= start && sourceOffset < start + token.length)
      .map(({ from, to }) => compiled.code.slice(from, to));
    t.regex(code.join("\n"), expected[tokenIndex], `${token} at offset ${start}`);
  });
});

const GROUPING = `# The "..." groups each name, for a user.
{
  «for» «name», «user» «in» «var»«.users» :
  «user»«.role» «=>» «name»«...»
  «if» «user»«.active»
}`;
const GROUPING_CODE = [
  /^for \(/,
  /^(name\n?)+$/,
  /^(user\n?)+$/,
  /Object/,
  /variables/,
  /^(?![^]*role)[^]*users/,
  /^(?![^]*active)[^]*user/,
  /^(?![^]*(active|addToGroup))[^]*role/,
  /^\{\}$/,
  /^(?![^]*role)[^]*name/,
  /^addToGroup\(/,
  /^if \(![^]*continue;$/,
  /^(?![^]*role)[^]*user/,
  /active/,
];
const USERS_TYPE = "object({ users = map(object({ role = string, active = optional(bool, true) })) })";

test("a grouping for expression", mapsTokens, compileExpression, GROUPING, GROUPING_CODE);
test("a grouping for expression, typed", mapsTokens, compileTyped({ var: USERS_TYPE }), GROUPING, GROUPING_CODE);
test(
  "a grouping for expression, with CRLF",
  mapsTokens,
  compileExpression,
  GROUPING.replaceAll("\n", "\r\n"),
  GROUPING_CODE,
);

test(
  "nested loops that use one name",
  mapsTokens,
  compileTyped({ rows: "list(list(string))" }),
  "[«for» «x» in «rows» : [«for» «x» in «x» «:» «upper»(«x»)]]",
  [/^for \(let i/, /^x$/m, /rows/, /^for \(let j/, /^x2$/m, /^x$/m, /\[j\] = /, /upper/i, /x2/],
);

test(
  "object keys and literals",
  mapsTokens,
  compileExpression,
  '{ «a» = { «x» = «1.50» }, «x» = [«true», «null», «"é😀"»], «"b c"» = «n», «n» = «-2» }',
  [/^a$/, /^x$/, /^1\.5$/, /^x$/, /^true$/, /^null$/, /^"é😀"$/, /^"b c"$/, /\.n\b/, /^n$/, /2/],
);

test(
  "operators",
  mapsTokens,
  compileTyped({ a: "number", b: "number", c: "bool" }),
  '«!»c «||» a «*» «3» «+» b «-» «7» «>=» «9» «?» «"yes"» : «"no"»',
  [/!/, /\|\||if \(/, /^ \* $/m, /^3$/m, /^ \+ $/m, /^ - $/m, /^7$/m, /^ >= $/m, /^9$/m, /\?/, /^"yes"$/, /^"no"$/],
);

test(
  "steps and splats",
  mapsTokens,
  compileTyped({ a: "object({ b = list(object({ c = list(string) })) })" }),
  "[«a»«.b»«[»«4»]«.c», a.b«[*]»«.c»]",
  [/\.a\b|"a"/, /^(?![^]*\.c\b)[^]*\.b/, /\[/, /^4$/m, /\.c/, /for \(/, /\.c/],
);

test(
  "a quoted template",
  mapsTokens,
  compileTyped({ name: "string", port: "number" }),
  '"«name-»${«name»}«:»${«port»}«/#x»"',
  [/^"?name-"?$/, /^(?![^]*name-)[^]*name/, /^"?:"?$/, /port/, /^"?\/#x"?$/],
);

test(
  "a template that repeats a variable",
  mapsTokens,
  compileTyped({ a: "list(string)" }),
  '[for x in a : "${x}${x}«one»${x}«two»${x}«three»"]',
  [/^one/, /^two/, /^three/],
);

test(
  "a heredoc with directives",
  mapsTokens,
  compileTyped({ hosts: "list(string)", isSecure: "bool" }),
  `<<-EOT
    «first line»
    «second "line"»
    %{ «for» «host» in «hosts» ~}
    «server» \${«host»}%{ «if» «isSecure» }«ssl»%{ endif }
    %{ endfor ~}
  EOT
`,
  [
    /^"?first line\\n$/,
    /^second \\?"line\\?"/,
    /^for \(/,
    /^host$/m,
    /hosts/,
    /server/,
    /host/,
    /\?/,
    /isSecure/,
    /^"ssl"$/,
  ],
);

test(
  "the blocks of a module",
  mapsTokens,
  compileMainFile,
  `«variable» «"size"» { default = 2 }
locals { «total» = «var»«.size» }
«resource» «"example_disk"» «"main"» {
  count = «local»«.total»
  «label» = "«disk-»\${«count.index»}"
  «tag» { «key» = «5» }
}
«output» «"labels"» { value = «example_disk»«.main»«[*]»«.label» }`,
  [
    /readVariable/,
    /^"size"$/m,
    /local_total/,
    /var_/,
    /^size$/,
    /function/,
    /^example_disk_$/m,
    /^main$/m,
    /local_/,
    /^total$/m,
    /^label/,
    /disk-/,
    /countIndex/,
    /^tag/,
    /^key/,
    /^5$/,
    /output_/,
    /^labels$/m,
    /example_disk_/,
    /main/,
    /for \(/,
    /"label"/,
  ],
);

test(
  "the labels of a resource that nothing reads",
  mapsTokens,
  compileMainFile,
  'resource «"example_disk"» «"main"» { size = 1 }',
  [/^exampleDisk$/m, /^Main$/m],
);

test(
  "the blocks of a configuration file",
  mapsTokens,
  compileConfig,
  `«function» «"double"» {
  params = [n]
  result = «n» «*» «2»
}
«job» «"web"» «"eu"» {
  «count» = «double»(«size»)
  «dynamic» «"port"» {
    for_each = «ports»
    content { «number» = «port».value }
  }
}`,
  [
    /defineUserFunction/,
    /^"double"$/,
    /^n$/m,
    /^ \* $/m,
    /^2$/m,
    /^job/,
    /^web$/,
    /^eu$/,
    /^count$/,
    /double/,
    /size/,
    /for \(/,
    /^port$/m,
    /ports/,
    /^number$/,
    /port/,
  ],
);
