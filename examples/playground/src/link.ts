// Encodes a state as a URL fragment. Links of every version must keep opening.
import { SOURCE_FILENAMES, TEXT_FIELDS, type State } from "./protocol.js";

export function encodeState(state: State): string {
  const fields = Object.entries({ version: "2", ...state }).filter(([, text]) => text !== "");
  return `#${new URLSearchParams(fields)}`;
}

/** Version 1 has no `version` field, and its `mode` is "expression" or "module". */
function decodeKind(fields: URLSearchParams): string | undefined {
  if (fields.get("version") === "2") return fields.get("kind") ?? "auto";
  const mode = fields.get("mode");
  return mode === "expression" ? "auto" : mode === "module" ? mode : undefined;
}

export function decodeState(hash: string): State | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const kind = decodeKind(fields) ?? "";
  if (kind !== "auto" && !Object.hasOwn(SOURCE_FILENAMES, kind)) return undefined;
  return { kind, ...Object.fromEntries(TEXT_FIELDS.map((name) => [name, fields.get(name) ?? ""])) } as State;
}
