import type { Context } from "../../codegen/core/context.js";
import { getFunctionRule, type Fusion } from "../../codegen/expressions/calls/rule.js";
import * as b from "../../js/builders.js";
import type { Expression } from "../../syntax/ast.js";
import { getSpecialForm } from "../../syntax/special-forms.js";
import { stripParentheses } from "../../syntax/traversal.js";
import { BOOL } from "../../types/static-type.js";
import { createElementConverter, matchListArgument } from "./list-argument.js";

/** Whether `expression` evaluates to a non-null bool whenever it succeeds. */
function isCondition(expression: Expression, context: Context): boolean {
  const node = stripParentheses(expression);
  if (node.kind === "unary" || node.kind === "binary") return !"+-*/%".includes(node.operator);
  return (
    node.kind === "call" && (getSpecialForm(node) === "can" || getFunctionRule(context, node)?.isPredicate === true)
  );
}

/** Whether `expression` is a `for` whose elements are conditions. */
function producesConditions(expression: Expression, context: Context): boolean {
  const node = stripParentheses(expression);
  return node.kind === "for" && isCondition(node.value, context);
}

/**
 * Reduces a producer to a flag, which becomes `decidingValue` once an element equals that. A null counts as false. The
 * loop does not exit early, because a later element may fail.
 */
export function createQuantifierFusion(decidingValue: boolean): Fusion {
  return (node, context) => {
    const producer = matchListArgument(node, context, "bool");
    if (!producer) return undefined;
    const flag = context.declare(decidingValue ? "isAnyTrue" : "areAllTrue", b.literal(!decidingValue));
    const mayConvert = !producer.elementType && !producesConditions(node.arguments[0], context);
    const emitBool = createElementConverter(node, context, "bool", mayConvert);
    producer.emit(context, { isOrdered: mayConvert, isPredicate: true }, (site) => {
      const element = emitBool(site);
      site.context.emitIf(decidingValue ? element : b.not(element), b.assign(flag, b.literal(decidingValue)));
    });
    return { expression: flag, staticType: BOOL };
  };
}
