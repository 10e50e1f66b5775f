import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { Segment } from "./segments.js";

const mark = Decoration.mark({ class: "mapped" });
const targetMark = Decoration.mark({ class: "mapped scroll-target" });
const setHighlights = StateEffect.define<DecorationSet>();

const highlightField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (current, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setHighlights))?.value ?? (docChanged ? Decoration.none : current),
  provide: (field) => EditorView.decorations.from(field),
});

/** Scrolls only `view`. The default handler would also scroll a narrow page away from the HCL. */
const scrollHandler = EditorView.scrollHandler.of((view) => {
  const { scrollDOM, contentDOM } = view;
  const target = contentDOM.querySelector(".scroll-target")?.getBoundingClientRect();
  if (!target) return false;
  const pane = scrollDOM.getBoundingClientRect();
  const textLeft = pane.left + contentDOM.offsetLeft;
  const textWidth = scrollDOM.clientWidth - contentDOM.offsetLeft;
  if (target.top < pane.top || target.bottom > pane.top + scrollDOM.clientHeight)
    scrollDOM.scrollTop += target.top - pane.top - scrollDOM.clientHeight / 4;
  if (target.left < textLeft || target.right > textLeft + textWidth)
    scrollDOM.scrollLeft += target.left - textLeft - textWidth / 4;
  return true;
});

export const highlighting: Extension = [highlightField, scrollHandler];

/** Returns the first segment of the line that has the most highlighted code. */
function findScrollTarget({ state }: EditorView, segments: readonly Segment[]): Segment | undefined {
  const lines = [...Map.groupBy(segments, ({ from }) => state.doc.lineAt(from).number).values()];
  const getLength = (line: Segment[]): number => line.reduce((length, { from, to }) => length + to - from, 0);
  return lines.sort((left, right) => getLength(right) - getLength(left))[0]?.[0];
}

export function highlightSegments(view: EditorView, segments: readonly Segment[]): void {
  const target = findScrollTarget(view, segments);
  const marks = segments.map((segment) => (segment === target ? targetMark : mark).range(segment.from, segment.to));
  const scrollEffects = target ? [EditorView.scrollIntoView(target.from)] : [];
  view.dispatch({ effects: [setHighlights.of(Decoration.set(marks)), ...scrollEffects] });
}
