// Adds source mappings to a table of astring printers. It writes no code of its own.
import type { Generator, State } from "astring";
import type * as ES from "estree";
import type { Origin } from "./builders.js";
import type { SourceMapper } from "./source-mapper.js";
import { getTokenKey, type TokenKind } from "./source-tokens.js";

export interface PrinterState extends State {
  line: number;
  column: number;
  generator: Record<string, (node: ES.Node, state: PrinterState) => void>;
  mapper: SourceMapper;
  parent: ES.Node | undefined;
  /** The number of children of `parent` that have been printed. Identity cannot tell, since variables are shared. */
  childCount: number;
}

export type NodePrinter = (this: Generator, node: ES.Node, state: PrinterState) => void;

/** A longer string or name maps to its origin as a whole. */
const MAX_MATCHED_LENGTH = 10_000;

/** Returns the keys of the tokens of `kinds` that match `text`. An object key prefers a token before `=`. */
function getKeys(text: string, kinds: TokenKind[], isDefinition = false): string[] {
  return (isDefinition ? ["definition" as const, ...kinds] : kinds).map((kind) => getTokenKey(kind, text));
}

/** Maps each line of a string separately, as a heredoc has them. `raw` is its escaped text after `opener`. */
function mapString(opener: string, raw: string, { mapper, line, column }: PrinterState, isDefinition = false): void {
  if (raw.length > MAX_MATCHED_LENGTH) return;
  for (const { 0: text, index } of raw.matchAll(/(?:[^\\]|\\[^n])+|\\n/g)) {
    const position = { line, column: index === 0 && opener === '"' ? column : column + opener.length + index };
    if (text !== "\\n") mapper.addMapping(position, getKeys(text, ["text", "name"], isDefinition));
  }
}

/** Maps a name that may join the two tokens of an address, as `aws_vpc_main` and `awsVpcMain` do. */
function mapCompoundName(name: string, state: PrinterState, isDefinition: boolean): void {
  const { mapper, line, column } = state;
  const keys = getKeys(name, isDefinition ? ["text", "name"] : ["name", "text"], isDefinition);
  const getPartKeys = (start: number, end?: number): string[] => getKeys(name.slice(start, end), ["text", "name"]);
  const separators =
    name.length > MAX_MATCHED_LENGTH || mapper.hasToken(keys)
      ? []
      : Array.from(name.matchAll(/(?<=_)|(?<=.)(?=[A-Z])/g), ({ index }) => index);
  const separator = separators.find((index) => mapper.hasToken(getPartKeys(index)));
  if (!separator) return mapper.addMapping(state, keys);
  mapper.addMapping(state, getPartKeys(0, separator));
  mapper.addMapping({ line, column: column + separator }, getPartKeys(separator));
}

/** The suffixes that distinguish the variables for one HCL name, as in `name2` and `nameString`. */
const VARIABLE_SUFFIXES = [/\d+$/, /(?<=.)[A-Z][a-z]*\d*$/];

/** Adds the mapping at the start of `node`. */
function mapNodeStart(node: ES.Node, state: PrinterState): void {
  const { mapper, parent } = state;
  const isDefinition = parent?.type === "Property" && (parent.key === node || parent.shorthand);
  if (node.type === "Identifier") {
    const isTopLevelName = state.indentLevel === 0 && parent?.type === "VariableDeclarator";
    if (!("isVariable" in node) || isTopLevelName) return mapCompoundName(node.name, state, isDefinition);
    const isCallee = parent?.type === "CallExpression" && parent.callee === node;
    const stems = isCallee ? [] : VARIABLE_SUFFIXES.map((suffix) => getTokenKey("name", node.name.replace(suffix, "")));
    return mapper.addMapping(state, [...getKeys(node.name, ["name"], isDefinition), ...stems]);
  }
  // The index of a location is unrelated to the source.
  const isScalar = node.type === "Literal" && typeof node.value !== "string" && !(parent && "request" in parent);
  mapper.addMapping(state, isScalar ? [`${node.value}`, getTokenKey("name", `${node.value}`)] : []);
  if (node.type === "Literal" && node.raw) mapString('"', node.raw.slice(1, -1), state, isDefinition);
  if (node.type === "TemplateLiteral") mapString("`", node.quasis[0].value.raw, state);
}

/** Adds the mapping after `node`, since a mapping extends to the next one. */
function mapNodeEnd(node: ES.Node, state: PrinterState): void {
  const { mapper, parent, childCount } = state;
  if (/(Statement|Declaration)$/.test(node.type) && !parent?.type.startsWith("For")) return;
  const isLeftOperand = parent && /^(Binary|Logical)/.test(parent.type) && childCount === 1;
  mapper.addMapping(state, isLeftOperand ? [(parent as ES.BinaryExpression).operator.slice(0, 2)] : []);
  if (parent?.type === "TemplateLiteral") mapString("}", parent.quasis[childCount].value.raw, state);
}

/** A declaration without an origin has that of its value. */
function getOrigin(node: ES.Node & { origin?: Origin }): Origin | undefined {
  const value = node.type === "VariableDeclaration" ? node.declarations[0].init : undefined;
  return node.origin ?? (value ? getOrigin(value) : undefined);
}

export function withMappings(printer: NodePrinter): NodePrinter {
  return function (node, state) {
    const { mapper, parent, childCount } = state;
    const origin = getOrigin(node);
    if (origin) mapper.enterOrigin(origin);
    mapNodeStart(node, state);
    state.parent = node;
    state.childCount = 0;
    printer.call(this, node, state);
    state.parent = parent;
    state.childCount = childCount + 1;
    if (origin) mapper.leaveOrigin();
    mapNodeEnd(node, state);
  };
}
