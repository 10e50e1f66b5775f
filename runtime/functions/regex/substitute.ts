import { checkLengthLimit, consumeBudget } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { memoizeByString } from "../../support/memoize.js";
import { checkStringLength, normalizeString } from "../../support/strings.js";
import { forEachMatch, type Pattern } from "./pattern.js";

/** Literal strings at even indexes, and group numbers or names at odd indexes. */
type Replacement = readonly (string | number)[];

/** As in Go, names are matched greedily: `$1_` refers to a group named `1_`. */
function parseReplacement(source: string): Replacement {
  const segments: (string | number)[] = [];
  let text = "";
  let copied = 0;
  for (const found of source.matchAll(/\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu)) {
    consumeBudget(4);
    const name: string | undefined = found[1] ?? found[2];
    text += source.slice(copied, found.index + (name ? 0 : 1));
    copied = found.index + found[0].length;
    if (!name) continue;
    segments.push(text, /^(?:0|[1-9]\d{0,8})$/.test(name) ? Number(name) : name);
    text = "";
  }
  segments.push(text + source.slice(copied));
  return segments;
}

const getParsedReplacement = /* @__PURE__ */ memoizeByString(parseReplacement);

/** Returns the pattern in the `substr` argument of `replace`, or `undefined` if it is not delimited by slashes. */
export function extractDelimitedPattern(search: string): string | undefined {
  return search.length > 1 && search[0] === "/" && search.endsWith("/") ? search.slice(1, -1) : undefined;
}

export function replaceMatches(pattern: Pattern, text: string, replacement: string): string {
  const { names, global } = pattern;
  pattern.consumeSearchBudget(text);
  const isLiteral = !checkStringLength(replacement).includes("$");
  // A native `replace` cannot be interrupted, so it is used only if `worstCase` is within the limits.
  const worstCase = text.length * (replacement.length + 1);
  if (
    global &&
    isLiteral &&
    worstCase <= Math.min(evaluationState.remainingBudget, evaluationState.limits.stringLength)
  ) {
    consumeBudget(text.length >> 2);
    return normalizeString(checkStringLength(text.replace(global, replacement)));
  }

  const segments = isLiteral ? [replacement] : getParsedReplacement(replacement);
  let result = "";
  let copied = 0;
  forEachMatch(pattern, text, (match) => {
    result += text.slice(copied, match.index) + segments[0];
    checkLengthLimit(result.length);
    for (let offset = 1; offset < segments.length; offset += 2) {
      consumeBudget(match.length);
      const reference = segments[offset];
      const group =
        typeof reference === "number"
          ? match[reference]
          : match.find((found, index) => found !== undefined && names[index - 1] === reference);
      result += (group ?? "") + segments[offset + 1];
      checkLengthLimit(result.length);
    }
    copied = match.index + match[0].length;
  });
  return normalizeString(checkStringLength(result + text.slice(copied)));
}
