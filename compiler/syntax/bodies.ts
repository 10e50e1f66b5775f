import { checkKey } from "../../runtime/support/long-keys.js";
import { createRedefinedArgumentError } from "../diagnostics/messages/syntax.js";
import type { Argument, Block, Body } from "./ast.js";
import type { ParseState } from "./state.js";

export function buildBody(state: ParseState, start: number, end: number, items: readonly (Argument | Block)[]): Body {
  const argumentsByName = new Map<string, Argument>();
  const blocks: Block[] = [];
  for (const item of items) {
    if (item.kind === "block") {
      item.labels.forEach(checkKey);
      blocks.push(item);
      continue;
    }
    const previous = argumentsByName.get(checkKey(item.name));
    if (previous) state.throwAtToken(item.start, createRedefinedArgumentError(item.name, previous.range.start.line));
    argumentsByName.set(item.name, item);
  }
  return state.createNode("body", start, end, { arguments: [...argumentsByName.values()], blocks });
}
