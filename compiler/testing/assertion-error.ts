// Explains a false assertion: the values that its condition read, and the operands of its `==`.
import { HclError } from "../../runtime/support/error.js";
import { formatValue } from "../../runtime/values/display.js";
import type { Value } from "../../runtime/values/model.js";
import { unmark } from "../../runtime/values/values.js";
import { TEST_ASSERTION_FAILED } from "../diagnostics/messages/tests.js";
import { getLocation } from "../diagnostics/source-file.js";
import { evaluateExpression, type EvaluationEnvironment } from "../evaluate/index.js";
import type { Expression } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import { splitBinaryChain, stripParentheses } from "../syntax/traversal.js";

/** Values are formatted as in the console, where a sensitive or ephemeral value is a placeholder. */
export class TestAssertionError extends HclError {
  constructor(
    condition: Expression,
    message: string,
    /** By the source text of the reference. */
    readonly values: ReadonlyMap<string, string>,
    /** The operands of the `==` that made the condition false. */
    readonly comparison: { readonly actual: string; readonly expected: string } | undefined,
  ) {
    super(TEST_ASSERTION_FAILED, message, getLocation(condition));
  }
}

/** Returns undefined if `node` fails, as a reference inside `try` may. */
function tryEvaluate(node: Expression, environment: EvaluationEnvironment): Value | undefined {
  const { value, diagnostics } = evaluateExpression(node, environment);
  return diagnostics.length === 0 ? value : undefined;
}

function readValues(condition: Expression, environment: EvaluationEnvironment): Map<string, string> {
  const values = new Map<string, string>();
  for (const { node } of findReferences(condition)) {
    const value = tryEvaluate(node, environment);
    if (value !== undefined) values.set(node.file.text.slice(node.start, node.end), formatValue(value));
  }
  return values;
}

/** Finds the first false `==` among the conjuncts of `condition`. */
function findComparison(condition: Expression, environment: EvaluationEnvironment): TestAssertionError["comparison"] {
  const { first, links } = splitBinaryChain(stripParentheses(condition), ({ operator }) => operator === "&&");
  for (const node of [first, ...links.map(({ right }) => right)].map(stripParentheses)) {
    if (node.kind !== "binary" || node.operator !== "==") continue;
    if (unmark(tryEvaluate(node, environment) ?? null) !== false) continue;
    const [left, right] = [node.left, node.right].map((operand) => tryEvaluate(operand, environment) as Value);
    return { actual: formatValue(left), expected: formatValue(right) };
  }
  return undefined;
}

/** `message` is the rule's evaluated `error_message`, and `environment` is that in which `condition` was false. */
export function createAssertionError(
  condition: Expression,
  message: string,
  environment: EvaluationEnvironment,
): TestAssertionError {
  const values = readValues(condition, environment);
  return new TestAssertionError(condition, message, values, findComparison(condition, environment));
}
