import type { GroupNames } from "./pattern.js";

/** Matches a quoted literal, an escape, a character class, or the start of a capture group. */
const TOKEN = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\]?|\((?:\?P?<(\w+)>|(?!\?))/gs;

/** Removes the group names from `pattern`. Go allows duplicate names, which `RegExp` and re2js reject. */
export function stripGroupNames(pattern: string): { source: string; names: GroupNames } {
  const names: (string | null)[] = [];
  const source = pattern.replace(TOKEN, (token: string, name: string | undefined, offset: number) => {
    if (token[0] !== "(") return token;
    names.push(name ?? null);
    // A following `?` is a syntax error. Keep the name, so that it does not become a valid `(?` group.
    return pattern[offset + token.length] === "?" ? token : "(";
  });
  return { source, names };
}
