import { attachLocation } from "../../runtime/errors/attach-location.js";
import { createLimitError } from "../../runtime/support/budget.js";
import { HclError } from "../../runtime/support/error.js";
import { resetEvaluationState, withSavedState } from "../../runtime/support/evaluation-state.js";
import { defaultLimits, type Limits } from "../../runtime/support/limit-options.js";
import {
  createSourceKindError,
  isIdentifier,
  UNPAIRED_SURROGATE,
  UTF16_SOURCE,
} from "../diagnostics/messages/syntax.js";
import { createErrorAt, getLocation, SourceFile } from "../diagnostics/source-file.js";
import { resolveLimits } from "../options/options.js";
import type { Body, Expression } from "./ast.js";
import { parse as runGrammar } from "./generated.js";
import { ParseState, type SyntaxTrees } from "./state.js";
import { readToken, skipTrivia } from "./tokens.js";

const START_RULES = { expression: "ExpressionFile", template: "TemplateFile", body: "BodyFile" };

/** Matches UTF-16 decoded as UTF-8: a replaced byte order mark, or a NUL beside each ASCII character. */
const UTF_16 = /^(?:\ufffd\ufffd|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/;

/** Checks the size and encoding of `file`, and then calls `parseFile`. */
function parseValidSource<Tree>(file: SourceFile, limits: Limits, parseFile: () => Tree): Tree {
  const { text } = file;
  const fileStart = { file, start: 0, end: 0 };
  if (text.length > limits.sourceSize) throw createLimitError("sourceSize", limits, getLocation(fileStart));
  if (UTF_16.test(text)) throw createErrorAt(fileStart, UTF16_SOURCE, UTF16_SOURCE.detail);
  if (!text.isWellFormed()) {
    const start = text.search(/\p{Surrogate}/u);
    throw createErrorAt({ file, start, end: start + 1 }, UNPAIRED_SURROGATE, UNPAIRED_SURROGATE.detail);
  }
  try {
    return parseFile();
  } catch (error) {
    // The stack can overflow if `sourceDepth` is far above the default, or on a token of millions of characters.
    throw attachLocation(error, getLocation(fileStart));
  }
}

function parseAs<Kind extends keyof SyntaxTrees>(kind: Kind, file: SourceFile, limits: Limits): SyntaxTrees[Kind] {
  if (!Object.hasOwn(START_RULES, kind)) {
    const diagnostic = createSourceKindError(kind);
    throw new HclError(diagnostic, diagnostic.detail);
  }
  const state = new ParseState(file, kind, limits);
  return runGrammar(state.input, { startRule: START_RULES[kind], state }) as SyntaxTrees[Kind];
}

/** Parses one expression. Newlines are not significant, as inside parentheses. */
export function parseExpression(file: SourceFile, limits = defaultLimits): Expression {
  return parseValidSource(file, limits, () => parseAs("expression", file, limits));
}

/** Parses a template file. As in a quoted string, a sole interpolation becomes a `parentheses` node. */
export function parseTemplate(file: SourceFile, limits = defaultLimits): Expression {
  return parseValidSource(file, limits, () => parseAs("template", file, limits));
}

/** Parses a file of arguments and blocks. */
export function parseBody(file: SourceFile, limits = defaultLimits): Body {
  return parseValidSource(file, limits, () => parseAs("body", file, limits));
}

export interface ParseOptions {
  readonly filename?: string;
  /** The kind of source. By default a `.tftpl` file is a template, and otherwise the first two tokens determine it. */
  readonly as?: keyof SyntaxTrees;
  readonly limits?: Partial<Limits>;
}

/** A body is empty or starts with an identifier followed by "=", a label or "{". No expression does. */
function detectSourceKind({ filename, text }: SourceFile): keyof SyntaxTrees {
  if (filename.endsWith(".tftpl")) return "template";
  const start = skipTrivia(text, 0, true);
  const first = readToken(text, start);
  const second = readToken(text, skipTrivia(text, start + first.length, false));
  return !first || (isIdentifier(first) && (isIdentifier(second) || /^["={]$/.test(second))) ? "body" : "expression";
}

/** Returns the AST of a body, an expression or a template. Throws an `HclError` on a syntax error. */
export function parse(text: string, options: ParseOptions & { as: "body" }): Body;
export function parse(text: string, options: ParseOptions & { as: "expression" | "template" }): Expression;
export function parse(text: string, options?: ParseOptions): Body | Expression;
export function parse(text: string, options: ParseOptions = {}): Body | Expression {
  const limits = resolveLimits(options);
  const file = new SourceFile(options.filename ?? "<source>", text);
  return withSavedState(() => {
    resetEvaluationState(limits);
    return parseValidSource(file, limits, () => parseAs(options.as ?? detectSourceKind(file), file, limits));
  });
}
