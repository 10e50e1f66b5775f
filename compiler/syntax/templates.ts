import { normalizeString } from "../../runtime/support/strings.js";
import * as errors from "../diagnostics/messages/syntax.js";
import type { Expression, Literal, Template, TemplateFor } from "./ast.js";
import type { LoopHeader } from "./expressions.js";
import type { ParseState } from "./state.js";
import { removeIndent, trimEnd, trimStart } from "./whitespace.js";

/** Literal text. In a heredoc or template file, it covers at most one line. */
interface TextSegment {
  kind: "text";
  start: number;
  end: number;
  value: string;
}

/** `${ ... }` or `%{ ... }`. `terminator` is "}", "~}", or "" if the sequence is unterminated. */
type Sequence = { start: number; end: number; stripsBefore: boolean; terminator: string } & (
  | { kind: "interpolation"; expression: Expression }
  | { kind: "if"; condition: Expression }
  | { kind: "for"; loop: LoopHeader }
  | { kind: "else" }
  | { kind: "endif" | "endfor" }
);

type Segment = TextSegment | Sequence;

/** Builds a template from a flat list of segments, because whitespace stripping ignores how directives nest. */
export class TemplateBuilder {
  readonly #state: ParseState;
  readonly #start: number;
  readonly #segments: Segment[] = [];
  readonly #openDirectives: { keyword: "if" | "for"; start: number; allowsElse: boolean }[] = [];
  /** The index of the first segment that `finish` has not consumed. */
  #nextIndex = 0;

  constructor(state: ParseState, start: number) {
    this.#state = state;
    this.#start = start;
  }

  add(segment: Segment): void {
    this.#state.countNode(segment.start, segment.end);
    const previous = this.#segments.at(-1);
    if (segment.kind === "text") {
      if (previous?.kind !== "text" && previous?.terminator === "~}") segment.value = trimStart(segment.value);
    } else {
      if (!segment.terminator) this.#throwUnclosedSequence(segment);
      if (segment.stripsBefore && previous?.kind === "text") previous.value = trimEnd(previous.value);
      this.#checkNesting(segment);
    }
    this.#segments.push(segment);
  }

  /** Removes the common indentation of a `<<-` heredoc. Strip markers have already been applied. */
  removeIndentation(): void {
    const indentedLines: TextSegment[] = [];
    let minIndent = Infinity;
    let startsLine = true;
    for (const segment of this.#segments) {
      const endsLine = segment.kind === "text" && segment.value.endsWith("\n");
      if (startsLine) {
        if (segment.kind !== "text") return;
        const rest = trimStart(segment.value);
        if (rest || !endsLine) {
          minIndent = Math.min(minIndent, segment.value.length - rest.length);
          indentedLines.push(segment);
        }
      }
      startsLine = endsLine;
    }
    if (minIndent === 0) return;
    for (const segment of indentedLines) segment.value = removeIndent(segment.value, minIndent);
  }

  /** Returns the node that spans `start` to `end`. Its closing quote or marker begins at `terminatorStart`. */
  finish(start: number, terminatorStart: number, end: number): Expression {
    const enclosing = this.#openDirectives.at(-1);
    if (enclosing)
      this.#state.throwAtSpan(
        terminatorStart,
        end,
        errors.createUnclosedDirectiveError(enclosing.keyword, this.#getLine(enclosing.start)),
      );
    const [first] = this.#segments;
    if (this.#segments.length === 1 && first.kind === "interpolation") {
      return this.#state.createNode("parentheses", start, end, { expression: first.expression });
    }
    return this.#buildTemplate(this.#consumeParts(), start, end);
  }

  #getLine(offset: number): number {
    return this.#state.file.getCodeUnitPosition(offset).line;
  }

  #throwUnclosedSequence({ kind, start, end }: Sequence): never {
    const state = this.#state;
    if (kind !== "interpolation") return state.throwAtToken(end, errors.expectDirectiveEnd(kind));
    const text = state.input;
    const isTruncated = end >= text.length || (text[end] === '"' && text[this.#start - 1] === '"');
    if (isTruncated) state.throwAtSpan(this.#start, start + 2, errors.UNCLOSED_INTERPOLATION);
    return state.throwAtToken(end, errors.createInterpolationEndError);
  }

  #checkNesting({ kind, start, end }: Sequence): void {
    const enclosing = this.#openDirectives.at(-1);
    if (kind === "interpolation") return;
    if (kind === "if" || kind === "for") {
      this.#state.enterNesting(start + 1);
      this.#openDirectives.push({ keyword: kind, start, allowsElse: kind === "if" });
    } else if (kind === "else" && enclosing?.allowsElse) {
      enclosing.allowsElse = false;
    } else if (enclosing && kind === `end${enclosing.keyword}`) {
      this.#state.leaveNesting();
      this.#openDirectives.pop();
    } else {
      const enclosingDirective = enclosing && { keyword: enclosing.keyword, line: this.#getLine(enclosing.start) };
      this.#state.throwAtSpan(start, end, errors.createUnexpectedDirectiveError(kind, enclosingDirective));
    }
  }

  /** Consumes segments up to the end of the template, or the directive that closes the current section. */
  #consumeParts(): (Expression | TemplateFor)[] {
    const [state, segments] = [this.#state, this.#segments];
    const parts: (Expression | TemplateFor)[] = [];
    while (this.#nextIndex < segments.length) {
      const segment = segments[this.#nextIndex++];
      if (segment.kind === "text") {
        let { value, end } = segment;
        for (let nextSegment; (nextSegment = segments[this.#nextIndex])?.kind === "text"; this.#nextIndex++) {
          value += nextSegment.value;
          end = nextSegment.end;
        }
        if (value) parts.push(state.createNode("literal", segment.start, end, { value: normalizeString(value) }));
      } else if (segment.kind === "interpolation") {
        parts.push(segment.expression);
      } else if (segment.kind === "for") {
        const body = this.#consumeSection();
        parts.push(
          state.createNode("templateFor", segment.start, this.#getLastConsumed().end, { ...segment.loop, body }),
        );
      } else if (segment.kind === "if") {
        const whenTrue = this.#consumeSection();
        const { kind, start } = this.#getLastConsumed();
        const whenFalse = kind === "else" ? this.#consumeSection() : this.#buildTemplate([], start, start);
        const { condition } = segment;
        parts.push(
          state.createNode("conditional", segment.start, this.#getLastConsumed().end, {
            condition,
            whenTrue,
            whenFalse,
          }),
        );
      } else break;
    }
    return parts;
  }

  #getLastConsumed(): Segment {
    return this.#segments[this.#nextIndex - 1];
  }

  #consumeSection(): Template | Literal {
    const start = this.#getLastConsumed().end;
    return this.#buildTemplate(this.#consumeParts(), start, this.#getLastConsumed().start);
  }

  #buildTemplate(parts: (Expression | TemplateFor)[], start: number, end: number): Template | Literal {
    const [first] = parts;
    if (!first) return this.#state.createNode("literal", start, end, { value: "" });
    if (parts.length === 1 && first.kind === "literal" && typeof first.value === "string") {
      return this.#state.createNode("literal", start, end, { value: first.value });
    }
    return this.#state.createNode("template", start, end, { parts });
  }
}
