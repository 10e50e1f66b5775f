import { HclError, parse } from "hcl2js/lazy";
import type { SourceKind } from "./protocol.js";

const TRIVIA = String.raw`(?:\s|(?:#|//).*(?!.)|/\*(?:(?!\*/)[^])*\*/)*`;
const NAME = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*(?![\p{ID_Continue}-])`;
/** A body is empty, or starts with a name and then `=`, `{` or a label. No expression does. */
const BODY_START = new RegExp(String.raw`^${TRIVIA}(?:$|${NAME}${TRIVIA}(?:=(?!=)|["{]|${NAME}))`, "u");

/** One of these makes a module, so that a misspelled block next to it is an error. */
const MODULE_BLOCK_TYPES = ["resource", "module", "output"];
/** Other tools have these too, so they make a module only if there is nothing else. */
const SHARED_BLOCK_TYPES = "variable locals data terraform provider check ephemeral import moved removed".split(" ");

/** Returns undefined for a body with a syntax error, which is the same error in a module and a configuration file. */
export function detectSourceKind(source: string): SourceKind | undefined {
  if (!BODY_START.test(source)) return "expression";
  try {
    const body = parse(source, { as: "body" });
    const types = body.blocks.map(({ type }) => type);
    if (types.some((type) => MODULE_BLOCK_TYPES.includes(type))) return "module";
    const hasOnlySharedBlocks = body.arguments.length === 0 && types.every((type) => SHARED_BLOCK_TYPES.includes(type));
    return types.length > 0 && hasOnlySharedBlocks ? "module" : "config";
  } catch (error) {
    if (error instanceof HclError) return undefined;
    throw error;
  }
}
