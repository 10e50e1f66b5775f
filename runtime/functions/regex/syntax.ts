import { consumeBudget } from "../../support/budget.js";
import {
  complementCodeSet,
  foldCase,
  formatCodeSet,
  formatRanges,
  getCategoryCodes,
  getNamedClass,
  unionCodeSets,
  type CodeSet,
} from "./code-sets.js";

/** `^` and `$` are the ends of the text, `line^` and `line$` those of a line. */
export type Anchor = "^" | "$" | "line^" | "line$" | "\\b";

export interface SetNode {
  readonly kind: "set";
  readonly codes: CodeSet;
  /** The `RegExp` source of `codes`. A Unicode category is written by name, not as ranges. */
  readonly source: string;
}

export type Node =
  | SetNode
  | { readonly kind: "anchor"; readonly anchor: Anchor }
  | { readonly kind: "sequence" | "choice"; readonly children: readonly Node[] }
  | { readonly kind: "capture"; readonly body: Node }
  | {
      readonly kind: "repeat";
      readonly body: Node;
      readonly min: number;
      readonly max: number;
      readonly lazy: boolean;
    };

const MAX_GROUP_DEPTH = 20;
/** Each category adds hundreds of ranges to the analysis and to the compiled `RegExp`. */
const MAX_CATEGORY_COUNT = 16;
/** RE2's limit on the product of nested repetition counts. */
const MAX_REPEAT_COUNT = 1000;
const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };

class UnsupportedSyntax {}

function createSetNode(codes: CodeSet): SetNode {
  return { kind: "set", codes, source: formatCodeSet(codes) };
}

class Parser {
  private offset = 0;
  private flags = "";
  private categories = 0;

  constructor(private readonly source: string) {}

  parseRoot(): Node {
    const node = this.parseAlternation(0);
    if (this.offset < this.source.length) throw new UnsupportedSyntax();
    return node;
  }

  private consume(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.offset;
    const found = token.exec(this.source);
    if (found) this.offset = token.lastIndex;
    return found;
  }

  private parseAlternation(depth: number): Node {
    if (depth > MAX_GROUP_DEPTH) throw new UnsupportedSyntax();
    const children = [this.parseSequence(depth)];
    while (this.consume(/\|/y)) children.push(this.parseSequence(depth));
    return children.length === 1 ? children[0] : { kind: "choice", children };
  }

