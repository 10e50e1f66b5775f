import { INVALID_TEMPLATE_INTERPOLATION_VALUE } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { convertToStringPreservingMarks } from "../../runtime/operations/coerce.js";
import {
  getFailedPartPlaceholder,
  joinTemplateIterations,
  joinTemplateParts,
  withMarksOfPart,
} from "../../runtime/operations/template.js";
import type { Value } from "../../runtime/values/model.js";
import type { Template } from "../syntax/ast.js";
import { toTupleFor } from "../syntax/traversal.js";
import type { EvaluationContext } from "./context.js";
import { evaluateNode } from "./expression.js";
import { evaluateFor } from "./for.js";

/** From the first error on, a part contributes only its marks and whether it is unknown. */
export function evaluateTemplate(node: Template, context: EvaluationContext): Value {
  const startIndex = context.errorCount;
  const parts = node.parts.map((part) => {
    const value =
      part.kind === "templateFor"
        ? joinTemplateIterations(evaluateFor(toTupleFor(part), context))
        : evaluateNode(part, context);
    const converted = convertToStringPreservingMarks(value, INVALID_TEMPLATE_INTERPOLATION_VALUE, true);
    if (converted instanceof EvaluationFailure)
      return context.reportFailure(converted, part, withMarksOfPart("", value));
    return context.errorCount > startIndex ? getFailedPartPlaceholder(converted) : converted;
  });
  return joinTemplateParts(parts);
}
