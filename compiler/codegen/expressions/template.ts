// Lowers string templates to concatenation.
//
//   "${name}-${count}"                       →    finishTemplate(`${name}-${numberToString(count)}`)
//   "%{ for x in xs }${x},%{ endfor }"       →    let text = ""; for (...) text += `${x},`;
//
// HCL strings are in NFC. Concatenation preserves that unless a part starts with a combining character, so the second
// argument of `finishTemplate` requests normalization only then.
import { INVALID_TEMPLATE_INTERPOLATION_VALUE } from "../../../runtime/errors/catalogue.js";
import { numberToString } from "../../../runtime/numbers/hcl-number.js";
import { finishTemplate, joinTemplateIterations, joinTemplateParts } from "../../../runtime/operations/template.js";
import { mayCompose } from "../../../runtime/support/strings.js";
import { Unknown, type Value } from "../../../runtime/values/model.js";
import { stringType } from "../../../runtime/values/types.js";
import * as b from "../../js/builders.js";
import type { Expression, Template, TemplateFor } from "../../syntax/ast.js";
import { toTupleFor } from "../../syntax/traversal.js";
import {
  combineValueFlags,
  createAnyType,
  mayBeUnknownOrMarked,
  STRING,
  UNKNOWN_OR_MARKED,
} from "../../types/static-type.js";
import { coerceOperand } from "../core/coerce.js";
import type { Context } from "../core/context.js";
import { createPrimitiveGuard } from "../core/decoders.js";
import { emitGuardedFastPath } from "../core/fast-path.js";
import { getOperandKind } from "../core/input.js";
import { getNameHint, type Operand } from "../core/operand.js";
import { emitOperation, foldOperation } from "../core/operation.js";
import { createStructure } from "./constructors.js";
import { emitWithRecovery } from "./error-recovery.js";
import { isTraversal, lowerExpression, lowerNode } from "./expression.js";
import { emitForLoop } from "./for.js";
import { hoistLoopInvariant, isLoopInvariant } from "./hoist.js";

const createStringType = (valueFlags: number): Operand["staticType"] =>
  createAnyType(valueFlags & UNKNOWN_OR_MARKED, [STRING], false);

/** Whether the syntax of `node` proves that its string never starts with a combining character. */
function startsAtNormalizationBoundary(node: Expression | TemplateFor): boolean {
  if (node.kind === "literal") return !mayCompose(`${node.value}`);
  if (node.kind === "templateFor") return startsAtNormalizationBoundary(node.body);
  if (node.kind === "conditional")
    return startsAtNormalizationBoundary(node.whenTrue) && startsAtNormalizationBoundary(node.whenFalse);
  // Any other first part might be empty.
  const first = node.kind === "template" ? node.parts[0] : undefined;
  return first?.kind === "literal" && first.value !== "" && startsAtNormalizationBoundary(first);
}

function lowerForDirective(node: TemplateFor, context: Context): Operand {
  const loop = toTupleFor(node);
  if (!context.isKnownAndUnmarked(node)) {
    const iterations = lowerNode(loop, context, "exactType");
    return emitOperation(context, joinTemplateIterations, [iterations], {
      span: node,
      staticType: createStringType(iterations.staticType.valueFlags),
      isInfallible: true,
    });
  }
  const text = context.declare("text", b.literal(""));
  emitForLoop(loop, context, { isOrdered: true }, (inner) =>
    inner.emit(b.assign(text, lowerExpression(node.body, inner).expression, "+=")),
  );
  return {
    expression: context.declare(
      "text",
      context.callRuntime(finishTemplate, text, ...(startsAtNormalizationBoundary(node.body) ? [] : [b.literal(true)])),
    ),
    staticType: STRING,
  };
}

/** A template part converted to a string, and a test, if needed, of whether it may compose with the preceding part. */
interface StringPart {
  readonly operand: Operand;
  readonly mayCompose?: b.JsExpression;
}

const convertPartToString = (part: Expression | TemplateFor, context: Context, operand: Operand): Operand =>
  coerceOperand(context, operand, "string", INVALID_TEMPLATE_INTERPOLATION_VALUE, part, true);

