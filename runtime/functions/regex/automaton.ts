import { consumeBudget } from "../../support/budget.js";
import { hasCode, type CodeSet } from "./code-sets.js";
import type { Anchor, Node } from "./syntax.js";

/**
 * An NFA state. It consumes a code point, tests an anchor, or is an epsilon transition. It accepts if `next` is empty.
 */
export interface State {
  readonly id: number;
  readonly codes?: CodeSet;
  readonly anchor?: Anchor;
  next: State[];
}

const MAX_STATE_COUNT = 3000;

/** Builds the NFA of `root`, or returns `undefined` above `MAX_STATE_COUNT`. The last state is the start state. */
export function buildStates(root: Node): State[] | undefined {
  const states: State[] = [];
  const addState = (next: State[], codes?: CodeSet, anchor?: Anchor): State => {
    consumeBudget(1);
    states.push({ id: states.length, codes, anchor, next });
    return states.at(-1)!;
  };
  const buildNode = (node: Node, next: State): State => {
    if (states.length > MAX_STATE_COUNT) return next;
    if (node.kind === "set") return addState([next], node.codes);
    if (node.kind === "anchor") return addState([next], undefined, node.anchor);
    if (node.kind === "capture") return buildNode(node.body, next);
    if (node.kind !== "repeat") {
      if (node.kind === "choice") return addState(node.children.map((child) => buildNode(child, next)));
      return node.children.reduceRight((rest, child) => buildNode(child, rest), next);
    }
    const orderByPriority = (loopBody: State): State[] => (node.lazy ? [next, loopBody] : [loopBody, next]);
    let entry = next;
    if (node.max === Infinity) {
      entry = addState([]);
      entry.next = orderByPriority(buildNode(node.body, entry));
    } else {
      for (let count = node.min; count < node.max; count++)
        entry = addState(orderByPriority(buildNode(node.body, entry)));
    }
    for (let count = 0; count < node.min; count++) entry = buildNode(node.body, entry);
    return entry;
  };
  addState([buildNode(root, addState([]))]);
  return states.length > MAX_STATE_COUNT ? undefined : states;
}

export function getCodeSets(states: readonly State[]): CodeSet[] {
  return [...new Set(states.flatMap(({ codes }) => (codes ? [codes] : [])))];
}

/** Returns one code point from each equivalence class of membership in `sets`. */
export function getRepresentativeCodePoints(sets: readonly CodeSet[]): number[] {
  const starts = new Set([0, ...sets.flat().flatMap(([low, high]) => [low, high + 1])]);
  consumeBudget((starts.size * sets.length) >> 2);
  const classes = [...starts].map(
    (code) => [sets.map((codes) => Number(hasCode(codes, code))).join(""), code] as const,
  );
  return [...new Map(classes).values()];
}
