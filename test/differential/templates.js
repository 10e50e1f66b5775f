import { generateString, escapeTemplateText } from "./data.js";
import { hcl } from "./tree.js";
import { BOOL, NUMBER, STRING } from "./types.js";

const HEREDOC_TEXTS = ["a", " ", "  b ", "\n", "\n  ", "\n    c", "\n\t", "\\n", '"', "$${a}", "%%{a}", "\u0301"];

function generateParts(generator, text, depth) {
  const { random } = generator;
  const strip = () => (random.nextBoolean(0.15) ? "~" : "");
  const directive = (...words) => ["%{", strip(), " ", words, " ", strip(), "}"];
  const inner = (body = generator) => generateParts(body, text, depth - 1);
  const interpolation = () => [
    "${",
    strip(),
    generator.generate(random.pick([STRING, STRING, NUMBER, BOOL])),
    strip(),
    "}",
  ];
  const generateIf = () => [
    directive("if ", generator.generate(BOOL)),
    inner(),
    random.nextBoolean(0.5) ? [directive("else"), inner()] : [],
    directive("endif"),
  ];
  const generateFor = ({ head, body } = generator.generateLoop()) => [
    directive(head),
    inner(body),
    directive("endfor"),
  ];
  const generators = [
    [4, text],
    [4, interpolation],
    [depth > 0 ? 1 : 0, generateIf],
    [depth > 0 ? 1 : 0, generateFor],
  ];
  return random.generateArray(depth === 2 ? 1 : 0, 3, () => random.pickWeighted(generators)());
}

export function generateTemplate(generator) {
  const { random } = generator;
  return hcl`"${generateParts(generator, () => (random.nextBoolean(0.2) ? " " : escapeTemplateText(generateString(random))), 2)}"`;
}

export function generateHeredoc(generator) {
  const { random } = generator;
  const body = generateParts(generator, () => random.pick(HEREDOC_TEXTS), 2);
  // A distinct marker allows a nested heredoc.
  const marker = `END${random.nextInteger(1000)}`;
  return hcl`(<<${random.pick(["", "-", "-"])}${marker}\n${random.pick(["", "  "])}${body}\n  ${marker}\n)`;
}
