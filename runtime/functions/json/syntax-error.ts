// The message of the engine's SyntaxError quotes the document, which may hold secrets, so it is never used.
import type { EvaluationFailure } from "../../errors/failure.js";
import { createCallFailure } from "../core/define.js";
import { getLineNumber } from "../core/line-number.js";

/** Returns the offset of the first token that violates JSON's grammar, or the length of `text` if it is truncated. */
function findInvalidToken(text: string): number {
  const token = /[ \t\n\r]*(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[[\]{}:,"])?/y;
  const stringDelimiter = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|["\\\0-\x1f]|$/g;
  const closingBrackets: string[] = [];
  let expected: "value" | "key" | ":" | "," = "value";
  for (let previous = ""; ;) {
    const [, lexeme = ""] = token.exec(text)!;
    const offset = token.lastIndex - lexeme.length;
    const closingBracket = closingBrackets.at(-1);
    if (lexeme === closingBracket && (expected === "," || previous === "[" || previous === "{")) {
      closingBrackets.pop();
      expected = ",";
    } else if (lexeme === expected && closingBracket) {
      expected = lexeme === "," && closingBracket === "}" ? "key" : "value";
    } else if (expected === "key" ? lexeme !== '"' : expected !== "value" || /^[\]}:,]?$/.test(lexeme)) {
      return offset;
    } else if (lexeme === "[" || lexeme === "{") {
      closingBrackets.push(lexeme === "[" ? "]" : "}");
      expected = lexeme === "[" ? "value" : "key";
    } else expected = expected === "key" ? ":" : ",";
    previous = lexeme;

    if (lexeme !== '"') continue;
    stringDelimiter.lastIndex = token.lastIndex;
    let match;
    do match = stringDelimiter.exec(text)!;
    while (match[0].length > 1);
    if (match[0] !== '"') return match.index;
    token.lastIndex = stringDelimiter.lastIndex;
  }
}

/** Creates the failure for `text`, which is not valid JSON. It reports a position and quotes nothing. */
export function createSyntaxFailure(text: string): EvaluationFailure {
  return createCallFailure(() => {
    const offset = findInvalidToken(text);
    const column = offset - text.slice(0, offset).lastIndexOf("\n");
    const cause = offset < text.length ? "token" : "end of input";
    return `the "str" argument is not valid JSON: unexpected ${cause} on line ${getLineNumber(text, offset)}, column ${column}`;
  });
}
