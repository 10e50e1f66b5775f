// The `FileReader` interface, and the resolution of path arguments against the root directory.
import { FILE_OUTSIDE_THE_ROOT } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { UncatchableCallError } from "../../errors/uncatchable.js";
import { consumeBudget } from "../../support/budget.js";
import { quoteString } from "../../support/message-format.js";
import { createCallFailure } from "../core/define.js";
import { cleanPath } from "./path.js";

export type Mount = readonly [absolutePath: string, pathFromRoot: string];

/** The directories against which path arguments are resolved. */
export interface PathBase {
  /** The base of relative paths, relative to the root. */
  readonly directory: string;
  /** The absolute paths that refer to the root. */
  readonly roots: readonly string[];
  readonly home?: string;
  /**
   * The module directories outside the root. If present, a resolved path may leave the root, and `FileReader.kind` must
   * check it.
   */
  readonly externalModules?: readonly Mount[];
}

/** The file system of the file functions. Paths are clean and root-relative. It throws for an inaccessible path. */
export interface FileReader extends PathBase {
  kind(path: string): "file" | "directory" | undefined;
  /** Returns the entry names of `directory`, for which `kind` must have returned "directory". */
  list(directory: string): readonly string[];
}

/** Linux's `PATH_MAX`. */
const MAX_PATH_LENGTH = 4096;

export const isAbsolute = (path: string): boolean => /^(?:[A-Za-z]:)?\//.test(path);
export const isOutsideRoot = (path: string): boolean => /^\.\.(?:\/|$)/.test(path);
export const joinChildPath = (directory: string, name: string): string =>
  directory === "." ? name : `${directory}/${name}`;

export const splitPath = (path: string): string[] => path.split("/").filter((name) => name !== "" && name !== ".");

/** The relative path from `directory` to `path`. Both are clean and have the same base. */
export function getRelativePath(directory: string, path: string): string {
  const [base, segments] = [directory, path].map(splitPath);
  let commonCount = 0;
  while (commonCount < base.length && base[commonCount] === segments[commonCount]) commonCount++;
  return [...base.slice(commonCount).fill(".."), ...segments.slice(commonCount)].join("/") || ".";
}

export function createOutsideRootError(path: string): UncatchableCallError {
  return new UncatchableCallError(
    FILE_OUTSIDE_THE_ROOT,
    quoteString(path),
    (subject) =>
      `The path ${subject} is outside the root and the calling module's directory. --root can widen the root.`,
  );
}

/** Resolves `pathArgument` to a clean, root-relative path. Throws if it is outside the root. */
export function resolvePath(
  { directory, roots, externalModules }: PathBase,
  pathArgument: string,
): string | EvaluationFailure {
  if (pathArgument.length > MAX_PATH_LENGTH)
    return createCallFailure(
      `the path must have at most ${MAX_PATH_LENGTH} characters; received ${pathArgument.length}`,
    );
  consumeBudget(10);
  let path: string | undefined;
  if (isAbsolute(pathArgument)) {
    const absolutePath = `${cleanPath(pathArgument)}/`;
    const mounts = [...roots.map((root): Mount => [root, "."]), ...(externalModules ?? [])];
    const mount = mounts.find(([absolute]) => absolutePath.startsWith(absolute.replace(/\/?$/, "/")));
    path = mount && cleanPath(`${mount[1]}/${absolutePath.slice(mount[0].length)}`);
  } else path = cleanPath(`${directory}/${pathArgument}`);
  if (!path || (isOutsideRoot(path) && !externalModules)) throw createOutsideRootError(pathArgument);
  return path;
}

/** Replaces a leading `~` with `home`. Returns `undefined` if `path` starts with `~` and `home` is undefined. */
export function expandHome(path: string, home: string | undefined): string | EvaluationFailure | undefined {
  if (path[0] !== "~") return path;
  if (!/^~(?:[/\\]|$)/.test(path))
    return createCallFailure(`~ expands only to the current user's home directory; received ${quoteString(path)}`);
  return home && cleanPath(`${home}/${path.slice(1)}`);
}

/** `resolvePath` for the path of a file, which may start with `~`. */
export function resolveFile(pathBase: PathBase, pathArgument: string): string | EvaluationFailure {
  const expanded = expandHome(pathArgument, pathBase.home);
  if (expanded === undefined) throw createOutsideRootError(pathArgument);
  return expanded instanceof EvaluationFailure ? expanded : resolvePath(pathBase, expanded);
}
