// Follows the source map from a selection of HCL to the JavaScript that was generated from it.
import { decodedMappings, TraceMap, type EncodedSourceMap } from "@jridgewell/trace-mapping";
import type { Compiled } from "hcl2js/lazy";

/** A range of the generated code, and the offset of the HCL token that it maps to. */
export interface Segment {
  readonly sourceOffset: number;
  readonly from: number;
  readonly to: number;
}

const getLineOffsets = (text: string): number[] => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];

export function getSegments({ code, map }: Compiled, source: string): Segment[] {
  const [sourceLines, codeLines] = [source, `${code}\n`].map(getLineOffsets);
  return decodedMappings(new TraceMap(map as EncodedSourceMap)).flatMap((mappings, line) =>
    mappings.flatMap(([column, , sourceLine, sourceColumn], index) => {
      const from = codeLines[line] + column;
      const to = index + 1 < mappings.length ? codeLines[line] + mappings[index + 1][0] : codeLines[line + 1] - 1;
      if (sourceLine === undefined || to <= from) return [];
      return { sourceOffset: sourceLines[sourceLine] + sourceColumn!, from, to };
    }),
  );
}

/**
 * Returns the segments of the tokens that start between `from` and `to`. For a cursor or a part of a token, returns
 * those of the nearest preceding token on the same line.
 */
export function selectSegments(segments: readonly Segment[], source: string, from: number, to: number): Segment[] {
  // An attribute's token includes its dot.
  const start = from < to && /(?<!\.)\.$/.test(source.slice(Math.max(0, from - 2), from)) ? from - 1 : from;
  const selected = segments.filter(({ sourceOffset }) => sourceOffset >= start && sourceOffset < to);
  if (selected.length > 0) return selected;
  const nearest = segments.reduce(
    (max, { sourceOffset }) => Math.max(max, sourceOffset <= from ? sourceOffset : -1),
    -1,
  );
  if (nearest < 0 || source.slice(nearest, from).includes("\n")) return [];
  return segments.filter(({ sourceOffset }) => sourceOffset === nearest);
}
