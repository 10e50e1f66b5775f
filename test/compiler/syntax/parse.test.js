import test from "ava";
import { HclError } from "../../../dist/runtime/support/error.js";
import { parse } from "../../../dist/compiler/syntax/index.js";

const formatList = (...items) => `(${items.filter((item) => item !== undefined).join(" ")})`;

/** Formats a tree as an S-expression. */
function formatTree(node) {
  const formatNodes = (...nodes) => nodes.map((item) => item && formatTree(item));
  return {
    literal: () => JSON.stringify(node.value),
    number: () => node.text,
    variable: () => node.name,
    splatItem: () => "@",
    template: () => formatList("template", ...formatNodes(...node.parts)),
    templateFor: () => formatList("each", node.keyName, node.valueName, ...formatNodes(node.collection, node.body)),
    parentheses: () => formatList(formatTree(node.expression)),
    attribute: () => `${formatTree(node.target)}.${node.name}`,
    index: () => `${formatTree(node.target)}[${formatTree(node.key)}]`,
    splat: () => formatList("splat", ...formatNodes(node.target, node.each)),
    call: () => formatList(node.name, ...formatNodes(...node.arguments), node.expandsLast ? "..." : undefined),
    unary: () => formatList(node.operator, formatTree(node.operand)),
    binary: () => formatList(node.operator, ...formatNodes(node.left, node.right)),
    conditional: () => formatList("?", ...formatNodes(node.condition, node.whenTrue, node.whenFalse)),
    tuple: () => formatList("tuple", ...formatNodes(...node.items)),
    object: () => formatList("object", ...node.items.flatMap(({ key, value }) => formatNodes(key, value))),
    for: () =>
      formatList(
        node.groups ? "group" : "for",
        node.keyName,
        node.valueName,
        ...formatNodes(node.collection, node.key, node.value, node.condition),
      ),
    body: () => `{${formatNodes(...node.arguments, ...node.blocks).join("; ")}}`,
    argument: () => `${node.name} = ${formatTree(node.value)}`,
    block: () => [node.type, ...node.labels, formatTree(node.body)].join(" "),
  }[node.kind]();
}

const TREES = {
  expression: [
    ["a || b && c == d < e + f * -g.h", "(|| a (&& b (== c (< d (+ e (* f (- g.h)))))))"],
    ["a * b - c - d >= e != f", "(!= (>= (- (- (* a b) c) d) e) f)"],
    ["a ? b ? c : d : e ? f : g", "(? a (? b c d) (? e f g))"],
    ["\n# before\n1 +\n/* within */ 2 // after\n\n", "(+ 1 2)"],
    ["a-1 - é_中", "(- a-1 é_中)"],
    ["a.e\u0301", "a.é"],
    ["a.0.b[c]", "a[0].b[c]"],
    ["a[*].b[0][*].c", "(splat a (splat @.b[0] @.c))"],
    ["a.*.b.0[1].c", "(splat a @.b[0])[1].c"],
    ["provider::aws::f(a, b...)", "(provider::aws::f a b ...)"],
    ["f(1...)", "(f 1 ...)"],
    ["[f(), g(1,),]", "(tuple (f) (g 1))"],
    ['{a = 1, "b": 2\n(c) = 3 # x\n null = 4, d.e = 5}', '(object "a" 1 "b" 2 (c) 3 "null" 4 d.e 5)'],
    ["{a = 1\n-2 = 3}", '(object "a" 1 (- 2) 3)'],
    ["[for x in y : x if (z)]", "(for x y x (z))"],
    ["{\nfor k, v in y :\nk => v...\n}", "(group k v y k v)"],
    ["[format]", "(tuple format)"],
    ['"${a}"', "(a)"],
    ['" ${~a}"', "(template a)"],
    ['"e\\u0301\\n$${a}%%{b}$ 5%"', '"é\\n${a}%{b}$ 5%"'],
    ['"%{ if a }b%{ endif }"', '(template (? a "b" ""))'],
    ['"%{ for k, v in a ~} ${v} %{~ endfor }"', "(template (each k v a (template v)))"],
    ["<<A\n  \\n ${b}\n A", '(template "  \\\\n " b "\\n")'],
    ["<<-A\r\n    a\r\n\r\n  b\r\n  A\r\n", '"  a\\r\\n\\r\\nb\\r\\n"'],
    ["<<-A\n  a\n${b}\nA", '(template "  a\\n" b "\\n")'],
    ["<<A\n${a~}\n\n b\nA", '(template a "\\n b\\n")'],
  ],
  template: [
    ["", '""'],
    ["${a}", "(a)"],
    ['"\\n" ${a\n+ 1} $', '(template "\\"\\\\n\\" " (+ a 1) " $")'],
    ["%{ if a ~}\nb\n%{ else ~}\nc\n%{ endif }", '(template (? a "b\\n" "c\\n"))'],
    ["${a}\r${b}", '(template a "\\r${b}")'],
  ],
  body: [
    ["\ufeff# nothing", "{}"],
    ['a = 1\r\n\tb "c\\u00e9" d {\r\n  e {}\r\n  f { g = 2 } // x\r\n}', "{a = 1; b cé d {e {}; f {g = 2}}}"],
    ["a = (1 +\n2)\n__proto__ = <<A\nA\n", '{a = ((+ 1 2)); __proto__ = ""}'],
  ],
};

for (const [as, cases] of Object.entries(TREES)) {
  for (const [text, tree] of cases)
    test(`${as} ${JSON.stringify(text)}`, (t) => t.is(formatTree(parse(text, { as })), tree));
}

