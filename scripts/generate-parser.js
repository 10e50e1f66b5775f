// The grammar reports every error itself, so Peggy's code for collecting and formatting expected tokens is unused.
// Bundlers cannot drop it, as most of it is inside the parse function.
import { readFileSync } from "node:fs";
import peggy from "peggy";

const UNUSED_FUNCTIONS = "text|location|expected|error|peg\\$(?:fail|\\w+Expectation|compute\\w+|build\\w+Error)";

const EDITS = [
  [/^class peg\$SyntaxError .*?^}\n/gms, ""],
  [new RegExp(`^  function (?:${UNUSED_FUNCTIONS})\\(.*?^  }\\n`, "gms"), ""],
  [/^ +if \(peg\$silentFails === 0\).*\n/gm, ""],
  [/^ +peg\$silentFails(?:\+\+|--);\n/gm, ""],
  [/^ {2}(?:const|let) peg\$(?:e\d+|silentFails|maxFail\w+|posDetailsCache) = .*\n/gm, ""],
  [
    /^ {2}function peg\$throw\(.*/gms,
    `  if (peg$success) return peg$result;
  throw new Error("The grammar neither accepted nor rejected this text.");
}

export { peg$parse as parse };
`,
  ],
];

/** The text of the parser's module. */
export function generateParser() {
  let source = peggy.generate(readFileSync("grammar.peggy", "utf8"), {
    output: "source",
    format: "es",
    grammarSource: "grammar.peggy",
    allowedStartRules: ["ExpressionFile", "TemplateFile", "BodyFile"],
  });
  for (const [pattern, replacement] of EDITS) {
    if (source.search(pattern) < 0) throw new Error(`Peggy's output has changed: nothing matches ${pattern}`);
    source = source.replace(pattern, () => replacement);
  }
  return source;
}
