import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { hcl } from "codemirror-lang-hcl";

const keywordMark = Decoration.mark({ class: "keyword" });

/** The grammar expects a body, so in a bare expression it reads the keywords of a `for` as identifiers. */
const keywordHighlighting = EditorView.decorations.of(({ state, viewport }) => {
  const matches = state.sliceDoc(viewport.from, viewport.to).matchAll(/(?<![\w.-])(?:for|in|if)(?=\s+[^\s=])/g);
  const marks = Array.from(matches, ({ 0: word, index }) =>
    keywordMark.range(viewport.from + index, viewport.from + index + word.length),
  );
  return Decoration.set(marks.filter(({ from }) => syntaxTree(state).resolveInner(from, 1).name === "Identifier"));
});

export const hclLanguage: Extension = [hcl(), keywordHighlighting];
