// One segment of a path pattern, in the syntax of Terraform's `fileset`: `*`, `?`, `[a-z]`, `[^a-z]`, `{a,b}` and `\`.
import { consumeBudget } from "../../support/budget.js";
import { enterNestedValue } from "../../values/values.js";

/** A `*` wildcard, a predicate on one code point, or the alternatives of `{a,b}`. */
type PatternNode = "*" | ((codePoint: number) => boolean) | PatternNode[][];

export type Segment = readonly PatternNode[];

export const hasWildcard = (source: string): boolean => /[*?[{\\]/.test(source);

/** Returns `undefined` if `source` is malformed. */
export function parseSegment(source: string): Segment | undefined {
  consumeBudget(source.length);
  const characters = [...source];
  let offset = 0;
  let isValid = true;

  function parseLiteral(forbidden = ""): number {
    const isEscaped = characters[offset] === "\\";
    if (isEscaped) offset++;
    const character = characters[offset++];
    isValid &&= character !== undefined && (isEscaped || !forbidden.includes(character));
    return character?.codePointAt(0) ?? 0;
  }

  function parseCharacterClass(): PatternNode {
    const isNegated = characters[offset] === "^";
    if (isNegated) offset++;
    const ranges: [number, number][] = [];
    do {
      const low = parseLiteral("-]");
      ranges.push([low, characters[offset] === "-" ? (offset++, parseLiteral("-]")) : low]);
    } while (isValid && characters[offset] !== "]");
    offset++;
    return (codePoint) => {
      consumeBudget(ranges.length >> 4);
      return ranges.some(([low, high]) => low <= codePoint && codePoint <= high) !== isNegated;
    };
  }

  function parseAlternatives(depth: number): PatternNode {
    const choices: PatternNode[][] = [];
    do choices.push(parseSequence(",}", enterNestedValue(0, depth)));
    while (characters[offset++] === ",");
    isValid &&= characters[offset - 1] === "}";
    return choices;
  }

  function parseSequence(terminators: string, depth: number): PatternNode[] {
    const nodes: PatternNode[] = [];
    while (offset < characters.length && !terminators.includes(characters[offset])) {
      const character = characters[offset];
      if (!"*?[{".includes(character)) {
        const expected = parseLiteral();
        nodes.push((codePoint) => codePoint === expected);
        continue;
      }
      offset++;
      if (character === "[") nodes.push(parseCharacterClass());
      else nodes.push(character === "{" ? parseAlternatives(depth) : character === "*" ? "*" : () => true);
    }
    return nodes;
  }

  const segment = parseSequence("", 0);
  return isValid ? segment : undefined;
}

/** Returns the ascending offsets at which `nodes` can end from `starts`. Tracking all at once avoids backtracking. */
function advanceOffsets(nodes: Segment, codePoints: readonly number[], starts: number[]): number[] {
  let offsets = starts;
  for (const node of nodes) {
    if (offsets.length === 0) break;
    consumeBudget(1 + (codePoints.length >> 3));
    const previous = offsets;
    if (node === "*")
      offsets = Array.from({ length: codePoints.length + 1 - previous[0] }, (_, distance) => previous[0] + distance);
    else if (Array.isArray(node)) {
      consumeBudget(node.length * previous.length);
      offsets = [...new Set(node.flatMap((choice) => advanceOffsets(choice, codePoints, previous)))].sort(
        (a, b) => a - b,
      );
    } else
      offsets = previous
        .filter((offset) => offset < codePoints.length && node(codePoints[offset]))
        .map((offset) => offset + 1);
  }
  return offsets;
}

export function matchesSegment(segment: Segment, name: string): boolean {
  const codePoints = Array.from(name, (character) => character.codePointAt(0)!);
  return advanceOffsets(segment, codePoints, [0]).at(-1) === codePoints.length;
}
