import { consumeBudget } from "../../support/budget.js";
import { getNextCodePointOffset } from "../../support/graphemes.js";

/** The matched substring, then each capture: `undefined` for a group that did not participate. */
export type Match = readonly (string | undefined)[] & { readonly 0: string; readonly index: number };

/** The name of each group, or null for one without. */
export type GroupNames = readonly (string | null)[];

/** A compiled regular expression, whichever engine runs it. */
export interface Pattern {
  readonly names: GroupNames;
  /** A global `RegExp` for which `String.prototype.match` and `replace` find exactly Go's matches, if one exists. */
  readonly global: RegExp | undefined;
  /** Consumes budget for subsequent `find` calls that together scan `text` once. */
  consumeSearchBudget(text: string): void;
  /** The first match that starts at `from` or later. */
  find(text: string, from: number): Match | null;
}

/** Calls `visit` for each match. As in Go, an empty match directly after another match is skipped. */
export function forEachMatch(pattern: Pattern, text: string, visit: (match: Match) => void): void {
  let lastEnd = -1;
  for (let from = 0, match; from <= text.length && (match = pattern.find(text, from));) {
    consumeBudget(match.length + 1);
    const end = match.index + match[0].length;
    if (end > lastEnd) visit(match);
    lastEnd = end;
    from = end > match.index ? end : getNextCodePointOffset(text, end);
  }
}
