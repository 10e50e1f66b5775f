// Loads the function groups that a source may call. They are found by a textual scan, so that they load in parallel.
import type { Limits } from "../../../runtime/support/limit-options.js";
import type { Files } from "../../files/file-system.js";
import { resolveLimits, type CommonOptions } from "../../options/options.js";
import { functionGroupNames, type FunctionGroupName } from "../../signatures/names.js";
import { FunctionRegistry, type FunctionGroup } from "../../signatures/registry.js";
import { loadChunk } from "./load-chunk.js";

const LOADERS: Record<FunctionGroupName, () => Promise<{ group: FunctionGroup }>> = {
  charset: () => import("../../builtins/groups/charset.js"),
  ciphers: () => import("../../builtins/groups/ciphers.js"),
  collections: () => import("../../builtins/groups/collections.js"),
  encodings: () => import("../../builtins/groups/encodings.js"),
  files: () => import("../../builtins/groups/files.js"),
  gzip: () => import("../../builtins/groups/gzip.js"),
  hashes: () => import("../../builtins/groups/hashes.js"),
  network: () => import("../../builtins/groups/network.js"),
  numeric: () => import("../../builtins/groups/numeric.js"),
  patterns: () => import("../../builtins/groups/patterns.js"),
  strings: () => import("../../builtins/groups/strings.js"),
  time: () => import("../../builtins/groups/time.js"),
  yaml: () => import("../../builtins/groups/yaml.js"),
};

/**
 * Returns a superset of the built-in functions that `text` calls. No call is missed: a name has no escapes, and only
 * whitespace or a comment can separate it from its `(`.
 */
function findCalledNames(text: string): string[] {
  return (
    text.match(new RegExp(String.raw`\b(${[...functionGroupNames.keys()].join("|")})(?=\s*(\(|#|/[/*]))`, "g")) ?? []
  );
}

/** Decodes the escapes in `json`, since the expressions of a `.tf.json` file are inside strings. */
function decodeJsonEscapes(json: string): string {
  return json.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : /[nrt]/.test(letter) ? " " : letter,
  );
}

/** Returns the texts to scan. Skips contents that are not text or exceed `sourceSize`, which the compiler rejects. */
function getSourceTexts(source: string | Files, { sourceSize }: Limits): string[] {
  return Object.values(typeof source === "string" ? [source] : (source ?? {})).flatMap((content) => {
    // UTF-8 takes at most three bytes for a code unit.
    const isDecoded = ArrayBuffer.isView(content) && content.length <= 3 * sourceSize;
    const text = isDecoded ? new TextDecoder().decode(content) : content;
    if (typeof text !== "string" || text.length > sourceSize) return [];
    return /^\s*[[{]/.test(text) ? [text, decodeJsonEscapes(text)] : [text];
  });
}

const loadedGroups = new Map<FunctionGroupName, FunctionGroup>();
/** Has the functions of `loadedGroups`, and is replaced when one is added. */
let builtIns = new FunctionRegistry();

export async function loadFunctionGroups(
  source: string | Files,
  options: CommonOptions = {},
): Promise<FunctionRegistry> {
  const calledNames = new Set(getSourceTexts(source, resolveLimits(options)).flatMap(findCalledNames));
  // A template that is supplied at run time may call any function.
  const mayCallAny = calledNames.has("templatestring");
  const missing = new Set<FunctionGroupName>();
  for (const [name, group] of functionGroupNames)
    if ((mayCallAny || calledNames.has(name)) && !builtIns.has(name)) missing.add(group);
  await Promise.all(
    Array.from(missing, async (name) => {
      loadedGroups.set(name, (await loadChunk(LOADERS[name]())).group);
      builtIns = new FunctionRegistry([...loadedGroups.values()]);
    }),
  );
  return builtIns;
}
