import type { HclFunction } from "../../runtime/functions/core/define.js";
import type { FunctionGroupName } from "../signatures/names.js";
import { FunctionRegistry, type FunctionGroup } from "../signatures/registry.js";
import { group as charset } from "./groups/charset.js";
import { group as ciphers } from "./groups/ciphers.js";
import { group as collections } from "./groups/collections.js";
import { group as encodings } from "./groups/encodings.js";
import { group as files } from "./groups/files.js";
import { group as gzip } from "./groups/gzip.js";
import { group as hashes } from "./groups/hashes.js";
import { group as network } from "./groups/network.js";
import { group as numeric } from "./groups/numeric.js";
import { group as patterns } from "./groups/patterns.js";
import { group as strings } from "./groups/strings.js";
import { group as time } from "./groups/time.js";
import { group as yaml } from "./groups/yaml.js";

const GROUPS: Record<FunctionGroupName, FunctionGroup> = {
  charset,
  ciphers,
  collections,
  encodings,
  files,
  gzip,
  hashes,
  network,
  numeric,
  patterns,
  strings,
  time,
  yaml,
};

/** Every built-in function, for the synchronous entry points, which cannot wait for a group to load. */
export const ALL_FUNCTIONS = /* @__PURE__ */ new FunctionRegistry(/* @__PURE__ */ Object.values(GROUPS));

export function listBuiltInFunctions(): Map<string, HclFunction> {
  return new Map(Array.from(ALL_FUNCTIONS.builtIns, ([name, { definition }]) => [name, definition]));
}
