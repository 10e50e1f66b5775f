import { consumeBudget } from "../../support/budget.js";
import { checkStringLength } from "../../support/strings.js";
import { stringType } from "../../values/types.js";
import { defineFunction } from "../core/define.js";

// Paths have POSIX semantics on every platform.

/** Go's `path.Clean`: returns the shortest lexically equivalent path. */
export function cleanPath(path: string): string {
  consumeBudget(path.length);
  const isRooted = path[0] === "/";
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && (isRooted || (segments.at(-1) ?? "..") !== "..")) segments.pop();
    else segments.push(segment);
  }
  return (isRooted ? "/" : "") + segments.join("/") || ".";
}

/** Returns the last segment of a path. */
export const basename = /* @__PURE__ */ defineFunction(
  {
    name: "basename",
    parameters: [{ name: "path", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (path) => {
    let end = checkStringLength(path).length;
    while (end > 0 && path[end - 1] === "/") end--;
    return end > 0 ? path.slice(path.lastIndexOf("/", end - 1) + 1, end) : path ? "/" : ".";
  },
);

/** Returns a path without its last segment. */
export const dirname = /* @__PURE__ */ defineFunction(
  {
    name: "dirname",
    parameters: [{ name: "path", type: stringType }],
    returns: stringType,
    infallible: true,
  },
  (path) => {
    const end = checkStringLength(path).lastIndexOf("/");
    const isClean = end > 0 && !/^\.|\/[./]/.test(path);
    return isClean ? path.slice(0, end) : cleanPath(path.slice(0, end + 1));
  },
);
