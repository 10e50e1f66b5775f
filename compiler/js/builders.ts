// ESTree builders. astring prints identifiers and template strings verbatim, so all escaping happens here.
import type * as ES from "estree";
import type { Span } from "../diagnostics/source-file.js";
import { toIdentifierName } from "./names.js";

export type JsExpression = ES.Expression;
export type Statement = ES.Statement;

/** A variable. All its uses share this node, and the linker assigns its final name. */
export interface Identifier extends ES.Identifier {
  readonly isVariable: true;
}

/** A part of a `for` expression, named by its token. */
export type ForClause = "for" | "in" | ":" | "=>" | "..." | "if";

/** The HCL from which a node was generated. `span` may be an AST node. `clause` applies only if it is a `For`. */
export interface Origin {
  readonly span: Span;
  readonly clause?: ForClause;
}

const isIdentifierName = (text: string): boolean => /^[A-Za-z_$][\w$]*$/.test(text);
const identifier = (name: string): ES.Identifier => ({ type: "Identifier", name });

/** Creates a variable whose name is derived from `hint`. */
export function variable(hint: string): Identifier {
  return { type: "Identifier", name: toIdentifierName(hint), isVariable: true };
}

export const global = (name: "Array" | "Math" | "NaN" | "Number" | "Object" | "undefined" | "Infinity"): JsExpression =>
  identifier(name);
export const undefinedLiteral: JsExpression = identifier("undefined");

/** Sets the origin of `node`, unless it has one. Inner constructs are lowered first, so they take precedence. */
export function withLocation<Node extends ES.Node>(span: Span, node: Node, clause?: ForClause): Node {
  // An identifier node is shared by all its uses, so it has no single origin.
  if (node.type !== "Identifier") (node as { origin?: Origin }).origin ??= { span, clause };
  return node;
}

/** Applies `withLocation` to `statements` from `startIndex` on. */
export function setLocations(
  statements: readonly Statement[],
  startIndex: number,
  span: Span,
  clause?: ForClause,
): void {
  for (let index = startIndex; index < statements.length; index++) withLocation(span, statements[index], clause);
}

export function literal(value: string | number | bigint | boolean | null | RegExp): JsExpression {
  if (value instanceof RegExp) return { type: "Literal", value, regex: { pattern: value.source, flags: value.flags } };
  if (typeof value === "string") {
    // "</script" would close an inline script, and U+2028 and U+2029 count as line terminators in source maps.
    const escapeCharacter = (character: string): string =>
      `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return {
      type: "Literal",
      value,
      raw: JSON.stringify(value).replace(/<(?=\/script|!--)|[\u2028\u2029]|#(?= source)/gi, escapeCharacter),
    };
  }
  if (typeof value === "bigint" || typeof value === "number") {
    if (value < 0 || Object.is(value, -0)) return unary("-", literal(-value));
    if (typeof value === "bigint") return { type: "Literal", value, bigint: `${value}` };
    if (value === Infinity) return global("Infinity");
  }
  return { type: "Literal", value };
}

function isStringCoercion(expression: JsExpression): expression is ES.TemplateLiteral {
  return (
    expression.type === "TemplateLiteral" &&
    expression.expressions.length === 1 &&
    expression.quasis.every(({ value }) => value.raw === "")
  );
}

export function template(parts: readonly (string | JsExpression)[]): JsExpression {
  const cookedStrings = [""];
  const expressions: JsExpression[] = [];
  for (const part of parts) {
    if (typeof part === "string") cookedStrings[cookedStrings.length - 1] += part;
    // Unwrap a nested `${value}`: the outer template already converts it to a string.
    else if (expressions.push(isStringCoercion(part) ? (part.expressions[0] as JsExpression) : part))
      cookedStrings.push("");
  }
  const quasis = cookedStrings.map((cooked, index): ES.TemplateElement => {
    const raw = (literal(cooked) as ES.Literal).raw!.slice(1, -1).replace(/\\.|`|\$(?=\{)/g, (match) => {
      return match === '\\"' ? '"' : match.length === 1 ? `\\${match}` : match;
    });
    return { type: "TemplateElement", value: { raw, cooked }, tail: index === cookedStrings.length - 1 };
  });
  return { type: "TemplateLiteral", quasis, expressions };
}

const MAX_CONCATENATION_LENGTH = 8;

/** Joins a few strings with `+`, which is faster than a template because V8 can infer that they are strings. */
export function concatenation(parts: readonly (string | JsExpression)[]): JsExpression {
  // If one of the first two operands is a string literal, no `+` can be a numeric addition.
  if (parts.length > MAX_CONCATENATION_LENGTH || !parts.slice(0, 2).some((part) => typeof part === "string"))
    return template(parts);
  return parts
    .map((part) =>
      typeof part === "string" ? literal(part) : isStringCoercion(part) ? (part.expressions[0] as JsExpression) : part,
    )
    .reduce((left, right) => binary(left, "+", right));
}

