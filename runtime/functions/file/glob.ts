import { EvaluationFailure } from "../../errors/failure.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { sortStrings } from "../../support/sort.js";
import { normalizeString } from "../../support/strings.js";
import { enterNestedValue } from "../../values/values.js";
import { catchFailure, createCallFailure } from "../core/define.js";
import { hasWildcard, matchesSegment, parseSegment } from "./pattern.js";
import { getRelativePath, joinChildPath, resolvePath, splitPath, type FileReader } from "./reader.js";

function collectMatches(fileReader: FileReader, pattern: string): Set<string> {
  const segmentSources = splitPath(pattern);
  const segments = segmentSources.map(parseSegment);
  const matches = new Set<string>();

  function visit(start: string, startIndex: number, depth: number): void {
    let path = start;
    let offset = startIndex;
    while (offset < segmentSources.length && !hasWildcard(segmentSources[offset]))
      path = joinChildPath(path, segmentSources[offset++]);
    // The approximate cost of a file system call.
    const childDepth = enterNestedValue(50, depth);
    const kind = fileReader.kind(path);
    if (kind === "file" && offset === segmentSources.length) matches.add(path);
    if (kind !== "directory" || offset === segmentSources.length) return;

    const names = fileReader.list(path);
    consumeBudget(names.length);
    if (segmentSources[offset] === "**") {
      for (const name of names) visit(joinChildPath(path, name), offset, childDepth);
      // As in Terraform, the segment after `**` matches exactly one name, even if it is also `**`.
      if (offset + 1 < segmentSources.length) offset++;
    }
    const segment = segments[offset];
    for (const name of names) {
      if (!segment)
        throw createCallFailure(
          `the "pattern" argument has the malformed segment ${quoteString(segmentSources[offset])}`,
        );
      if (matchesSegment(segment, name)) visit(joinChildPath(path, name), offset + 1, childDepth);
    }
  }

  visit(".", 0, 0);
  return matches;
}

/**
 * Returns the sorted paths that match `pattern`, relative to `directory`. As in Terraform, wildcards in `directory` are
 * expanded too.
 */
export function findMatchingFiles(
  fileReader: FileReader,
  directory: string,
  pattern: string,
): string[] | EvaluationFailure {
  const base = resolvePath(fileReader, directory);
  if (base instanceof EvaluationFailure) return base;
  const resolvedPattern = resolvePath({ ...fileReader, directory: base }, `./${pattern}`);
  if (resolvedPattern instanceof EvaluationFailure) return resolvedPattern;
  return catchFailure(() => {
    const paths = Array.from(collectMatches(fileReader, resolvedPattern), (path) =>
      normalizeString(getRelativePath(base, path)),
    );
    return sortStrings([...new Set(paths)]);
  });
}
