import { AMBIGUOUS_ATTRIBUTE_KEY, INCORRECT_KEY_TYPE } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { convertToStringPreservingMarks } from "../../runtime/operations/coerce.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import { DYNAMIC, getMarks, unmark, withMarks } from "../../runtime/values/values.js";
import type { Expression, ObjectLiteral } from "../syntax/ast.js";
import { splitTraversal } from "../syntax/traversal.js";
import type { EvaluationContext } from "./context.js";
import { evaluateNode } from "./expression.js";

/** Rejects a key such as `a.b`, which could be either a reference or a name that contains a dot. */
export function checkKeySyntax(key: Expression): EvaluationFailure | undefined {
  const { base, steps } = splitTraversal(key);
  const isStatic = steps.every(
    (step) => step.kind === "attribute" || step.key.kind === "literal" || step.key.kind === "number",
  );
  if (base.kind !== "variable" || steps.length === 0 || !isStatic) return undefined;
  const detail =
    "The object key is ambiguous. Enclose it in parentheses to use its value, or in quotes to use it as a name.";
  return new EvaluationFailure(AMBIGUOUS_ATTRIBUTE_KEY, detail);
}

/** The last item with a given key wins. One unknown or invalid key makes the result unknown, with no marks. */
export function evaluateObject(node: ObjectLiteral, context: EvaluationContext): Value {
  const attributes: Record<string, Value> = {};
  let isKnown = true;
  let marks = 0;
  for (const item of node.items) {
    const startIndex = context.errorCount;
    const syntaxFailure = checkKeySyntax(item.key);
    const key = syntaxFailure ? context.reportFailure(syntaxFailure, item.key) : evaluateNode(item.key, context);
    const hasKeyErrors = context.errorCount > startIndex;
    const value = evaluateNode(item.value, context);
    const converted = hasKeyErrors ? DYNAMIC : convertToStringPreservingMarks(key, INCORRECT_KEY_TYPE);
    const name = unmark(
      converted instanceof EvaluationFailure ? context.reportFailure(converted, item.key) : converted,
    );
    if (typeof name === "string") setOwnProperty(attributes, name, value);
    else isKnown = false;
    marks |= getMarks(key);
  }
  return isKnown ? withMarks(attributes, marks) : DYNAMIC;
}
