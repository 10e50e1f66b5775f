import { consumeStringBudget } from "../support/budget.js";
import type { InstanceKey } from "./model.js";

function escapeMatch(match: string): string {
  if (match === "$" || match === "%") return match + match;
  if ('"\\\n\r\t'.includes(match)) return JSON.stringify(match).slice(1, -1);
  const hexDigits = match.codePointAt(0)!.toString(16);
  return hexDigits.length > 4 ? `\\U${hexDigits.padStart(8, "0")}` : `\\u${hexDigits.padStart(4, "0")}`;
}

/** Formats `key` as in a Terraform address, including the brackets. */
export function formatInstanceKey(key: InstanceKey): string {
  if (typeof key !== "string") return key === undefined ? "" : `[${key}]`;
  consumeStringBudget(key.length);
  if (/^[ !#&-[\]-~]*$/.test(key)) return `["${key}"]`;
  return `["${key.replace(/["\\]|[$%](?=\{)|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escapeMatch)}"]`;
}

function unescapeMatch(match: string): string {
  if (match[0] !== "\\") return match.slice(1);
  if (match.length === 2) return JSON.parse(`"${match}"`) as string;
  return String.fromCodePoint(parseInt(match.slice(2), 16));
}

const ESCAPE_PATTERN = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\$\$\{|%%\{/g;
const NAME_PATTERN = String.raw`[^\s.[\]"]+`;
const KEY_PATTERN = String.raw`(?:\[(?:(\d+)|"((?:[^"\\]|\\.)*)")\])?`;

/** Parses a resource address. `keys` has an entry, possibly undefined, for each module call and for the resource. */
export function parseAddress(source: string): { address: string; keys: InstanceKey[] } | undefined {
  const stepPattern = new RegExp(
    String.raw`(?:(module\.${NAME_PATTERN})|((?:data\.|ephemeral\.)?${NAME_PATTERN}\.${NAME_PATTERN}))${KEY_PATTERN}(\.|$)`,
    "ys",
  );
  const keys: InstanceKey[] = [];
  let address = "";
  for (let match; (match = stepPattern.exec(source));) {
    const [, module, resource, index, quoted, dot] = match;
    address += (module ?? resource) + dot;
    keys.push(index ? Number(index) : quoted?.replace(ESCAPE_PATTERN, unescapeMatch).normalize());
    if (resource) return dot ? undefined : { address, keys };
  }
  return undefined;
}
