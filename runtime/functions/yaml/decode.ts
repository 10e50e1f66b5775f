import type { CST } from "yaml";
import type { EvaluationFailure } from "../../errors/failure.js";
import { isNumber, numberToString } from "../../numbers/hcl-number.js";
import { consumeBudget, createLimitError } from "../../support/budget.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { checkKey } from "../../support/long-keys.js";
import { quoteString } from "../../support/message-format.js";
import { setOwnProperty } from "../../support/records.js";
import { normalizeString, replaceEach } from "../../support/strings.js";
import type { Value } from "../../values/model.js";
import { stringType } from "../../values/types.js";
import { box, enterNestedValue, getKind } from "../../values/values.js";
import { resolveScalar, type Primitive } from "./resolve.js";
import { Scanner } from "./scanner.js";
import { CORE_TAGS, parseDocument } from "./syntax.js";

const UNPRINTABLE = /[^\t\n -~\xa0-\ufffd]/;
const SCALAR_TAG = /^(?:str|bool|int|float|null|timestamp|binary)$/;

type Node = CST.Token | null | undefined;
type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;
type Mapping = Record<string, Value>;

/** The indicator and property tokens that precede a node. */
interface Prefix {
  comma?: CST.SourceToken;
  indicator?: CST.SourceToken;
  anchor?: CST.SourceToken;
  tag?: CST.SourceToken;
}

interface AnchoredValue {
  value: Value;
  /** Aliases share the value, but each counts towards the limits as a copy would. */
  size: number;
  height: number;
}

function formatPrimitive(value: Primitive): string | null {
  return value === null ? null : isNumber(value) ? numberToString(value) : `${value}`;
}

/** Validates a concrete syntax tree and converts it to a value. */
class Composer {
  private readonly anchors = new Map<string, AnchoredValue>();
  /** The number of enclosing nodes that define each anchor name, to detect recursive aliases. */
  private readonly openAnchorCounts = new Map<string, number>();
  private size = 0;
  private maxDepth = 0;

  constructor(private readonly scanner: Scanner) {}

  composeDocument({ start, value, end }: CST.Document): Value {
    this.expectOnlyWhitespace(end);
    return this.composeNode(value, this.parsePrefix(start), 0);
  }

  private createUnexpectedTokenFailure({ offset }: CST.Token): EvaluationFailure {
    return this.scanner.createFailure("a token is unexpected: check the indentation and the punctuation", offset);
  }

  private expectOnlyWhitespace(tokens: CST.SourceToken[] | undefined): void {
    const extra = tokens?.find(({ type }) => type !== "space" && type !== "newline");
    if (extra) throw this.createUnexpectedTokenFailure(extra);
  }

  private parsePrefix(tokens: CST.SourceToken[] | undefined, indicator?: CST.SourceToken["type"]): Prefix {
    const found: Prefix = { comma: undefined, indicator: undefined, anchor: undefined, tag: undefined };
    for (const token of tokens ?? []) {
      const { type } = token;
      if (type === "space" || type === "newline") continue;
      const isFirst = !found.indicator && !found.anchor && !found.tag;
      if (type === indicator && isFirst) found.indicator = token;
      else if (type === "comma" && isFirst && !found.comma) found.comma = token;
      else if ((type === "anchor" || type === "tag") && !found[type]) found[type] = token;
      else throw this.createUnexpectedTokenFailure(token);
    }
    return found;
  }

  private composeNode(node: Node, prefix: Prefix, depth: number): Value {
    if (!prefix.anchor) return this.composeContent(node, prefix, depth);
    const name = checkKey(prefix.anchor.source.slice(1));
    const { size, maxDepth, openAnchorCounts } = this;
    this.maxDepth = depth;
    openAnchorCounts.set(name, (openAnchorCounts.get(name) ?? 0) + 1);
    const value = this.composeContent(node, prefix, depth);
    openAnchorCounts.set(name, openAnchorCounts.get(name)! - 1);
    this.anchors.set(name, { value, size: this.size - size, height: this.maxDepth - depth });
    this.maxDepth = Math.max(maxDepth, this.maxDepth);
    return value;
  }

  private composeContent(node: Node, prefix: Prefix, depth: number): Value {
    this.size++;
    if (node && "end" in node && node.type !== "flow-collection") this.expectOnlyWhitespace(node.end);
    if (!node || node.type === "single-quoted-scalar") {
      const value = this.composeScalar(node, prefix);
      // A block scalar is resolved like a plain scalar, then converted to a string, so "|-" with "yes" yields "true".
      const isBlock = node && !prefix.tag && "|>".includes(this.scanner.text[node.offset]);
      return isBlock ? box(stringType, formatPrimitive(value)) : value;
    }
    if (node.type === "alias" && !prefix.anchor && !prefix.tag) return this.resolveAlias(node, depth);
    if (!("items" in node)) throw this.createUnexpectedTokenFailure(node);

    const isMapping = node.type === "flow-collection" ? node.start.source === "{" : node.type === "block-map";
    if (prefix.tag && this.getTagName(prefix.tag) !== (isMapping ? "map" : "seq"))
      throw this.createUnsupportedTagFailure(prefix.tag);
    if (node.type === "flow-collection") {
      if (node.end[0]?.source !== (isMapping ? "}" : "]")) throw this.createUnexpectedTokenFailure(node.end[0] ?? node);
      this.expectOnlyWhitespace(node.end.slice(1));
    }
    return this.composeCollection(node, isMapping ? {} : [], this.enterCollection(depth));
  }

  private enterCollection(depth: number): number {
    this.maxDepth = Math.max(this.maxDepth, depth + 1);
    return enterNestedValue(0, depth);
  }

