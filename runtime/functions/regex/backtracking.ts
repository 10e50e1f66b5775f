import { consumeBudget } from "../../support/budget.js";
import { getCodeSets, getRepresentativeCodePoints, type State } from "./automaton.js";
import { getNamedClass, hasCode, type CodeSet } from "./code-sets.js";
import type { Anchor } from "./syntax.js";

// A backtracking engine tries NFA paths in priority order until one matches. At each offset it visits at most the live
// paths that outrank any matched path. This module enumerates every reachable list of live paths. If there are few, the
// cost per offset is bounded, and finding all matches takes linear time.

const MAX_VISITS_PER_OFFSET = 400;
/** Backtracking does not merge paths that reach the same state. Many duplicates indicate unbounded growth. */
const MAX_DUPLICATE_PATH_COUNT = 6;
/** Bounds the time of the analysis itself. */
const MAX_ANALYSIS_COST = 300_000;

/** The sentinel code point before the start and after the end of the subject. */
const EDGE = -1;

/**
 * Returns an upper bound on the states that a global search visits per offset, or `undefined` if none is found. No
 * attempt starts directly after a code point in `skipped`, except at the end of a match.
 */
export function getMaxVisitCount(states: readonly State[], skipped: CodeSet): number | undefined {
  const start = states.at(-1)!;
  const usesAnchor = (anchor: Anchor): boolean => states.some((state) => state.anchor === anchor);
  const word = usesAnchor("\\b") ? getNamedClass("w")! : [];
  const newline: CodeSet = usesAnchor("line^") || usesAnchor("line$") ? [[10, 10]] : [];
  const sets = [...getCodeSets(states), skipped, word, newline];
  const samples = [EDGE, ...getRepresentativeCodePoints(sets)];
  let analysisCost = 0;

  const matchesAnchor = (anchor: Anchor, before: number, after: number): boolean => {
    if (anchor === "\\b") return hasCode(word, before) !== hasCode(word, after);
    const adjacent = anchor.endsWith("^") ? before : after;
    return adjacent === EDGE || (adjacent === 10 && anchor.startsWith("line"));
  };
  const getContextKey = (code: number): string =>
    [word, newline, skipped].map((codes) => Number(hasCode(codes, code))).join("");
  const contexts = samples.map(getContextKey);

  let maxVisitCount = 0;
  const seen = new Set<string>();
  const pending: [paths: State[], before: number][] = [[[], EDGE]];
  for (const [paths, before] of pending) {
    for (const [sample, after] of samples.entries()) {
      const nextPaths: State[] = [];
      let visits = 0;
      const accepts = (state: State): boolean => {
        if (++visits > MAX_VISITS_PER_OFFSET) return true;
        if (state.anchor && !matchesAnchor(state.anchor, before, after)) return false;
        if (!state.codes) return state.next.length === 0 || state.next.some(accepts);
        if (hasCode(state.codes, after)) nextPaths.push(state.next[0]);
        return false;
      };
      if (paths.some(accepts) || !hasCode(skipped, before)) accepts(start);
      consumeBudget(visits + 1);
      analysisCost += visits + 1;
      if (visits > MAX_VISITS_PER_OFFSET || analysisCost > MAX_ANALYSIS_COST) return undefined;
      maxVisitCount = Math.max(maxVisitCount, visits);
      const key = `${contexts[sample]} ${nextPaths.map(({ id }) => id).join()}`;
      if (after === EDGE || seen.has(key)) continue;
      if (nextPaths.length - new Set(nextPaths).size > MAX_DUPLICATE_PATH_COUNT) return undefined;
      seen.add(key);
      pending.push([nextPaths, after]);
    }
  }
  return maxVisitCount;
}