export const array = (elements: readonly JsExpression[]): JsExpression => ({
  type: "ArrayExpression",
  elements: elements as JsExpression[],
});

export function object(entries: Iterable<readonly [string, JsExpression]>): JsExpression {
  const properties = Array.from(entries, ([name, value]): ES.Property => {
    // A `__proto__` key that is not computed would set the prototype.
    const computed = name === "__proto__";
    const key = isIdentifierName(name) && !computed ? identifier(name) : literal(name);
    return { type: "Property", kind: "init", key, value, computed, shorthand: false, method: false };
  });
  return { type: "ObjectExpression", properties };
}

export function member(target: JsExpression, key: string | number | JsExpression): ES.MemberExpression {
  const isDotted = typeof key === "string" && isIdentifierName(key);
  const property = isDotted ? identifier(key) : typeof key === "object" ? key : literal(key);
  return { type: "MemberExpression", object: target, property, computed: !isDotted, optional: false };
}

/** Like `member`, for a property that does not change while the function runs. The linker may move the read. */
export const invariantMember = (target: JsExpression, key: string): JsExpression =>
  Object.assign(member(target, key), { isInvariant: true });

export const optionalMember = (target: JsExpression, key: string): JsExpression => ({
  type: "ChainExpression",
  expression: Object.assign(member(target, key), { optional: true }),
});

export const call = (callee: JsExpression, ...args: JsExpression[]): JsExpression => ({
  type: "CallExpression",
  callee,
  arguments: args,
  optional: false,
});
export const methodCall = (target: JsExpression, name: string, ...args: JsExpression[]): JsExpression =>
  call(member(target, name), ...args);
export const newExpression = (callee: JsExpression, ...args: JsExpression[]): JsExpression => ({
  type: "NewExpression",
  callee,
  arguments: args,
});

export function unary(operator: "-" | "!" | "typeof", argument: JsExpression): JsExpression {
  return { type: "UnaryExpression", operator, argument, prefix: true };
}

export function not(test: JsExpression): JsExpression {
  if (test.type === "UnaryExpression" && test.operator === "!") return test.argument;
  if (test.type !== "BinaryExpression" || (test.operator !== "===" && test.operator !== "!==")) return unary("!", test);
  return { ...test, operator: test.operator === "===" ? "!==" : "===" };
}

export function binary(left: JsExpression, operator: ES.BinaryOperator, right: JsExpression): JsExpression {
  return { type: "BinaryExpression", operator, left, right };
}

export function logical(left: JsExpression, operator: ES.LogicalOperator, right: JsExpression): JsExpression {
  return { type: "LogicalExpression", operator, left, right };
}

export const strictEquals = (left: JsExpression, right: JsExpression): JsExpression => binary(left, "===", right);
export const isUndefined = (value: JsExpression): JsExpression => strictEquals(value, undefinedLiteral);
export const isNull = (value: JsExpression): JsExpression => strictEquals(value, literal(null));
export const hasTypeof = (value: JsExpression, name: string): JsExpression =>
  strictEquals(unary("typeof", value), literal(name));
export const isArray = (value: JsExpression): JsExpression => methodCall(global("Array"), "isArray", value);
/** Inlined at each use, so that each has its own inline cache. */
export const isPlainObject = (value: JsExpression): JsExpression =>
  strictEquals(optionalMember(value, "constructor"), global("Object"));
export const lengthProperty = (value: JsExpression): JsExpression => member(value, "length");

export function conditional(test: JsExpression, consequent: JsExpression, alternate: JsExpression): JsExpression {
  return { type: "ConditionalExpression", test, consequent, alternate };
}

export const increment = (name: Identifier): JsExpression => ({
  type: "UpdateExpression",
  operator: "++",
  argument: name,
  prefix: false,
});

export function arrow(params: Identifier[], body: JsExpression | Statement[]): JsExpression {
  const isBlock = Array.isArray(body);
  return { type: "ArrowFunctionExpression", params, body: isBlock ? block(body) : body, expression: !isBlock };
}

/**
 * Creates a `function` expression. If `isEager` is set, it is printed in parentheses, which makes an engine compile it
 * with the enclosing code instead of parsing it a second time on its first call.
 */
export function functionExpression(params: Identifier[], body: Statement[], isEager = false): JsExpression {
  return Object.assign({ type: "FunctionExpression" as const, params, body: block(body) }, { isEager });
}

export const expressionStatement = (expression: JsExpression): Statement => ({
  type: "ExpressionStatement",
  expression,
});

export function assign(
  left: Identifier | ES.MemberExpression,
  right: JsExpression,
  operator: "=" | "+=" | "??=" = "=",
): Statement {
  return expressionStatement({ type: "AssignmentExpression", operator, left, right });
}

