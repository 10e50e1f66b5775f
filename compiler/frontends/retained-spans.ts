// Selects the source text that a source map and the quoted lines of errors may contain: only what was compiled.
import type { Limits } from "../../runtime/support/limit-options.js";
import { visitExpressions } from "../config/dependencies.js";
import type { GraphNode } from "../config/index.js";
import type { Argument, Block, Span } from "../syntax/ast.js";
import { parseBody } from "../syntax/index.js";
import { listDescendants } from "../syntax/references.js";

/** Arguments that are never evaluated, but describe their block. */
const METADATA_ARGUMENT =
  /^(?:description|type|sensitive|ephemeral|nullable|const|deprecated|source|version|providers?|depends_on|iterator)$/;
/** A module address can hold credentials in its user information or in its query. */
const MAY_HOLD_CREDENTIALS = /:\/\/[^/]*@|[?&](?!ref=|depth=)/;

/** Returns the spans of the header and the evaluated expressions of `node`. */
function getCompiledSpans(node: GraphNode): Span[] {
  const spans = [node.declaration.span];
  visitExpressions(node, node.scope, (expression, _, role) => {
    if (role !== "applyTime") spans.push(expression);
  });
  if (node.kind === "variable") {
    const { name, nullable, default: defaultValue } = node.declaration;
    if (defaultValue && !(nullable && node.scope.caller?.call.arguments.has(name))) spans.push(defaultValue);
  }
  return spans;
}

/** Returns the spans of `block` without its arguments and nested blocks that `isCompiled` rejects, or its comments. */
function getBlockSpans(block: Block, isCompiled: (span: Span) => boolean): Span[] {
  const { file, start, end, headerEnd, type, body } = block;
  if (!isCompiled(block)) return [];
  const isRetained = (argument: Argument): boolean =>
    isCompiled(argument) ||
    (type !== "locals" &&
      METADATA_ARGUMENT.test(argument.name) &&
      !(argument.name === "source" && MAY_HOLD_CREDENTIALS.test(file.text.slice(argument.start, argument.end))));
  const items = [...body.arguments, ...body.blocks].sort((left, right) => left.start - right.start);
  const spans: Span[] = [];
  let offset = start;
  const retainSeparator = (separatorEnd: number): void => {
    for (const span of excludeComments({ file, start: offset, end: separatorEnd })) spans.push(span);
  };
  spans.push({ file, start, end: (offset = headerEnd) });
  for (const item of items) {
    retainSeparator(item.start);
    if (item.kind === "block") for (const span of getBlockSpans(item, isCompiled)) spans.push(span);
    else if (isRetained(item)) spans.push(item);
    offset = item.end;
  }
  retainSeparator(end);
  return spans;
}

/** Returns a test for whether one of `spans` starts inside a given span. */
function createStartTest(spans: readonly Span[]): (span: Span) => boolean {
  const isStart = new Uint8Array(spans[0].file.text.length + 1);
  for (const { start } of spans) isStart[start] = 1;
  return ({ start, end }) => isStart.subarray(start, end).includes(1);
}

/** Returns the spans of the blocks that declare `nodes`. In JSON syntax, only their names and expressions. */
export function getModuleSpans(nodes: readonly GraphNode[], limits: Limits): Span[] {
  const spansByFile = Map.groupBy(new Set(nodes.flatMap(getCompiledSpans)), ({ file }) => file.filename);
  return [...spansByFile].flatMap(([filename, spans]) => {
    if (filename.endsWith(".json")) return spans;
    const isCompiled = createStartTest(spans);
    // The configuration keeps no syntax tree of its files, in which overridden arguments would still be present.
    return parseBody(spans[0].file, limits).blocks.flatMap((block) => getBlockSpans(block, isCompiled));
  });
}

/** Splits `span`, which must contain no string or template, into the spans between its comments. */
function excludeComments({ file, start, end }: Span): Span[] {
  const spans: Span[] = [];
  let offset = start;
  for (const { 0: comment, index } of file.text.slice(start, end).matchAll(/(?:#|\/\/)[^\r\n]*|\/\*[^]*?\*\//g)) {
    spans.push({ file, start: offset, end: start + index });
    offset = start + index + comment.length;
  }
  return [...spans, { file, start: offset, end }];
}

/** Splits `argument` into the spans between its comments. */
export function getUncommentedSpans(argument: Argument): Span[] {
  const { file, end } = argument;
  if (file.filename.endsWith(".json")) return [argument];
  const strings = listDescendants(argument.value).filter(({ kind }) => kind === "literal" || kind === "template");
  let offset = argument.start;
  return [...strings.sort((left, right) => left.start - right.start), { file, start: end, end }].flatMap((span) => {
    const separators = excludeComments({ file, start: offset, end: Math.max(offset, span.start) });
    offset = Math.max(offset, span.end);
    return [...separators, span];
  });
}
