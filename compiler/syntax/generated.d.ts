// The build makes generated.js from grammar.peggy.
import type { Node } from "./ast.js";
import type { ParseState } from "./state.js";

export function parse(text: string, options: { startRule: string; state: ParseState }): Node;
