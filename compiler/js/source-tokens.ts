// An index of the tokens of an HCL file, for source maps. The AST has no positions for keywords, operators, loop
// variables and labels. The scanner accepts any text: a token that it misreads only makes a mapping less precise.
import type { SourceFile } from "../diagnostics/source-file.js";

const EXPRESSION_TOKEN =
  /(?<comment>#.*|\/\/.*|\/\*[^]*?(?:\*\/|$))|<<-?(?<delimiter>[\p{ID_Continue}-]+)\r?\n|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|\.\.\.|\.?(?<name>[\p{ID_Start}_][\p{ID_Continue}-]*)|=>|[=!<>]=|&&|\|\||\S/gu;
/** An interpolation or directive opener, a line break, a quote, or text, whose bounded length limits backtracking. */
const QUOTED_TOKEN = /[$%]\{|\\n|["\n]|(?:\$\$\{|%%\{|\\[^n]|(?![$%]\{)[^"\\\n]){1,10000}/g;
const HEREDOC_TOKEN = /[$%]\{|(?:\$\$\{|%%\{|(?![$%]\{)[^\n]){1,10000}/g;
const ASSIGNMENT = /"?[ \t]*=(?![=>])/y;

/** An identifier or keyword, a line of template text, or either of them before `=`. */
export type TokenKind = "name" | "text" | "definition";

/**
 * Returns the key under which a name or a line of text is indexed. It ignores the differences between HCL and the
 * generated code: `network_key` becomes `networkKey`, and strings differ in indentation and escapes.
 */
export function getTokenKey(kind: TokenKind, text: string): string {
  return `${kind} ${text.replace(/[\s\\_-]+/g, "").toLowerCase() || text.trim()}`;
}

/** `{` for an expression, `"` for a quoted template, and otherwise the delimiter of a heredoc. */
type ScannerMode = string;

function* scanTokens({ text, filename }: SourceFile): Generator<[key: string, offset: number]> {
  const modes: ScannerMode[] = [/\.(tftpl|tpl|tmpl)$/.test(filename) ? "\n" : "{"];
  const getKind = (kind: TokenKind, end: number): TokenKind => {
    ASSIGNMENT.lastIndex = end;
    return ASSIGNMENT.test(text) ? "definition" : kind;
  };
  for (let position = 0; ;) {
    const mode = modes.at(-1);
    const pattern = mode === "{" ? EXPRESSION_TOKEN : mode === '"' ? QUOTED_TOKEN : HEREDOC_TOKEN;
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (!match) return;
    const { 0: token, index, groups } = match;
    position = index + token.length;
    if (!groups) {
      if (token === "${" || token === "%{") modes.push("{");
      else if (token.trim() === mode) modes.pop();
      else if (token !== "\\n" && token.trim())
        yield [
          getTokenKey(mode === '"' ? getKind("text", position) : "text", token),
          position - token.trimStart().length,
        ];
    } else if (groups.name) yield [getTokenKey(getKind("name", position), groups.name), index];
    else if (groups.delimiter || token === '"' || token === "{") modes.push(groups.delimiter ?? token);
    else if (token === "}" && modes.length > 1) modes.pop();
    else if (!groups.comment) yield [/^\d/.test(token) ? `${Number(token)}` : token, index];
  }
}

export class TokenIndex {
  readonly #offsetsByKey = new Map<string, number[]>();

  constructor(file: SourceFile) {
    for (const [key, offset] of scanTokens(file)) this.#offsetsByKey.getOrInsert(key, []).push(offset);
  }

  /** Returns the offset of the first token from `start` to `end` with `key`: an operator, a number or a token key. */
  findToken(key: string, start: number, end: number): number | undefined {
    const offsets = this.#offsetsByKey.get(key) ?? [];
    let [low, high] = [0, offsets.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (offsets[middle] < start) low = middle + 1;
      else high = middle;
    }
    return offsets[low] < end ? offsets[low] : undefined;
  }
}
