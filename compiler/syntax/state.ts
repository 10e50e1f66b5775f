import { createLimitError } from "../../runtime/support/budget.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import {
  createUnclosedCommentError,
  type SyntaxDiagnostic,
  type TokenDiagnosticFactory,
} from "../diagnostics/messages/syntax.js";
import { createErrorAt, getLocation, type SourceFile } from "../diagnostics/source-file.js";
import type { Argument, Block, Body, Expression, Node, TemplateFor } from "./ast.js";
import { SyntaxNode } from "./node.js";
import { readToken, scanTokens } from "./tokens.js";

/** The AST type for each kind of source. */
export interface SyntaxTrees {
  body: Body;
  expression: Expression;
  template: Expression;
}

type AnyNode = Expression | TemplateFor | Body | Argument | Block;
type NodeOfKind<Kind> = Extract<AnyNode, { kind: Kind }>;

/** The state that the grammar's actions share during one parse: nesting depth, newline mode and error reporting. */
export class ParseState {
  readonly file: SourceFile;
  /** The parser's input. An expression source has a newline appended, so that a final heredoc is terminated. */
  readonly input: string;
  /** Newlines terminate arguments and object items, and are whitespace inside all other brackets. */
  ignoresNewlines: boolean;
  readonly #limits: Limits;
  readonly #isTemplate: boolean;
  /** The stack of the `ignoresNewlines` values to restore, one for each open nesting level. */
  readonly #outerNewlineModes: boolean[] = [];
  #nodeCount = 0;

  constructor(file: SourceFile, kind: keyof SyntaxTrees, limits: Limits) {
    this.file = file;
    this.ignoresNewlines = kind === "expression";
    this.input = this.ignoresNewlines ? `${file.text}\n` : file.text;
    this.#limits = limits;
    this.#isTemplate = kind === "template";
  }

  createNode<Kind extends AnyNode["kind"]>(
    kind: Kind,
    start: number,
    end: number,
    fields: Omit<NodeOfKind<Kind>, keyof Node | "kind">,
  ): NodeOfKind<Kind> {
    this.countNode(start, end);
    return Object.assign(new SyntaxNode(kind, this.file, start, end), fields) as unknown as NodeOfKind<Kind>;
  }

  /** Enforces `limits.sourceNodes`. Memory use is proportional to nodes: up to one per character. */
  countNode(start: number, end: number): void {
    if (++this.#nodeCount > this.#limits.sourceNodes) this.#throwLimitError("sourceNodes", start, end);
  }

  /** Enters the nesting level that the character before `offset` opened, and enforces `limits.sourceDepth`. */
  enterNesting(offset: number, ignoresNewlines = this.ignoresNewlines): true {
    if (this.#outerNewlineModes.push(this.ignoresNewlines) > this.#limits.sourceDepth)
      this.#throwLimitError("sourceDepth", offset - 1, offset);
    this.ignoresNewlines = ignoresNewlines;
    return true;
  }

  leaveNesting(): true {
    this.ignoresNewlines = this.#outerNewlineModes.pop()!;
    return true;
  }

  makeNewlinesSignificant(): true {
    this.ignoresNewlines = false;
    return true;
  }

  /** Throws `diagnostic`, unless the source has a lexical error: as in Terraform, that takes precedence. */
  throwAtSpan(start: number, end: number, diagnostic: SyntaxDiagnostic): never {
    for (const token of scanTokens(this.input, this.#isTemplate)) {
      if (token.diagnostic) this.#throwDiagnostic(token.start, token.start + token.text.length, token.diagnostic);
    }
    this.#throwDiagnostic(start, end, diagnostic);
  }

  /** Throws for the token at `offset`. `start` and `end` extend the span beyond that token. */
  throwAtToken(
    offset: number,
    diagnostic: SyntaxDiagnostic | TokenDiagnosticFactory,
    start = offset,
    end = offset,
  ): never {
    const token = readToken(this.input, offset);
    const resolved = typeof diagnostic === "function" ? diagnostic(token) : diagnostic;
    const isCommentStart = token === "*" ? this.input[offset - 1] === "/" : this.input.startsWith("/*", offset);
    const isUnclosedComment = isCommentStart && !this.input.includes("*/", offset + 1);
    this.throwAtSpan(
      start,
      Math.max(end, offset + token.length),
      isUnclosedComment ? createUnclosedCommentError(resolved) : resolved,
    );
  }

  /** Throws for an index with no "]" at `offset`. As in Terraform, the span extends to the next unmatched "]". */
  throwUnclosedIndex(offset: number, diagnostic: TokenDiagnosticFactory): never {
    let depth = 1;
    for (const { start, text } of scanTokens(this.input, this.#isTemplate)) {
      if (start <= offset) continue;
      if (text === "[") depth++;
      else if (text === "]" && --depth === 0) this.throwAtToken(offset, diagnostic, offset, start + 1);
    }
    this.throwAtToken(offset, diagnostic, offset, this.input.length);
  }

  #throwLimitError(limit: keyof Limits, start: number, end: number): never {
    throw createLimitError(limit, this.#limits, getLocation({ file: this.file, start, end }));
  }

  #throwDiagnostic(start: number, end: number, diagnostic: SyntaxDiagnostic): never {
    const { file } = this;
    const { length } = file.text;
    throw createErrorAt(
      { file, start: Math.min(start, length), end: Math.min(end, length) },
      diagnostic,
      diagnostic.detail,
    );
  }
}
