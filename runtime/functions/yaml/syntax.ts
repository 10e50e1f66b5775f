import { CST, Parser } from "yaml";
import { consumeBudget, consumeStringBudget, createLimitError } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { quoteString } from "../../support/message-format.js";
import { replaceEach } from "../../support/strings.js";
import type { Scanner } from "./scanner.js";

export const CORE_TAGS = "tag:yaml.org,2002:";

/** A key with no "?" must end within this many characters, on the line where it starts. */
const MAX_IMPLICIT_KEY_LENGTH = 1024;
/** The parser's time and memory cost per token. */
const COST_PER_TOKEN = 10;

const DIRECTIVE =
  /%(?:YAML[ \t]+0?1\.0?1|TAG[ \t]+(!(?:[\w-]*!)?)[ \t]+([\w;/?:@&=+$,.!~*'()[\]%-]+)(?![^ \t\n]))[ \t]*(?:#.*)?$/my;
const ANCHOR = /[&*][\w-]+(?=[ \t?:,\]}%@`]|$)/my;
const TAG = /(?:!<([\w;/?:@&=+$,.!~*'()[\]%-]+)>|(!(?:[\w-]*!)?)([\w;/?:@&=+$,.!~*'()[\]%-]*))(?=[ \t]|$)/my;

/** The state of the block context, or of one flow collection. */
interface FlowLevel {
  /** The start offset of the candidate implicit key, or -1. */
  keyStart: number;
  /** Whether a "?" in a flow collection has no matching ":" yet. */
  hasExplicitKey: boolean;
}

/**
 * Supplies tokens to the parser of the `yaml` package. That package's lexer follows YAML 1.2, which rejects input that
 * Terraform accepts (flow collections and quoted scalars continued at any indentation) and ends plain scalars at
 * different offsets (`[a:]`, `[a?b]`).
 */
class Tokenizer {
  private readonly parser = new Parser();
  private readonly tagPrefixes = new Map<string, string>();
  private readonly levels: FlowLevel[] = [{ keyStart: -1, hasExplicitKey: false }];
  private keyAllowed = true;
  private lastStart = -1;
  /** The column of the innermost block collection, as of the last token outside brackets. */
  private indent = -1;

  constructor(private readonly scanner: Scanner) {}

  parseDocument(): CST.Document {
    const { scanner, parser } = this;
    const hasStartMarker = this.scanPrologue();
    this.feed(CST.DOCUMENT, scanner.offset);
    while (this.skipWhitespace() && !scanner.peekDocumentMarker()) {
      const { offset } = scanner;
      if (this.levels.length === 1) this.feedIndentation();
      this.feed(this.scanToken(), offset);
      this.lastStart = offset;
    }
    if (this.levels.length > 1) throw scanner.createFailure("a flow collection is unterminated");
    if (this.lastStart < 0 && !hasStartMarker) throw scanner.createFailure("the input ends without a document");
    for (; scanner.peekDocumentMarker() === "..."; scanner.skipSeparation(false, false)) scanner.offset += 3;
    if (scanner.offset < scanner.text.length)
      throw scanner.createFailure("a second document starts, but only one is allowed");
    return [...parser.end()][0] as CST.Document;
  }

  /** Scans directives and the "---" marker. Returns whether the marker is present. */
  private scanPrologue(): boolean {
    const { scanner, tagPrefixes } = this;
    while (this.skipWhitespace() && scanner.offset === scanner.lineStart && scanner.text[scanner.offset] === "%") {
      consumeBudget(COST_PER_TOKEN);
      const directive = scanner.consume(DIRECTIVE);
      if (!directive) throw scanner.createFailure("a directive is neither %YAML 1.1 nor a well-formed %TAG");
      const [, handle = "%YAML", prefix] = directive;
      if (tagPrefixes.has(handle)) throw scanner.createFailure("a directive is repeated");
      tagPrefixes.set(handle, prefix);
    }
    if (scanner.peekDocumentMarker() !== "---") {
      if (tagPrefixes.size > 0) throw scanner.createFailure('"---" must follow the directives');
      return false;
    }
    scanner.offset += 3;
    this.keyAllowed = false;
    return true;
  }

  /** Skips whitespace and comments. Returns whether any input remains. */
  private skipWhitespace(): boolean {
    const { scanner } = this;
    const { lineStart } = scanner;
    const inFlow = this.levels.length > 1;
    scanner.skipSeparation(inFlow, this.keyAllowed);
    if (!inFlow && scanner.lineStart > lineStart) this.keyAllowed = true;
    return scanner.offset < scanner.text.length;
  }

  /** Tells the parser the column of a token that could open a block collection. Other white space is left out. */
  private feedIndentation(): void {
    const { offset, lineStart, text } = this.scanner;
    this.indent = this.parser.stack.findLast(isBlock)?.indent ?? -1;
    if (this.lastStart < lineStart) this.feed("\n", offset);
    // A block scalar is never a key, so Terraform lets it start in the column of the keys.
    const isOutdented = offset - lineStart === this.indent && (text[offset] === "|" || text[offset] === ">");
    const width = offset - Math.max(lineStart, this.lastStart + 1) + (isOutdented ? 1 : 0);
    if (this.keyAllowed && width > 0) this.feed(" ".repeat(width), offset);
  }

  private feed(lexeme: string, offset: number): void {
    const { parser } = this;
    consumeBudget(COST_PER_TOKEN);
    parser.offset = offset;
    // The parser yields a token only when the document has ended.
    if (!parser.next(lexeme).next().done)
      throw this.scanner.createFailure("content follows the document's root node", offset);
    // Besides collections, the stack holds the document and at most one scalar.
    if (parser.stack.length > evaluationState.limits.dataDepth + 2) throw createLimitError("dataDepth");
  }

  /** Returns the next lexeme for the parser. A scalar of any style is a single quote followed by its decoded value. */
  private scanToken(): string {
    const { scanner, levels } = this;
    const { offset, lineStart } = scanner;
    const first = scanner.text[offset];
    const inFlow = levels.length > 1;
    const level = levels[levels.length - 1];

    if (first === ":" || first === "?" || first === "-") {
      if (scanner.isSpaceAt(offset + 1) || (inFlow && first !== "-")) return this.scanIndicator(first, level, inFlow);
    } else if (inFlow && (first === "," || first === "]" || first === "}")) {
      // Insert an empty scalar, or the parser would attach a preceding anchor or tag to the node after the comma.
      if ("&!".includes(scanner.text[this.lastStart])) this.feed("'", offset);
      level.keyStart = -1;
      level.hasExplicitKey = false;
      this.keyAllowed = first === ",";
      if (first !== ",") levels.pop();
      return scanner.text[scanner.offset++];
    } else if (!inFlow && (first === "|" || first === ">")) {
      this.keyAllowed = true;
      return `'${scanner.scanBlockScalar(this.indent)}`;
    } else if (",]}|>%@`\t".includes(first)) {
      throw scanner.createFailure(
        first === "\t" ? "a tab is used to indent" : `a value cannot start with ${quoteString(first)}`,
      );
    }

    if (this.keyAllowed) level.keyStart = offset;
    this.keyAllowed = first === "[" || first === "{";
    if (this.keyAllowed) {
      consumeBudget(COST_PER_TOKEN * 2);
      levels.push({ keyStart: -1, hasExplicitKey: false });
      return scanner.text[scanner.offset++];
    }
    if (first === "'" || first === '"') return `'${scanner.scanQuotedScalar()}`;
    if (first === "!") return `!${this.scanTag()}`;
    if (first === "&" || first === "*") {
      const anchor = scanner.consume(ANCHOR);
      if (!anchor) throw scanner.createFailure('an anchor name must consist of letters, digits, "-" and "_"');
      return anchor[0];
    }
    const value = scanner.scanPlainScalar(this.indent, inFlow);
    this.keyAllowed = scanner.lineStart > lineStart && scanner.isAtIndentation();
    return `'${value}`;
  }

  private scanIndicator(sign: string, level: FlowLevel, inFlow: boolean): string {
    const { scanner } = this;
    const endsKey =
      sign === ":" && level.keyStart >= Math.max(scanner.lineStart, scanner.offset - MAX_IMPLICIT_KEY_LENGTH);
    if (!endsKey && !this.mayStartEntry(sign, level, inFlow))
      throw scanner.createFailure(`${quoteString(sign)} is not allowed here; quote the scalar that contains it`);
    level.keyStart = -1;
    level.hasExplicitKey = sign === "?";
    this.keyAllowed = !endsKey && !inFlow;
    scanner.offset++;
    return sign;
  }

  /** Whether `sign` may start an entry at the current offset: "-", "?", or the ":" of an explicit key. */
  private mayStartEntry(sign: string, level: FlowLevel, inFlow: boolean): boolean {
    if (inFlow) return sign === "?" || (sign === ":" && level.hasExplicitKey);
    if (!this.keyAllowed || sign !== ":") return this.keyAllowed;
    const column = this.scanner.offset - this.scanner.lineStart;
    const mapping = this.parser.stack.findLast((token) => token.type === "block-map" && token.indent === column);
    return Boolean((mapping as CST.BlockMap | undefined)?.items.at(-1)?.explicitKey);
  }

  /** Scans a tag, and expands its handle and percent escapes. */
  private scanTag(): string {
    const { scanner } = this;
    const match = scanner.consume(TAG);
    if (!match) throw scanner.createFailure("a tag is malformed");
    const [source, verbatim, handle, suffix] = match;
    const prefix = this.tagPrefixes.get(handle) ?? (handle === "!!" ? CORE_TAGS : handle);
    const tag = verbatim ?? (suffix ? prefix + suffix : source);
    consumeStringBudget(tag.length);
    return replaceEach(tag, /%[\da-f]{2}/gi, (escape) => String.fromCharCode(parseInt(escape.slice(1), 16)));
  }
}

function isBlock(token: CST.Token): token is CST.BlockMap | CST.BlockSequence {
  return token.type === "block-map" || token.type === "block-seq";
}

/**
 * Parses the only document into a concrete syntax tree. Unexpected tokens remain in the tree for the caller to reject.
 */
export function parseDocument(scanner: Scanner): CST.Document {
  // Under Node, the package's parser prints every token if LOG_TOKENS is set, and has no option to disable that.
  // Parsing is synchronous, so no other code observes the cleared variable.
  const environment = (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env;
  const logTokens = environment?.LOG_TOKENS;
  if (logTokens) environment.LOG_TOKENS = "";
  try {
    return new Tokenizer(scanner).parseDocument();
  } finally {
    if (logTokens) environment.LOG_TOKENS = logTokens;
  }
}