  private parseSequence(depth: number): Node {
    const children: Node[] = [];
    while (!this.consume(/(?=[|)]|$)/y)) {
      const setting = this.consume(/\(\?(?!\))([imsU]*)(?:-([imsU]+))?\)/y);
      if (setting) this.setFlags(setting);
      else children.push(this.parseQuantifier(this.parseAtom(depth)));
    }
    return children.length === 1 ? children[0] : { kind: "sequence", children };
  }

  private setFlags([, on, off = ""]: RegExpExecArray): void {
    this.flags = [...new Set(this.flags + on)].filter((flag) => !off.includes(flag)).join("");
  }

  private parseQuantifier(body: Node): Node {
    const found = this.consume(/(?:([*+?])|\{(0|[1-9]\d{0,3})(?:,(0|[1-9]\d{0,3}|))?\})(\??)/y);
    if (!found) return body;
    const [, sign, minDigits, maxDigits = minDigits, reluctant] = found;
    const min = sign ? Number(sign === "+") : Number(minDigits);
    const max = sign === "?" ? 1 : maxDigits ? Number(maxDigits) : Infinity;
    const node: Node = { kind: "repeat", body, min, max, lazy: (reluctant !== "") !== this.flags.includes("U") };
    if (min > max || max === 0 || getRepeatCount(node) > MAX_REPEAT_COUNT) throw new UnsupportedSyntax();
    return node;
  }

  private parseAtom(depth: number): Node {
    const group = this.consume(/\((?:\?([imsU]*)(?:-([imsU]+))?:)?/y);
    if (group) {
      const outerFlags = this.flags;
      const captures = group[0] === "(";
      if (!captures) this.setFlags(group);
      const body = this.parseAlternation(depth + 1);
      if (!this.consume(/\)/y)) throw new UnsupportedSyntax();
      this.flags = outerFlags;
      return captures ? { kind: "capture", body } : body;
    }
    const anchor = this.consume(/[$^]|\\[Azb]/y)?.[0];
    if (anchor) {
      const line = anchor.length === 1 && this.flags.includes("m") ? "line" : "";
      return { kind: "anchor", anchor: (line + anchor.replace("\\A", "^").replace("\\z", "$")) as Anchor };
    }
    if (this.consume(/[*+?]|\{\d/y)) throw new UnsupportedSyntax();
    if (this.consume(/\./y)) return createSetNode(complementCodeSet(this.flags.includes("s") ? [] : [[10, 10]]));
    if (this.consume(/\[/y)) return this.parseBracketClass();
    return this.parseCategory() ?? createSetNode(this.parseShorthandClass() ?? this.parseRange(false));
  }

  private parseBracketClass(): SetNode {
    const negated = this.consume(/\^/y);
    const items: CodeSet[] = [];
    const categories: SetNode[] = [];
    do {
      const posix = this.consume(/\[:(?:(\^?)([a-z]{4,6}):\])?/y);
      const category = !posix && this.parseCategory();
      if (category) categories.push(category);
      else
        items.push(
          posix
            ? this.resolveNamedClass(posix[2], posix[1] === "^")
            : (this.parseShorthandClass() ?? this.parseRange(true)),
        );
    } while (!this.consume(/\]/y));
    const listed = unionCodeSets([...items, ...categories.map(({ codes }) => codes)]);
    const codes = negated ? complementCodeSet(listed) : listed;
    if (categories.length === 0) return createSetNode(codes);
    const names = categories.map(({ source }) => source).join("");
    return { kind: "set", codes, source: `[${negated ? "^" : ""}${names}${formatRanges(unionCodeSets(items))}]` };
  }

  private parseCategory(): SetNode | undefined {
    const found = this.consume(/\\([pP])(?:([LMNPSZ])|\{(L[lmotu]?|M[cen]?|N[dlo]?|P[cdefios]?|S[ckmo]?|Z[lps]?)\})/y);
    if (!found) return undefined;
    if (this.flags.includes("i") || ++this.categories > MAX_CATEGORY_COUNT) throw new UnsupportedSyntax();
    const [, letter, short, name = short] = found;
    const codes = getCategoryCodes(name);
    consumeBudget(codes.length * 8);
    return { kind: "set", codes: letter === "P" ? complementCodeSet(codes) : codes, source: `\\${letter}{${name}}` };
  }

  private parseShorthandClass(): CodeSet | undefined {
    const letter = this.consume(/\\([dswDSW])/y)?.[1];
    return letter ? this.resolveNamedClass(letter.toLowerCase(), letter < "a") : undefined;
  }

  private resolveNamedClass(name: string, negated: boolean): CodeSet {
    const codes = this.applyCaseFolding(getNamedClass(name));
    return negated ? complementCodeSet(codes) : codes;
  }

  private parseRange(inBrackets: boolean): CodeSet {
    const low = this.parseCharacter();
    const high = inBrackets && this.consume(/-(?!\])/y) ? this.parseCharacter() : low;
    return this.applyCaseFolding(low <= high ? [[low, high]] : undefined);
  }

  private applyCaseFolding(codes: CodeSet | undefined): CodeSet {
    const result = codes && this.flags.includes("i") ? foldCase(codes) : codes;
    if (!result) throw new UnsupportedSyntax();
    return result;
  }

  private parseCharacter(): number {
    const found = this.consume(/([^\\])|\\(?:([ -/:-@[-`{-~])|([atnvfr])|x([\da-fA-F]{2}|\{[\da-fA-F]{1,6}\}))/uy);
    if (!found) throw new UnsupportedSyntax();
    const [, literal, sign, control, hex] = found;
    if (!hex) return control ? CONTROL_ESCAPES[control] : (literal ?? sign).codePointAt(0)!;
    const code = parseInt(hex.replace("{", ""), 16);
    if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) throw new UnsupportedSyntax();
    return code;
  }
}

export function getChildren(node: Node): readonly Node[] {
  return "children" in node ? node.children : "body" in node ? [node.body] : [];
}

function getRepeatCount(node: Node): number {
  const inner = getChildren(node).reduce((maximum, child) => Math.max(maximum, getRepeatCount(child)), 1);
  return node.kind === "repeat" ? inner * Math.max(node.max === Infinity ? node.min : node.max, 1) : inner;
}

/**
 * Parses a subset of RE2 syntax. Groups must be unnamed. Returns `undefined` for other syntax (scripts, `\B`, `\Q`,
 * octal escapes) and for invalid patterns, which re2js then handles.
 */
export function parsePattern(source: string): Node | undefined {
  try {
    return new Parser(source).parseRoot();
  } catch (thrown) {
    if (thrown instanceof UnsupportedSyntax) return undefined;
    throw thrown;
  }
}
