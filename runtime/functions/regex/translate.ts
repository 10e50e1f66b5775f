import { buildStates } from "./automaton.js";
import { getMaxVisitCount } from "./backtracking.js";
import type { Translation } from "./native.js";
import { getVisitBoundsByTier } from "./short-subjects.js";
import { getChildren, parsePattern, type Anchor, type Node, type SetNode } from "./syntax.js";

const MAX_PATTERN_LENGTH = 1000;

const ANCHORS: Readonly<Record<Anchor, string>> = {
  "^": "^",
  $: "$",
  "line^": "(?<=^|\\n)",
  line$: "(?=$|\\n)",
  "\\b": "\\b",
};

function mayBeEmpty(node: Node): boolean {
  if (node.kind === "choice") return node.children.some(mayBeEmpty);
  return node.kind !== "set" && ((node.kind === "repeat" && node.min === 0) || getChildren(node).every(mayBeEmpty));
}

function hasCapture(node: Node): boolean {
  return node.kind === "capture" || getChildren(node).some(hasCapture);
}

function maySkipCapture(node: Node): boolean {
  const isOptional = node.kind === "choice" || (node.kind === "repeat" && node.min === 0);
  return isOptional ? hasCapture(node) : getChildren(node).some(maySkipCapture);
}

/** RE2 and JavaScript differ only in loops: JavaScript rejects an empty iteration, and resets captures in each one. */
function hasSameSemantics(node: Node): boolean {
  if (node.kind === "repeat" && node.max > 1 && (mayBeEmpty(node.body) || maySkipCapture(node.body))) return false;
  return getChildren(node).every(hasSameSemantics);
}

function formatNode(node: Node): string {
  if (node.kind === "set") return node.source;
  if (node.kind === "anchor") return ANCHORS[node.anchor];
  if (node.kind === "capture") return `(${formatNode(node.body)})`;
  if (node.kind !== "repeat") {
    const childSources = node.children.map(formatNode);
    return node.kind === "choice" ? `(?:${childSources.join("|")})` : childSources.join("");
  }
  const { body, min, max, lazy } = node;
  const inner = formatNode(body);
  if (min === 1 && max === 1) return inner;
  // To JavaScript even `?` is a loop.
  if (mayBeEmpty(body)) return lazy ? `(?:|${inner})` : `(?:${inner}|)`;
  const unbounded = min === 0 ? "*" : min === 1 ? "+" : `{${min},}`;
  const count = max === Infinity ? unbounded : max === 1 ? "?" : min === max ? `{${min}}` : `{${min},${max}}`;
  const isAtom = body.kind !== "sequence" && body.kind !== "repeat";
  return (isAtom ? inner : `(?:${inner})`) + count + (lazy ? "?" : "");
}

/** Returns the set under an unbounded repetition at the start of `node`, such as `\s` in `\s+$`. */
function findLeadingRun(node: Node | undefined): SetNode | undefined {
  if (node?.kind === "sequence" || node?.kind === "capture") return findLeadingRun(getChildren(node)[0]);
  return node?.kind === "repeat" && node.max === Infinity && node.body.kind === "set" ? node.body : undefined;
}

export interface Translations {
  /** A translation that finds all matches in linear time for any subject. */
  readonly linear?: Translation;
  /** If `linear` is absent, a translation for each length tier in which backtracking is cheap. */
  readonly short: readonly Translation[];
}

/** The `RegExp`s that provably have the matches and captures of an RE2 pattern whose groups have no names. */
export function translatePattern(pattern: string): Translations {
  const root = pattern.length <= MAX_PATTERN_LENGTH ? parsePattern(pattern) : undefined;
  // The analyses also require that every loop iteration consumes input.
  const states = root && hasSameSemantics(root) && buildStates(root);
  if (!states) return { short: [] };
  const source = formatNode(root);
  const search = new RegExp(source, "gu");
  const matchesEmpty = mayBeEmpty(root);
  let visits = getMaxVisitCount(states, []);
  if (visits) return { linear: [search, null, visits, matchesEmpty], short: [] };

  // If an attempt at the start of a run fails, so do those inside it. Skipping them removes the quadratic cost.
  const run = matchesEmpty ? undefined : findLeadingRun(root);
  visits = run && getMaxVisitCount(states, run.codes);
  if (!run || !visits) return { short: getVisitBoundsByTier(states).map((mean) => [search, null, mean, matchesEmpty]) };
  const skipping = new RegExp(`(?<!${run.source})${source}`, "gu");
  return { linear: [skipping, new RegExp(source, "uy"), visits, false], short: [] };
}
