// Errors of the native syntax. They carry no location: the parser adds the span when it throws one.
import type { DiagnosticKind } from "../../../runtime/support/error.js";
import { quoteString } from "../../../runtime/support/message-format.js";
import { formatSuggestion } from "../../../runtime/support/suggest.js";

export interface SyntaxDiagnostic extends DiagnosticKind {
  readonly detail: string;
}

/** Creates the diagnostic for an unexpected `token`, which is "" at the end of the source. */
export type TokenDiagnosticFactory = (token: string) => SyntaxDiagnostic;

type Kind = readonly [code: string, summary: string];

const INVALID_CHARACTER: Kind = ["invalid-character", "Invalid character"];
const INVALID_ENCODING: Kind = ["invalid-character-encoding", "Invalid character encoding"];
const ITEM_REQUIRED: Kind = ["argument-or-block-definition-required", "Argument or block definition required"];
const INVALID_FOR: Kind = ["invalid-for-expression", "Invalid 'for' expression"];
const UNTERMINATED_TEMPLATE: Kind = ["unterminated-template-string", "Unterminated template string"];

const isNewline = (token: string): boolean => token.endsWith("\n") && !token.startsWith("<<");
export const isIdentifier = (token: string): boolean => /^[\p{IDS}_]/u.test(token);

function describeToken(token: string): string {
  if (token === "") return "the end of the source";
  if (token === '"') return "a quote";
  return isNewline(token) ? "the end of the line" : quoteString(token.trimEnd());
}

const createDiagnostic = ([code, summary]: Kind, detail: string): SyntaxDiagnostic => ({ code, summary, detail });

/** The detail names `expected` and the actual token, followed by `hint`. */
function expectToken(kind: Kind, expected: string, hint = ""): TokenDiagnosticFactory {
  return (token) =>
    createDiagnostic(kind, `Expected ${expected}, but found ${describeToken(token)}.${hint && ` ${hint}`}`);
}

function createUnclosedError(kind: Kind, construct: string, delimiter: string): SyntaxDiagnostic {
  return createDiagnostic(
    kind,
    `The ${construct} has no closing "${delimiter}". The missing delimiter may belong to a nested construct.`,
  );
}

// Arguments of the parser's API

export function createSourceKindError(kind: unknown): SyntaxDiagnostic {
  const actual = typeof kind === "string" ? quoteString(kind) : `a value of type ${typeof kind}`;
  return createDiagnostic(
    ["invalid-option", "Invalid option"],
    `The option "as" must be "body", "expression" or "template"; received ${actual}.`,
  );
}

export const createSourceTypeError = (filename: string): SyntaxDiagnostic =>
  createDiagnostic(
    ["invalid-source", "Invalid source"],
    `The text of ${filename} must be a string. Decode bytes as UTF-8 first.`,
  );

// Characters

export const UTF16_SOURCE = createDiagnostic(
  INVALID_ENCODING,
  "The source appears to be encoded as UTF-16. Save the file as UTF-8.",
);

export const UNPAIRED_SURROGATE = createDiagnostic(
  INVALID_ENCODING,
  "The source contains an unpaired UTF-16 surrogate. It may have been truncated inside a character.",
);

export const BARE_CARRIAGE_RETURN = createDiagnostic(
  INVALID_CHARACTER,
  "A carriage return must be followed by a line feed.",
);

