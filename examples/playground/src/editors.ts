import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import type { Position } from "hcl2js/lazy";
import type { Diagnostic } from "./protocol.js";

// The style sheet defines each color for the light and the dark scheme.
const highlightStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName], color: "var(--keyword)" },
  { tag: [tags.string, tags.escape], color: "var(--string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--number)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--call)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

export const readOnly: Extension = EditorState.readOnly.of(true);

/** Converts `column`, which counts grapheme clusters, to an offset in UTF-16 code units. */
function getOffset(text: Text, { line, column }: Position): number {
  const { from, to, text: contents } = text.line(Math.min(line, text.lines));
  let remainingCount = column - 1;
  for (const { index } of new Intl.Segmenter().segment(contents)) if (remainingCount-- === 0) return from + index;
  return to;
}

export class Editor extends EditorView {
  readonly #extensions: Extension;

  constructor(id: string, label: string, ...extensions: Extension[]) {
    super({ parent: document.getElementById(id)! });
    this.#extensions = [
      minimalSetup,
      lineNumbers(),
      syntaxHighlighting(highlightStyle),
      EditorView.contentAttributes.of({ "aria-label": label }),
      extensions,
    ];
    this.loadText("");
  }

  get text(): string {
    return this.state.doc.toString();
  }

  /** Starts a new document, with an empty undo history. */
  loadText(text: string): void {
    this.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** Replaces the text, and keeps the scroll position. */
  updateText(text: string): void {
    if (text !== this.text) this.dispatch({ changes: { from: 0, to: this.state.doc.length, insert: text } });
  }

  /** Underlines the range of `diagnostic`, or removes the underline if there is none. */
  setUnderline(diagnostic: Diagnostic | undefined): void {
    const { range, summary, detail } = diagnostic ?? {};
    const [from, to] = range ? [range.start, range.end].map((position) => getOffset(this.state.doc, position)) : [];
    const message = `${summary}\n${detail}`;
    this.dispatch(setDiagnostics(this.state, range ? [{ from, to, severity: "error", message }] : []));
  }
}
