/** Joins with `/` and resolves `.` and `..` as far as possible. A backslash is a separator too. */
export function joinPaths(...paths: string[]): string {
  const segments: string[] = [];
  for (const segment of paths.join("/").split(/[/\\]/)) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/") || ".";
}

/** Whether `path` is `directory` or is below it. Both are the shortest relative paths from the same base. */
export function containsPath(directory: string, path: string): boolean {
  // `../..` contains `../sibling`, although it is not a prefix of it.
  const isAncestorOfBase = /^\.$|(^|\/)\.\.$/.test(directory);
  return isAncestorOfBase
    ? !`${path}/`.startsWith(`${joinPaths(directory, "..")}/`)
    : `${path}/`.startsWith(`${directory}/`);
}