/** Returns the diagnostic for `token` if it is invalid everywhere outside strings and comments. */
export function diagnoseInvalidToken(token: string): SyntaxDiagnostic | undefined {
  const createError = (detail: string): SyntaxDiagnostic => createDiagnostic(INVALID_CHARACTER, detail);
  if (/^[&|^~]$/.test(token)) {
    const logicalOperator = { "&": "&&", "|": "||", "~": "!" }[token];
    const hint = logicalOperator ? ` Did you mean "${logicalOperator}"?` : "";
    return createDiagnostic(
      ["unsupported-operator", "Unsupported operator"],
      `The bitwise operator "${token}" is not supported.${hint}`,
    );
  }
  if (/^['\u2018\u2019\u201c\u201d]$/.test(token))
    return createError('A string must be delimited by straight double quotes, as in "text".');
  if (token === "`")
    return createError("Backticks do not delimit strings. For a multi-line string, use a heredoc: <<EOT.");
  if (token === ";") return createError("A semicolon is not a separator. Use a newline, or a comma between items.");
  if (token === "\r") return BARE_CARRIAGE_RETURN;
  if (token === "\0")
    return createError("A NUL character is not allowed here. If the file is UTF-16, save it as UTF-8.");
  if (token === "\ufffd")
    return createDiagnostic(INVALID_ENCODING, "The source contains bytes that are not UTF-8. Save the file as UTF-8.");
  if (token === "$")
    return createError('"${...}" is valid only in a string. Elsewhere, write the expression without it.');
  if (isIdentifier(token) || !/^(?:[^\n -~]|[@\\])$/u.test(token)) return undefined;
  const codePoint = token.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return createError(`The character U+${codePoint} may appear only in strings and comments.`);
}

/** Retains the code and summary of `diagnostic`, the error that the unclosed comment caused. */
export const createUnclosedCommentError = (diagnostic: SyntaxDiagnostic): SyntaxDiagnostic => ({
  ...diagnostic,
  detail: 'The comment that starts with "/*" has no closing "*/".',
});

// Bodies

export const createInlineArgumentError = expectToken(ITEM_REQUIRED, 'an argument, as in "name = value", or a block');

export const createBodyItemError: TokenDiagnosticFactory = (token) =>
  token === '"'
    ? createDiagnostic(["invalid-argument-name", "Invalid argument name"], "An argument name must not be quoted.")
    : createInlineArgumentError(token);

export const INCOMPLETE_BODY_ITEM = createDiagnostic(
  ITEM_REQUIRED,
  'The name must be followed by "=" and a value, or by a block in braces.',
);

export const createArgumentEndError: TokenDiagnosticFactory = (token) =>
  token === ","
    ? createDiagnostic(
        ["unexpected-comma-after-argument", "Unexpected comma after argument"],
        "Arguments are separated by newlines, not by commas.",
      )
    : expectToken(
        ["missing-newline-after-argument", "Missing newline after argument"],
        "a newline after the argument's value",
      )(token);

export const createBlockEndError = expectToken(
  ["missing-newline-after-block-definition", "Missing newline after block definition"],
  'a newline after the block\'s "}"',
);

export const createBlockHeaderError: TokenDiagnosticFactory = (token) =>
  expectToken(
    ["invalid-block-definition", "Invalid block definition"],
    'a label or "{" on the same line as the block type',
    token === "=" ? 'A block takes no "=", and an argument takes no labels.' : "",
  )(token);

export const createLabelError: TokenDiagnosticFactory = (token) =>
  token
    ? createDiagnostic(
        ["invalid-string-literal", "Invalid string literal"],
        `A block label must be a literal string. To escape "${token}{", write "${token}${token}{".`,
      )
    : createDiagnostic(
        ["unterminated-string-literal", "Unterminated string literal"],
        "The block label has no closing quote.",
      );

export const UNCLOSED_BLOCK = createUnclosedError(
  ["unclosed-configuration-block", "Unclosed configuration block"],
  "block",
  "}",
);

export const createInlineBlockEndError = expectToken(
  ["invalid-single-argument-block-definition", "Invalid single-argument block definition"],
  '"}" after the only argument of a single-line block',
  'For several arguments, start a new line after "{" and put each on its own line.',
);

export const NESTED_INLINE_BLOCK = createDiagnostic(
  ["argument-definition-required", "Argument definition required"],
  'A single-line block may contain one "name = value" and no block. Start a nested block on a new line.',
);

export const createRedefinedArgumentError = (name: string, line: number): SyntaxDiagnostic =>
  createDiagnostic(
    ["attribute-redefined", "Attribute redefined"],
    `The argument ${quoteString(name)} is already set on line ${line}. Remove one of the definitions.`,
  );

// Expressions

/** Hints for JavaScript syntax, by the first token that is invalid in HCL. */
const JAVASCRIPT_HINTS = new Map([
  ["=", 'To compare two values, write "==" or "!=".'],
  ["?", 'The "??" operator is not supported. For a fallback, use coalesce or try.'],
  [".", 'A number starts with a digit, as in 0.5. Instead of "?.", use try.'],
]);

export const createOperandError: TokenDiagnosticFactory = (token) =>
  expectToken(
    token ? ["invalid-expression", "Invalid expression"] : ["missing-expression", "Missing expression"],
    "a value",
    isNewline(token)
      ? "To continue on the next line, enclose the expression in parentheses."
      : JAVASCRIPT_HINTS.get(token),
  )(token);

export const createExpressionEndError = expectToken(
  ["extra-characters-after-expression", "Extra characters after expression"],
  "an operator or the end of the expression",
);

export const createMissingFalseBranchError = expectToken(
  ["missing-false-expression-in-conditional", "Missing false expression in conditional"],
  '":" and the result for a false condition',
);

export const createUnbalancedParenthesesError = expectToken(
  ["unbalanced-parentheses", "Unbalanced parentheses"],
  '")"',
);

export const INVALID_NUMBER = createDiagnostic(
  ["invalid-number-literal", "Invalid number literal"],
  "A number literal has digits, at most one decimal point, and at most one exponent that fits in 32 bits, as in 1.5e3.",
);

export const createAttributeNameError = expectToken(
  ["invalid-attribute-name", "Invalid attribute name"],
  "an attribute name after the dot",
);

export const CHAINED_LEGACY_INDEX = createDiagnostic(
  ["invalid-legacy-index-syntax", "Invalid legacy index syntax"],
  'Two consecutive legacy indexes are parsed as one number. Write "x[0][1]" instead of "x.0.1".',
);

export const NESTED_SPLAT = createDiagnostic(
  ["nested-splat-expression-not-allowed", "Nested splat expression not allowed"],
  'A ".*" splat cannot follow another. Use "[*]".',
);

export const createUnclosedSplatError = expectToken(
  ["missing-close-bracket-on-splat-index", "Missing close bracket on splat index"],
  '"]" directly after "[*"',
);

export const createUnclosedIndexError = expectToken(
  ["missing-close-bracket-on-index", "Missing close bracket on index"],
  '"]" after the key',
);

export const createFunctionNameError = expectToken(
  ["missing-function-name", "Missing function name"],
  'a name after "::"',
);

export const createOpenParenthesisError = expectToken(
  ["missing-open-parenthesis", "Missing open parenthesis"],
  '"(" after a namespaced function name',
);

export const createArgumentSeparatorError = expectToken(
  ["missing-argument-separator", "Missing argument separator"],
  '"," or ")" after the argument',
);

export const ARGUMENT_AFTER_EXPANSION = createDiagnostic(
  ["missing-closing-parenthesis", "Missing closing parenthesis"],
  'Only the last argument can be expanded, so ")" must directly follow "...".',
);

export const UNCLOSED_CALL = createUnclosedError(
  ["unterminated-function-call", "Unterminated function call"],
  "function call",
  ")",
);

export const createItemSeparatorError = expectToken(
  ["missing-item-separator", "Missing item separator"],
  '"," or "]" after the item',
);

export const UNCLOSED_TUPLE = createUnclosedError(
  ["unterminated-tuple-constructor-expression", "Unterminated tuple constructor expression"],
  "tuple",
  "]",
);

export const createKeySeparatorError: TokenDiagnosticFactory = (token) =>
  expectToken(
    token === "," || isNewline(token)
      ? ["missing-attribute-value", "Missing attribute value"]
      : ["missing-key-value-separator", "Missing key/value separator"],
    '"=" and a value after the key',
    isIdentifier(token) ? "A key that contains spaces must be quoted." : "",
  )(token);

export const createAttributeSeparatorError = expectToken(
  ["missing-attribute-separator", "Missing attribute separator"],
  '",", a newline or "}" after the value',
);

export const UNCLOSED_OBJECT = createUnclosedError(
  ["unterminated-object-constructor-expression", "Unterminated object constructor expression"],
  "object",
  "}",
);

export const expectLoopHeader = (form: "expression" | "directive", missing: "name" | "in"): TokenDiagnosticFactory =>
  expectToken(
    form === "expression" ? INVALID_FOR : ["invalid-for-directive", "Invalid 'for' directive"],
    missing === "in" ? '"in" after one or two names' : "the name of a loop variable",
  );

export const createForColonError = expectToken(INVALID_FOR, '":" after the collection');

export const createForEndError = expectToken(INVALID_FOR, 'the closing bracket of the "for" expression');

export const KEY_IN_TUPLE_FOR = createDiagnostic(
  INVALID_FOR,
  'A tuple has no keys. To build an object, use "{" and "}".',
);

export const GROUPING_IN_TUPLE_FOR = createDiagnostic(
  INVALID_FOR,
  '"..." groups values by key, and a tuple has no keys.',
);

export const MISSING_FOR_KEY = createDiagnostic(
  INVALID_FOR,
  'An object requires "key => value". To build a tuple, use "[" and "]".',
);

// Strings and templates

export const UNCLOSED_STRING = createDiagnostic(UNTERMINATED_TEMPLATE, "The string has no closing quote.");

export const createUnclosedHeredocError = (marker: string): SyntaxDiagnostic =>
  createDiagnostic(
    UNTERMINATED_TEMPLATE,
    `The heredoc must end with a line that contains only ${quoteString(marker)}, and a newline after it.`,
  );

export const TRAILING_BACKSLASH = createDiagnostic(
  INVALID_CHARACTER,
  "A backslash cannot end a line. Write \\\\ for a backslash.",
);

export const MULTI_LINE_STRING = createDiagnostic(
  ["invalid-multi-line-string", "Invalid multi-line string"],
  'The line ends inside a quoted string. Is a quote or a "}" missing? For a line break, write \\n or use a heredoc.',
);

export function createInvalidEscapeError(escape: string): SyntaxDiagnostic {
  const digitCount = { u: 4, U: 8 }[escape[1]];
  let detail = `${escape} is not a Unicode character.`;
  if (!digitCount)
    detail = `${escape} is not one of \\n, \\r, \\t, \\", \\\\, \\u and \\U. Write \\\\ for a backslash.`;
  else if (escape.length < digitCount + 2) detail = `\\${escape[1]} takes exactly ${digitCount} hexadecimal digits.`;
  return createDiagnostic(["invalid-escape-sequence", "Invalid escape sequence"], detail);
}

export const UNCLOSED_INTERPOLATION = createUnclosedError(
  ["unclosed-template-interpolation-sequence", "Unclosed template interpolation sequence"],
  "interpolation",
  "}",
);

export const createInterpolationEndError = expectToken(
  ["extra-characters-after-interpolation-expression", "Extra characters after interpolation expression"],
  '"}"',
  'If the "${" is meant for another language, such as a shell, write "$${".',
);

export const expectDirectiveEnd = (keyword: string): TokenDiagnosticFactory =>
  expectToken([`extra-characters-in-${keyword}-marker`, `Extra characters in ${keyword} marker`], '"}"');

export function createDirectiveKeywordError(token: string): SyntaxDiagnostic {
  const hint =
    formatSuggestion(token, ["if", "else", "endif", "for", "endfor"]).trim() || 'To escape "%{", write "%%{".';
  const kind: Kind = isIdentifier(token)
    ? ["invalid-template-control-keyword", "Invalid template control keyword"]
    : ["invalid-template-directive", "Invalid template directive"];
  return expectToken(kind, "if, else, endif, for or endfor", hint)(token);
}

/** `enclosing` is the innermost directive that is still open. */
export function createUnexpectedDirectiveError(
  keyword: string,
  enclosing?: { keyword: string; line: number },
): SyntaxDiagnostic {
  const detail = enclosing
    ? `The "${enclosing.keyword}" on line ${enclosing.line} must first be closed with "%{ end${enclosing.keyword} }".`
    : `The "${keyword}" directive has no matching "%{ ${keyword === "endfor" ? "for" : "if"} }".`;
  return createDiagnostic([`unexpected-${keyword}-directive`, `Unexpected ${keyword} directive`], detail);
}

export const createUnclosedDirectiveError = (keyword: string, line: number): SyntaxDiagnostic =>
  createDiagnostic(
    ["unexpected-end-of-template", "Unexpected end of template"],
    `The "${keyword}" on line ${line} has no "%{ end${keyword} }".`,
  );
