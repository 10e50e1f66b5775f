// Recognizes the conditions that test one value against literals.
import { normalizeString } from "../../runtime/support/strings.js";
import type { Type } from "../../runtime/values/model.js";
import type { Binary, Expression } from "../syntax/ast.js";
import {
  createBoundAssertion,
  createEnumAssertion,
  createLengthAssertion,
  createPatternAssertion,
  createUnionAssertion,
  type Comparison,
  type Primitive,
} from "./assertions.js";
import type { Assertion, Constraints } from "./keywords.js";

/** A variable, an attribute, or the current element of one loop. Two reads of one value have the same subject. */
export interface Subject {
  readonly type: Type;
  readonly constraints: Constraints;
  readonly parent?: Subject;
  readonly attributes: Map<string, Subject>;
}

/** A condition that cannot fail if `subject` is not null, and is not true if an ancestor of `subject` is null. */
export interface Predicate {
  readonly subject: Subject;
  /** Undefined if every non-null value satisfies the condition. */
  readonly assertion: Assertion | undefined;
  /** The result of the condition if `subject` is null. */
  readonly nullResult: boolean | "error";
}

type SubjectResolver = (node: Expression) => Subject | undefined;

const MIRRORED_OPERATORS = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

export const removeParentheses = (node: Expression): Expression =>
  node.kind === "parentheses" ? removeParentheses(node.expression) : node;

/** Returns the arguments of `node` if it calls `name` with `count` arguments, or else an empty array. */
export function getCallArguments(
  node: Expression | undefined,
  name: string,
  count: number,
): (Expression | undefined)[] {
  const isMatch = node?.kind === "call" && node.name === name && node.arguments.length === count && !node.expandsLast;
  return isMatch ? node.arguments.map(removeParentheses) : [];
}

/** Returns `x` if `expression` is `x == null` or `x != null`, as `operator` selects. */
export function getNullTestOperand(expression: Expression, operator: "==" | "!="): Expression | undefined {
  const node = removeParentheses(expression);
  if (node.kind !== "binary" || node.operator !== operator) return undefined;
  const isNull = (operand: Expression): boolean => operand.kind === "literal" && operand.value === null;
  return isNull(node.right) ? node.left : isNull(node.left) ? node.right : undefined;
}

/** A number may have at most 15 digits, so that its double is ordered like the decimal. */
function readLiteral(node: Expression | undefined): Primitive | undefined {
  if (node?.kind === "literal")
    return typeof node.value === "string" ? normalizeString(node.value) : (node.value ?? undefined);
  if (node?.kind === "number") return /^[\d.]{1,15}$/.test(node.text) ? Number(node.text) : undefined;
  const operand = node?.kind === "unary" && node.operator === "-" ? readLiteral(node.operand) : undefined;
  return typeof operand === "number" ? 0 - operand : undefined;
}

function createPredicate(
  subject: Subject | undefined,
  nullResult: Predicate["nullResult"],
  createAssertion: (type: Type) => Assertion | undefined,
): Predicate | undefined {
  const assertion = subject && createAssertion(subject.type);
  return assertion && { subject: subject!, assertion, nullResult };
}

function translateMatch(
  [patternNode, subjectNode]: (Expression | undefined)[],
  nullResult: Predicate["nullResult"],
  resolve: SubjectResolver,
): Predicate | undefined {
  const pattern = readLiteral(patternNode);
  if (typeof pattern !== "string") return undefined;
  return createPredicate(resolve(subjectNode!), nullResult, (type) => createPatternAssertion(type, pattern));
}

function translateComparison(
  node: Expression,
  operator: Comparison,
  literal: Primitive,
  resolve: SubjectResolver,
): Predicate | undefined {
  const [measured] = getCallArguments(node, "length", 1);
  if (measured && typeof literal === "number") {
    const isMatchTest = operator === ">=" ? literal === 1 : (operator === ">" || operator === "!=") && literal === 0;
    return (
      (isMatchTest ? translateMatch(getCallArguments(measured, "regexall", 2), "error", resolve) : undefined) ??
      createPredicate(resolve(measured), "error", (type) => createLengthAssertion(type, operator, literal))
    );
  }
  const subject = resolve(node);
  if (operator === "==") return createPredicate(subject, false, (type) => createEnumAssertion(type, [literal]));
  if (operator === "!=") {
    const isEmptyTest = literal === "" && subject?.type.kind === "string";
    return isEmptyTest ? createPredicate(subject, true, (type) => createLengthAssertion(type, ">", 0)) : undefined;
  }
  if (typeof literal !== "number") return undefined;
  return createPredicate(subject, "error", (type) => createBoundAssertion(type, operator, literal));
}

function translateDisjunction(node: Binary, resolve: SubjectResolver): Predicate | undefined {
  const left = translatePredicate(node.left, resolve);
  if (!left?.assertion || left.nullResult === "error") return undefined;
  const nullOperand = getNullTestOperand(node.right, "==");
  if (nullOperand) return resolve(nullOperand) === left.subject ? { ...left, nullResult: true } : undefined;
  const right = translatePredicate(node.right, resolve);
  if (!right?.assertion || right.subject !== left.subject) return undefined;
  return createPredicate(left.subject, left.nullResult || right.nullResult, (type) =>
    createUnionAssertion(type, left.assertion!, right.assertion!),
  );
}

function translateBinary(node: Binary, resolve: SubjectResolver): Predicate | undefined {
  if (node.operator === "||") return translateDisjunction(node, resolve);
  const nonNullOperand = getNullTestOperand(node, "!=");
  const subject = nonNullOperand && resolve(nonNullOperand);
  if (subject) return { subject, assertion: undefined, nullResult: false };
  if (!Object.hasOwn(MIRRORED_OPERATORS, node.operator)) return undefined;
  const operator = node.operator as Comparison;
  const [left, right] = [node.left, node.right].map(removeParentheses);
  const [leftLiteral, rightLiteral] = [left, right].map(readLiteral);
  if (rightLiteral !== undefined) return translateComparison(left, operator, rightLiteral, resolve);
  return leftLiteral === undefined
    ? undefined
    : translateComparison(right, MIRRORED_OPERATORS[operator], leftLiteral, resolve);
}

function translateContains(
  members: (Primitive | undefined)[],
  needle: Expression,
  resolve: SubjectResolver,
): Predicate | undefined {
  const [operand, fallbackNode] = getCallArguments(needle, "coalesce", 2);
  if (!operand) return createPredicate(resolve(needle), "error", (type) => createEnumAssertion(type, members));
  const fallback = readLiteral(fallbackNode);
  if (!members.includes(fallback)) return undefined;
  // `coalesce` replaces an empty string as well as null.
  const values = typeof fallback === "string" ? [...members, ""] : members;
  return createPredicate(resolve(operand), true, (type) => createEnumAssertion(type, values));
}

export function translatePredicate(expression: Expression, resolve: SubjectResolver): Predicate | undefined {
  const node = removeParentheses(expression);
  if (node.kind === "binary") return translateBinary(node, resolve);
  const [members, needle] = getCallArguments(node, "contains", 2);
  if (members?.kind === "tuple") return translateContains(members.items.map(readLiteral), needle!, resolve);
  return translateMatch(getCallArguments(getCallArguments(node, "can", 1)[0], "regex", 2), false, resolve);
}
