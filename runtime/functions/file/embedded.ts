// The `FileReader` of generated code. It serves the files that the `include` globs matched at build time.
import { FILE_NOT_INCLUDED } from "../../errors/catalogue.js";
import { UncatchableCallError } from "../../errors/uncatchable.js";
import { quoteString } from "../../support/message-format.js";
import { getOwnProperty } from "../../support/records.js";
import { hasWildcard, matchesSegment, parseSegment } from "./pattern.js";
import type { FileReader, PathBase } from "./reader.js";

/** The segments of a glob that remain to be matched. */
export type GlobSuffix = readonly string[];

/** A file, a directory (as its entry names, if they are embedded), or null for an entry that the build excluded. */
export type EmbeddedEntry = "file" | "directory" | readonly string[] | null;

/**
 * Matches dotfiles, and variables, backend, state and plan files with any backup affix (`prod.tfvars~`, `#.env#`). Such
 * files often contain secrets, so only a literal glob segment matches one.
 */
export const isPrivateName = (name: string): boolean =>
  /^#?\.|\.tf(?:vars|state|plan|backend)|(?<![a-z])tfplan(?![a-z])/i.test(name);

/** Returns `suffix`, and the suffixes in which a leading `**` matches zero directories. */
function expandGlobstar(suffix: GlobSuffix): GlobSuffix[] {
  return suffix[0] === "**" ? [suffix, ...expandGlobstar(suffix.slice(1))] : [suffix];
}

export const splitGlobs = (globs: readonly string[]): GlobSuffix[] =>
  globs.flatMap((glob) => expandGlobstar(glob.split("/")));

/** Matches `name` against the first segment of each suffix, and returns the rest. An empty suffix is a full match. */
export function advanceGlobs(suffixes: readonly GlobSuffix[], name: string): GlobSuffix[] {
  const nextSuffixes = suffixes.flatMap((suffix) => {
    const [segment] = suffix;
    if (segment === undefined || (isPrivateName(name) && /[*?[]/.test(segment))) return [];
    if (segment === "**") return expandGlobstar(suffix);
    const matches = hasWildcard(segment) ? matchesSegment(parseSegment(segment)!, name) : segment === name;
    return matches ? expandGlobstar(suffix.slice(1)) : [];
  });
  return [...new Map(nextSuffixes.map((suffix) => [suffix.join("/"), suffix])).values()];
}

export const isFullyMatched = (suffixes: readonly GlobSuffix[]): boolean => suffixes.some(({ length }) => length === 0);

function createNotIncludedError(path: string): UncatchableCallError {
  return new UncatchableCallError(
    FILE_NOT_INCLUDED,
    quoteString(path),
    (subject) =>
      `The path ${subject} is computed at run time and was not embedded; generated code does not read the file system. ` +
      "Build with an --include glob that matches it. A wildcard never matches dotfiles, or variables, state or plan files.",
  );
}

export function createEmbeddedFileReader(
  pathBase: PathBase,
  globs: readonly string[],
  entries: Readonly<Record<string, EmbeddedEntry>>,
): FileReader {
  /** Whether the globs match `path`, so that its absence from `entries` proves that it did not exist. */
  function wasSearched(path: string): boolean {
    let suffixes = splitGlobs(globs);
    let prefix = "";
    for (const name of path.split("/")) {
      prefix += prefix ? `/${name}` : name;
      if (getOwnProperty(entries, prefix) === null) return false;
      suffixes = advanceGlobs(suffixes, name);
    }
    return isFullyMatched(suffixes);
  }

  return {
    ...pathBase,
    kind(path) {
      const entry = getOwnProperty(entries, path);
      if (entry) return entry === "file" ? entry : "directory";
      if (!wasSearched(path)) throw createNotIncludedError(path);
      return undefined;
    },
    list(directory) {
      const names = entries[directory];
      if (!Array.isArray(names)) throw createNotIncludedError(`${directory}/*`);
      return names;
    },
  };
}

/** Returns a lookup of the value precomputed for each file. It throws for a file that was unreadable or too large. */
export function createContentsLookup<T>(contents: Readonly<Record<string, T>>): (path: string) => T {
  return (path) => {
    const found = getOwnProperty(contents, path);
    if (found !== undefined) return found;
    throw new UncatchableCallError(
      FILE_NOT_INCLUDED,
      quoteString(path),
      (subject) => `The file ${subject} matches --include, but was unreadable at build time or exceeds a limit.`,
    );
  };
}
