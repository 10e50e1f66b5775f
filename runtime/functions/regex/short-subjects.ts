import { consumeBudget } from "../../support/budget.js";
import { getCodeSets, getRepresentativeCodePoints, type State } from "./automaton.js";
import { hasCode } from "./code-sets.js";

// Backtracking through `^(.*)-(.*)$` can be quadratic, yet on a short subject it is far quicker than a linear engine.

const MIN_TIER_LENGTH = 16;
const MAX_TIER_LENGTH = 256;
const MAX_STATE_COUNT = 200;
const MAX_MEAN_VISIT_COUNT = 1000;

/** Tier 0 is for subjects under 16 code units, tier 1 for those under 32, and so on. */
export function getLengthTier(text: string): number {
  return 32 - Math.clz32(text.length / MIN_TIER_LENGTH);
}

/** Returns the states that consume no input, in topological order. */
function sortEpsilonStates(states: readonly State[]): State[] {
  const finished = new Set<State>();
  const visit = (state: State): void => {
    if (state.codes || finished.has(state)) return;
    state.next.forEach(visit);
    finished.add(state);
  };
  states.forEach(visit);
  return [...finished].reverse();
}

/**
 * Returns an upper bound on the mean states visited per offset, for each tier within `MAX_MEAN_VISIT_COUNT`. The paths
 * to each state are counted with the worst-case code point for that state.
 */
export function getVisitBoundsByTier(states: readonly State[]): number[] {
  const tiers: number[] = [];
  if (states.length > MAX_STATE_COUNT) return tiers;
  const epsilonStates = sortEpsilonStates(states);
  const consumingStates = getRepresentativeCodePoints(getCodeSets(states)).map((code) =>
    states.filter(({ codes }) => codes && hasCode(codes, code)),
  );
  const arriving = new Float64Array(states.length);
  let paths = new Float64Array(states.length);
  let visits = 0;
  for (let length = 1; length <= MAX_TIER_LENGTH && visits <= MAX_MEAN_VISIT_COUNT * length * 2; length++) {
    consumeBudget((states.length * (consumingStates.length + 1)) >> 3);
    paths[states.length - 1]++;
    for (const { id, anchor, next } of epsilonStates) {
      if (anchor !== "^" || length === 1) for (const target of next) paths[target.id] += paths[id];
    }
    visits += paths.reduce((sum, count) => sum + count);
    if (length === MIN_TIER_LENGTH << tiers.length) {
      if (visits > MAX_MEAN_VISIT_COUNT * length) break;
      tiers.push(Math.ceil(visits / length));
    }
    const following = new Float64Array(states.length);
    for (const group of consumingStates) {
      arriving.fill(0);
      for (const { id, next } of group) {
        const target = next[0].id;
        following[target] = Math.max(following[target], (arriving[target] += paths[id]));
      }
    }
    paths = following;
  }
  return tiers;
}