function createStringPart(
  part: Expression | TemplateFor,
  context: Context,
  source: Operand,
  isFirst: boolean,
): StringPart {
  const kind = getOperandKind(source);
  if (isFirst || startsAtNormalizationBoundary(part) || kind === "number" || kind === "bool")
    return { operand: convertPartToString(part, context, source) };
  if (source.path && (kind === "string" || kind === "any")) {
    // A string that passes this guard does not start with a combining character.
    const temporary = context.storeInTemporary(source, getNameHint(source));
    const isCanonical = context.declare(
      "isCanonical",
      createPrimitiveGuard(context.unit, "string", temporary.expression),
    );
    const emitSlowConversion = (inner: Context): Operand =>
      convertPartToString(part, inner, { ...temporary, hasFailedGuard: true });
    const emitNumberConversion = (): Operand => ({
      expression: context.callRuntime(numberToString, temporary.expression),
      staticType: STRING,
    });
    const isNumber = createPrimitiveGuard(context.unit, "number", temporary.expression)!;
    const other =
      kind === "any"
        ? (inner: Context) =>
            emitGuardedFastPath(inner, isNumber, emitNumberConversion, emitSlowConversion, "exactType")
        : emitSlowConversion;
    const text = context.storeInTemporary(
      emitGuardedFastPath(
        context,
        isCanonical,
        () => ({ expression: temporary.expression, staticType: STRING }),
        other,
        "exactType",
        `${getNameHint(temporary)}String`,
      ),
      "text",
    );
    return {
      operand: text,
      mayCompose: b.logical(b.not(isCanonical), "&&", context.callRuntime(mayCompose, text.expression)),
    };
  }
  const text = convertPartToString(part, context, source);
  if (typeof text.constant === "string")
    return { operand: text, mayCompose: mayCompose(text.constant) ? b.literal(true) : undefined };
  if (mayBeUnknownOrMarked(text.staticType)) return { operand: text };
  const stored = context.storeInTemporary(text, "text");
  return { operand: stored, mayCompose: context.callRuntime(mayCompose, stored.expression) };
}

export function lowerTemplatePart(part: Template["parts"][number], context: Context): Operand {
  if (part.kind !== "templateFor") return lowerExpression(part, context);
  return context.recoveryHandler
    ? emitWithRecovery(context, new Unknown(stringType), (inner) => lowerForDirective(part, inner))
    : lowerForDirective(part, context);
}

export function lowerTemplate(node: Template, context: Context): Operand {
  const operands = node.parts.map((part) =>
    part.kind !== "templateFor" && isTraversal(part) && isLoopInvariant(part, context)
      ? hoistLoopInvariant(part, context, (inner) => convertPartToString(part, inner, lowerExpression(part, inner)))
      : lowerTemplatePart(part, context),
  );
  return joinTemplate(node, context, operands);
}

/** Converts `operands`, the lowered parts of `node`, to strings and concatenates them. */
export function joinTemplate(node: Template, context: Context, operands: readonly Operand[]): Operand {
  const stringParts = operands.map((operand, index) => {
    const startIndex = context.statements.length;
    const stringPart = createStringPart(node.parts[index], context, operand, index === 0);
    b.setLocations(context.statements, startIndex, node.parts[index]);
    return stringPart;
  });
  const parts = stringParts.map(({ operand }) => operand);
  const folded = foldOperation(context, (values: Value[]) => joinTemplateParts(values), parts, { span: node });
  if (folded) return folded;
  if (parts.some(({ staticType }) => mayBeUnknownOrMarked(staticType))) {
    const staticType = createStringType(combineValueFlags(parts.map((part) => part.staticType)));
    return emitOperation(context, joinTemplateParts, [createStructure(context, parts)], {
      span: node,
      staticType,
      isInfallible: true,
    });
  }
  if (parts.length === 1) return parts[0];

  const tests = stringParts.flatMap((stringPart) => stringPart.mayCompose ?? []);
  const test = tests.length > 8 ? b.literal(true) : tests.length > 0 ? b.logicalOr(tests) : undefined;
  const text = b.concatenation(
    parts.map(({ expression, constant }) => (typeof constant === "string" ? constant : expression)),
  );
  return { expression: context.callRuntime(finishTemplate, text, ...(test ? [test] : [])), staticType: STRING };
}
