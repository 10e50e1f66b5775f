// Expands the `include` option: the globs that select which files generated code embeds.
import {
  advanceGlobs,
  isFullyMatched,
  isPrivateName,
  splitGlobs,
  type EmbeddedEntry,
  type GlobSuffix,
} from "../../runtime/functions/file/embedded.js";
import { cleanPath } from "../../runtime/functions/file/path.js";
import { hasWildcard, parseSegment } from "../../runtime/functions/file/pattern.js";
import { isAbsolute, isOutsideRoot, joinChildPath } from "../../runtime/functions/file/reader.js";
import { HclError } from "../../runtime/support/error.js";
import { enterNestedValue } from "../../runtime/values/values.js";
import * as messages from "../diagnostics/messages/files.js";
import type { RootedFileReader } from "./rooted-reader.js";
import { isStateOrPlanFile } from "./state-detection.js";

/** The files and directories that the `include` globs match. */
export interface IncludedFiles {
  readonly globs: readonly string[];
  readonly entries: ReadonlyMap<string, EmbeddedEntry>;
  readonly files: readonly string[];
}

export function normalizeGlobs(globs: readonly string[], fileReader: RootedFileReader): string[] {
  if (!Array.isArray(globs) || globs.some((glob) => typeof glob !== "string"))
    throw messages.createInvalidIncludeError();
  return globs.map((originalGlob) => {
    const glob = cleanPath(originalGlob);
    if (isAbsolute(glob) || (isOutsideRoot(glob) && !fileReader.isReadable(glob)))
      throw messages.createGlobOutsideRootError(originalGlob);
    const malformed = glob.split("/").find((segment) => !parseSegment(segment));
    if (malformed === undefined) return glob.replace(/(?<=^|\/)(?:\*\*\/)+(?=\*\*(?:\/|$))/g, "");
    throw messages.createMalformedGlobError(originalGlob, malformed);
  });
}

const getPrivateNames = (path: string): string[] =>
  path.split("/").filter((name) => name !== "." && isPrivateName(name));

/** Finds the files that `includeGlobs` match. Visits only directories that can contain a match. */
export function findIncludedFiles(fileReader: RootedFileReader, includeGlobs: readonly string[]): IncludedFiles {
  const isDirectory = (glob: string): boolean => !hasWildcard(glob) && fileReader.fileSystem.kind(glob) === "directory";
  const globs = includeGlobs.map((glob) => (isDirectory(glob) ? joinChildPath(glob, "**") : glob));
  const entries = new Map<string, EmbeddedEntry>();
  const files: string[] = [];

  function listCandidateNames(directory: string, remainders: readonly GlobSuffix[]): readonly string[] {
    const nextSegments = remainders.flatMap((remainder) => remainder.slice(0, 1));
    entries.set(directory, "directory");
    if (!nextSegments.some(hasWildcard)) return [...new Set(nextSegments)];
    try {
      const names = [...fileReader.list(directory)].sort();
      entries.set(directory, names);
      return nextSegments.includes("..") ? ["..", ...names] : names;
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      entries.set(directory, null);
      return [];
    }
  }

  /** `ancestors` holds the real paths of the enclosing directories, to detect a cycle of symbolic links. */
  function visitDirectory(directory: string, remainders: readonly GlobSuffix[], ancestors: readonly string[]): void {
    for (const name of listCandidateNames(directory, remainders)) {
      const path = joinChildPath(directory, name);
      const childRemainders = advanceGlobs(remainders, name);
      if (childRemainders.length === 0) continue;
      enterNestedValue(50, ancestors.length);
      const realPath = fileReader.realPath(path);
      const explicitPrivateNames = getPrivateNames(path);
      const isInaccessible =
        !fileReader.isTraversable(path) ||
        ancestors.includes(realPath) ||
        getPrivateNames(realPath).some((privateName) => !explicitPrivateNames.includes(privateName));
      const kind = isInaccessible ? null : fileReader.fileSystem.kind(path);
      if (kind === null) entries.set(path, null);
      else if (kind === "directory") visitDirectory(path, childRemainders, [...ancestors, realPath]);
      else if (kind === "file" && isFullyMatched(childRemainders)) {
        const literalRemainders = remainders.filter(([segment = ""]) => !/[*?[]/.test(segment));
        const isExcluded =
          !isFullyMatched(advanceGlobs(literalRemainders, name)) && isStateOrPlanFile(fileReader.fileSystem, path);
        entries.set(path, isExcluded ? null : kind);
        if (!isExcluded) files.push(path);
      }
    }
  }

  // The source directory and its ancestors are always included, so that `file("")` fails as it does in Terraform.
  for (let path = fileReader.directory; !isOutsideRoot(path); path = cleanPath(`${path}/..`))
    entries.set(path, "directory");
  visitDirectory(".", splitGlobs(globs), ["."]);
  return { globs, entries, files };
}

/** Tests whether a glob in `globs` matches the file at `path`. Unlike `findIncludedFiles`, it lists no directory. */
export function isPathCovered(globs: readonly string[], path: string): boolean {
  const patterns = globs.flatMap((glob) => (hasWildcard(glob) ? glob : [glob, joinChildPath(glob, "**")]));
  return isFullyMatched(path.split("/").reduce(advanceGlobs, splitGlobs(patterns)));
}