/** Creates a `let`. The linker changes it to `const` if it is never assigned. */
export function declare(id: Identifier, init?: JsExpression): ES.VariableDeclaration {
  return {
    type: "VariableDeclaration",
    kind: "let",
    declarations: [{ type: "VariableDeclarator", id, init: init ?? null }],
  };
}

export const block = (body: Statement[]): ES.BlockStatement => ({ type: "BlockStatement", body });

function createBranchBody(body: Statement | Statement[]): Statement {
  if (!Array.isArray(body)) return body;
  return body.length === 1 && /^(Expression|Throw|Break|Continue|Return)Statement$/.test(body[0].type)
    ? body[0]
    : block(body);
}

export function ifStatement(
  test: JsExpression,
  consequent: Statement | Statement[],
  alternate?: Statement[],
): Statement {
  if (!alternate) return { type: "IfStatement", test, consequent: createBranchBody(consequent) };
  const isChain = alternate.length === 1 && alternate[0].type === "IfStatement";
  return {
    type: "IfStatement",
    test,
    consequent: block([consequent].flat()),
    alternate: isChain ? alternate[0] : block(alternate),
  };
}

export function forRange(counter: Identifier, limit: JsExpression, body: Statement[]): Statement {
  const init = declare(counter, literal(0));
  return {
    type: "ForStatement",
    init,
    test: binary(counter, "<", limit),
    update: increment(counter),
    body: block(body),
  };
}

export const labeledStatement = (label: Identifier, body: Statement[]): Statement => ({
  type: "LabeledStatement",
  label,
  body: block(body),
});
export const breakStatement = (label: Identifier): Statement => ({ type: "BreakStatement", label });
export const continueStatement = (): Statement => ({ type: "ContinueStatement" });
export const throwStatement = (argument: JsExpression): Statement => ({ type: "ThrowStatement", argument });
export const returnStatement = (argument: JsExpression): Statement => ({ type: "ReturnStatement", argument });

export function tryStatement(body: Statement[], param: Identifier, handler: Statement[]): Statement {
  return { type: "TryStatement", block: block(body), handler: { type: "CatchClause", param, body: block(handler) } };
}

export function functionDeclaration(id: Identifier, params: Identifier[], body: Statement[]): ES.FunctionDeclaration {
  return { type: "FunctionDeclaration", id, params, body: block(body) };
}

/** Whether `expression` can be duplicated with no run-time cost or side effect. */
export function isTrivial(expression: JsExpression): boolean {
  return (
    expression.type === "Identifier" ||
    expression.type === "Literal" ||
    (expression.type === "UnaryExpression" && expression.argument.type === "Literal")
  );
}

export const logicalAnd = (tests: readonly JsExpression[]): JsExpression =>
  tests.reduce((left, right) => logical(left, "&&", right));

export const logicalOr = (tests: readonly JsExpression[]): JsExpression =>
  tests.reduce((left, right) => logical(left, "||", right));

/** The inverse of `object`. */
export function getObjectEntries(expression: JsExpression): [string, JsExpression][] {
  return ((expression as ES.ObjectExpression).properties as ES.Property[]).map(({ key, value }) => [
    key.type === "Identifier" ? key.name : ((key as ES.Literal).value as string),
    value as JsExpression,
  ]);
}

/** Returns the initializer of the last statement, if that statement declares the variable `expression`. */
function getLastInitializer(statements: readonly Statement[], expression: JsExpression): JsExpression | undefined {
  const last = statements.at(-1);
  return last?.type === "VariableDeclaration" && last.declarations[0].id === expression
    ? (last.declarations[0].init ?? undefined)
    : undefined;
}

/** Returns a single expression equivalent to `statements` followed by `expression`, if there is one. */
export function toSingleExpression(
  statements: readonly Statement[],
  expression: JsExpression,
): JsExpression | undefined {
  return statements.length === 0
    ? expression
    : statements.length === 1
      ? getLastInitializer(statements, expression)
      : undefined;
}

/** Returns `statements` followed by `result = expression`, with a final temporary inlined. */
export function appendAssignment(
  statements: readonly Statement[],
  result: Identifier,
  expression: JsExpression,
): Statement[] {
  const value = getLastInitializer(statements, expression);
  return value ? [...statements.slice(0, -1), assign(result, value)] : [...statements, assign(result, expression)];
}

/** `for (const key in target)` over own keys only. V8 optimizes away `hasOwnProperty` in exactly this form. */
export function forInOwnKeys(key: Identifier, target: JsExpression, body: Statement[]): Statement {
  const isOwn = methodCall(member(member(global("Object"), "prototype"), "hasOwnProperty"), "call", target, key);
  return {
    type: "ForInStatement",
    left: declare(key),
    right: target,
    body: block([ifStatement(not(isOwn), continueStatement()), ...body]),
  };
}