  private composeCollection(node: Collection, result: Value[] | Mapping, depth: number): Value {
    const isFlow = node.type === "flow-collection";
    let isFirst = true;
    let hasTrailingComma = false;
    for (const item of node.items as CST.CollectionItem[]) {
      const { start, key, sep, value } = item;
      const prefix = this.parsePrefix(start, node.type === "block-seq" ? "seq-item-ind" : "explicit-key-ind");
      const { comma, indicator } = prefix;
      const first = indicator ?? prefix.anchor ?? prefix.tag ?? key ?? value ?? sep?.[0];
      if (comma && (isFirst || hasTrailingComma)) throw this.createUnexpectedTokenFailure(comma);
      if (!first) {
        hasTrailingComma ||= Boolean(comma);
        continue;
      }
      const isValidPosition = isFlow ? isFirst || comma : "indent" in first && first.indent === node.indent;
      if (!isValidPosition || (node.type === "block-seq" && !indicator)) throw this.createUnexpectedTokenFailure(first);
      isFirst = false;

      if (!Array.isArray(result)) this.composePair(result, item, prefix, isFlow, depth);
      else if (isFlow && (sep || indicator))
        result.push(this.composePair({}, item, prefix, true, this.enterCollection(depth)));
      else result.push(this.composeNode(value, prefix, depth));
    }
    return result;
  }

  private composePair(
    mapping: Mapping,
    item: CST.CollectionItem,
    before: Prefix,
    isFlow: boolean,
    depth: number,
  ): Mapping {
    const { key, sep, value } = item;
    const after = this.parsePrefix(sep, "map-value-ind");
    const keyOffset = (key ?? before.indicator ?? after.indicator ?? before.tag ?? before.anchor)?.offset;
    const unexpected = after.comma ?? (after.indicator ? undefined : (after.anchor ?? after.tag ?? value));
    if (unexpected) throw this.createUnexpectedTokenFailure(unexpected);
    const firstProperty = before.anchor ?? before.tag;
    const isSplit =
      firstProperty && item.start.some(({ type, offset }) => type === "newline" && offset > firstProperty.offset);
    if (!isFlow && !before.indicator && (isSplit || !after.indicator))
      throw this.scanner.createFailure('a key is missing its ":"', keyOffset);
    // A ":" that is indented more than its "?" belongs to a mapping inside the key.
    const isNested = !isFlow && before.indicator && after.indicator && after.indicator.indent > before.indicator.indent;
    if (isNested || (key && key.type !== "single-quoted-scalar"))
      throw this.scanner.createFailure("a key must be a scalar", keyOffset);
    this.expectOnlyWhitespace(key?.end);
    const name = formatPrimitive(this.composeScalar(key, before));
    if (name === null) throw this.scanner.createFailure("a key must not be null", keyOffset);

    const result = this.composeNode(value, after, depth);
    if (name !== "<<" || before.tag) setOwnProperty(mapping, name, result);
    else if (getKind(result) !== "object")
      throw this.scanner.createFailure('"<<" merges only a single mapping', keyOffset);
    else {
      const merged = Object.entries(result as Mapping);
      consumeBudget(merged.length * 2);
      for (const entry of merged) setOwnProperty(mapping, ...entry);
    }
    return mapping;
  }

  private composeScalar(node: CST.FlowScalar | null | undefined, { tag }: Prefix): Primitive {
    const text = node ? node.source.slice(1) : "";
    this.size += text.length >> 4;
    const name = tag ? this.getTagName(tag) : "";
    if (tag && !SCALAR_TAG.test(name)) throw this.createUnsupportedTagFailure(tag);
    const opening = node && this.scanner.text[node.offset];
    const value = resolveScalar(text, name, opening === '"' || opening === "'");
    if (value !== undefined) return typeof value === "string" ? normalizeString(value) : value;
    throw this.scanner.createFailure(
      `a scalar cannot be parsed as ${tag ? `!!${name}` : "a number"}`,
      (node ?? tag)?.offset,
    );
  }

  /** The name of a core tag, or else "". */
  private getTagName({ source }: CST.SourceToken): string {
    return source.startsWith(CORE_TAGS, 1) ? source.slice(CORE_TAGS.length + 1) : "";
  }

  private createUnsupportedTagFailure({ source, offset }: CST.SourceToken): EvaluationFailure {
    return this.scanner.createFailure(`the tag ${quoteString(source.slice(1))} is not supported here`, offset);
  }

  private resolveAlias({ source, offset }: CST.FlowScalar, depth: number): Value {
    const name = checkKey(source.slice(1));
    if (this.openAnchorCounts.get(name))
      throw this.scanner.createFailure(`the anchor ${quoteString(name)} is used inside itself`, offset);
    const anchored = this.anchors.get(name);
    if (!anchored) throw this.scanner.createFailure(`no earlier value has the anchor ${quoteString(name)}`, offset);
    consumeBudget(anchored.size);
    this.size += anchored.size;
    this.maxDepth = Math.max(this.maxDepth, depth + anchored.height);
    if (this.maxDepth > evaluationState.limits.dataDepth) throw createLimitError("dataDepth");
    return anchored.value;
  }
}

/** Parses the YAML document in `source`, or throws an `EvaluationFailure`. */
export function decodeYaml(source: string): Value {
  consumeBudget(source.length >> 2);
  const scanner = new Scanner(replaceEach(source.replace(/^\ufeff/, ""), /\r\n?|\x85/g, () => "\n"));
  const unprintable = scanner.text.search(UNPRINTABLE);
  if (unprintable >= 0) throw scanner.createFailure("a control character is not escaped", unprintable);
  return new Composer(scanner).composeDocument(parseDocument(scanner));
}