// ‹ and › delimit the expected range of the error.
const SYNTAX_ERRORS = {
  expression: [
    ["1 + ‹›", "Missing expression"],
    ["1 ‹two›", "Extra characters after expression", /"two"/],
    ["{a = 1 +‹\n›2}", "Invalid expression", /parentheses/],
    ["‹f(›1", "Unterminated function call"],
    ["‹[›1", "Unterminated tuple constructor expression"],
    ["{a‹,›}", "Missing attribute value"],
    ["a::‹1›", "Missing function name"],
    ["a::b ‹+› 1", "Missing open parenthesis"],
    ["1 /‹*› it's open", "Invalid expression", /"\*\/"/],
    ["[1 2, ‹'›a']", "Invalid character", /double quotes/],
    ["a ‹&› b", "Unsupported operator", /"&&"/],
    ['"é‹\\q›"', "Invalid escape sequence"],
    ['"%{ ‹endfi› }"', "Invalid template control keyword", /Did you mean/],
    ['"%{ if a }‹%{ endfor }›"', "Unexpected endfor directive", /endif/],
    ['"a‹\ud83d›"', "Invalid character encoding", /surrogate/],
  ],
  template: [
    ["‹${›a", "Unclosed template interpolation sequence"],
    ["${HOME‹:›-x}", "Extra characters after interpolation expression", /\$\$\{/],
    ["\n%{ for a in b }\n‹›", "Unexpected end of template", /line 2/],
  ],
  body: [
    ["a ‹{›\n b {\n}\n", "Unclosed configuration block"],
    ["a = 1\n‹a› = 2", "Attribute redefined", /line 1/],
    ['‹"›a" = 1', "Invalid argument name"],
    ["‹a›\n", "Argument or block definition required"],
    ["a = 1‹,›", "Unexpected comma after argument"],
    ["a = 1 ‹b› = 2", "Missing newline after argument"],
    ["a {} ‹b› {}", "Missing newline after block definition"],
    ['a "b"‹\n›{}', "Invalid block definition"],
    ['a "‹$›{b}" {}', "Invalid string literal"],
    ["a { b = 1‹,› c = 2 }", "Invalid single-argument block definition"],
    ["a { ‹b {›} }", "Argument definition required"],
    ["a = <<A\nb\nA‹›", "Unterminated template string", /newline after/],
  ],
};

for (const [as, cases] of Object.entries(SYNTAX_ERRORS)) {
  for (const [marked, summary, detail = /./] of cases) {
    test(`${as} ${JSON.stringify(marked)} fails`, (t) => {
      const getPosition = (mark) => {
        const lines = marked.slice(0, marked.indexOf(mark)).replace("‹", "").split("\n");
        return { line: lines.length, column: lines.at(-1).length + 1 };
      };
      const error = t.throws(() => parse(marked.replace(/[‹›]/g, ""), { as, filename: "a" }), { instanceOf: HclError });
      t.like(error, { summary, range: { filename: "a", start: getPosition("‹"), end: getPosition("›") } });
      t.is(error.code, summary.toLowerCase().replaceAll(" ", "-"));
      t.regex(error.detail, detail);
    });
  }
}

test("UTF-16 is named as the cause", (t) => {
  const encodings = ["a = 1", "\ufeffa = 1"].flatMap((text) => [
    Buffer.from(text, "utf16le"),
    Buffer.from(text, "utf16le").swap16(),
  ]);
  for (const bytes of encodings) {
    for (const as of Object.keys(TREES)) t.throws(() => parse(bytes.toString(), { as }), { message: /UTF-16/ });
  }
});

test("the kind of source is detected from its first tokens, or from a .tftpl filename", (t) => {
  for (const text of ["", "# a", "a = 1", "a {}", 'a "b" {}', "a b {}"]) t.is(parse(text).kind, "body");
  for (const text of ["1 + 2", "a == 1", "# a\na\n? b : c", "f(x)"]) t.not(parse(text).kind, "body");
  t.is(formatTree(parse("a = 1", { filename: "a.tftpl" })), '"a = 1"');
});

test("an invalid argument throws an HclError", (t) => {
  t.throws(() => parse(Buffer.from("1")), { instanceOf: HclError, message: /must be a string/ });
  t.throws(() => parse("1", { as: "file" }), { instanceOf: HclError, message: /"as"/ });
});

test("a node spans its own tokens and no whitespace", (t) => {
  const text = 'a "b" /* c */ {\n  d = -e . f [*] . g  ? "x${ h }" : i( 1 ) # j\n} \n';
  const [block] = parse(text).blocks;
  const [argument] = block.body.arguments;
  const { condition, whenTrue, whenFalse } = argument.value;
  const { target, each } = condition.operand;
  t.deepEqual(
    [argument, condition, target, each, each.target, whenTrue, whenTrue.parts[1], whenFalse].map((node) =>
      text.slice(node.start, node.end),
    ),
    [
      'd = -e . f [*] . g  ? "x${ h }" : i( 1 )',
      "-e . f [*] . g",
      "e . f",
      "[*] . g",
      "[*]",
      '"x${ h }"',
      "h",
      "i( 1 )",
    ],
  );
  t.is(text.slice(block.start, block.headerEnd), 'a "b"');
  t.is(text.slice(target.stepStart, target.end), ". f");
  t.deepEqual(block.range.end, { line: 3, column: 2 });
});

test("toJSON includes the range and omits the file", (t) => {
  t.deepEqual(JSON.parse(JSON.stringify(parse("\n a", { filename: "a.hcl" }))), {
    kind: "variable",
    name: "a",
    start: 2,
    end: 3,
    range: { filename: "a.hcl", start: { line: 2, column: 2 }, end: { line: 2, column: 3 } },
  });
});
