// Error recovery in untaken branches.
//
// Terraform does not stop at an error: the subexpression that failed evaluates to an unknown value, its placeholder,
// and evaluation continues. Normally the error is reported and the value is irrelevant. But a conditional discards the
// errors of its untaken branch and still uses that branch's type and marks:
//
//   true ? 1 : var.list[99]         // 1: the placeholder has no type, so nothing is converted.
//   true ? 1 : "${var.list[99]}!"   // "1": a template that fails is still a string.
//
// So while `context.recoveryHandler` is set, each subexpression that can fail gets its own labelled block:
//
//   let listElement = DYNAMIC; // The placeholder.
//   recover: {
//     if (list[99] === undefined) { /* recoveryHandler */ break recover; }
//     listElement = list[99];
//   }
//
// The handler records the error if the branch turns out to be taken, and is empty if the branch is known to be untaken.
// The operands of `&&` and `||` use the same mechanism, because their errors can be discarded too.
import {
  getFailedOperandPlaceholder,
  getFailedResultPlaceholder,
  suppressNullOperandError,
} from "../../../runtime/operations/operators.js";
import { getFailedPartPlaceholder, withMarksOfPart } from "../../../runtime/operations/template.js";
import { Unknown, type Value } from "../../../runtime/values/model.js";
import { boolType, numberType, stringType } from "../../../runtime/values/types.js";
import { DYNAMIC } from "../../../runtime/values/values.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { Binary, Expression, Template, Variable } from "../../syntax/ast.js";
import { splitBinaryChain, splitTraversal, stripParentheses } from "../../syntax/traversal.js";
import { combineValueFlags, createAnyType, MARKED, STRING, UNKNOWN } from "../../types/static-type.js";
import { withDeclarationType } from "../../types/unions.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { FailureHandler } from "../core/failure-handler.js";
import { emitDeepValidation } from "../core/input.js";
import { boxOperand, createConstant, emitLiteral, type Operand } from "../core/operand.js";
import { emitOperation } from "../core/operation.js";
import { isReference, lowerExpression, lowerNode } from "./expression.js";
import { lowerLogical } from "./logical.js";
import { joinTemplate, lowerTemplatePart } from "./template.js";

/** Returns the unknown value that Terraform substitutes for `source` when it fails. */
export function getErrorPlaceholder(source: Expression): Unknown {
  const node = stripParentheses(source);
  if (node.kind === "template") return new Unknown(stringType);
  if (node.kind !== "unary" && node.kind !== "binary") return DYNAMIC;
  return new Unknown("+-*/%".includes(node.operator) ? numberType : boolType);
}

/** Whether an error anywhere in `source` makes its value unknown. `[false, one(1)][0]` is a counterexample. */
export function propagatesFailure(source: Expression): boolean {
  const node = stripParentheses(source);
  switch (node.kind) {
    case "attribute":
    case "index": {
      const { base, steps } = splitTraversal(node);
      const propagatesFromKey = (key: Expression): boolean => key.kind === "template" || propagatesFailure(key);
      return propagatesFailure(base) && steps.every((step) => step.kind !== "index" || propagatesFromKey(step.key));
    }
    case "binary": {
      const { first, links } = splitBinaryChain(node, isLogical);
      return links.length === 0 || (propagatesFailure(first) && links.every(({ right }) => propagatesFailure(right)));
    }
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse].every(propagatesFailure);
    default:
      return !["for", "splat", "object", "tuple", "template"].includes(node.kind);
  }
}

/** Emits the code of `lower` in a labelled block. The result is `placeholder` if that code fails. */
export function emitWithRecovery(context: Context, placeholder: Value, lower: (inner: Context) => Operand): Operand {
  const label = b.variable("recover");
  const recoveryHandler = context.recoveryHandler!;
  const handler = new FailureHandler(
    (error) => [...recoveryHandler.handle(error), b.breakStatement(label)],
    recoveryHandler.needsError,
  );
  const inner = context.createNested({ handler });
  const operand = lower(inner);
  if (handler.useCount === 0) {
    context.appendStatements(inner);
    return operand;
  }
  if (inner.block.staticFailure) {
    if (recoveryHandler.reportsErrors) context.emit(b.labeledStatement(label, inner.statements));
    return createConstant(context.unit, placeholder);
  }
  const { expression, staticType } = boxOperand(context.unit, emitDeepValidation(inner, operand));
  const result = context.declare("result", emitLiteral(context.unit, placeholder));
  context.emit(b.labeledStatement(label, b.appendAssignment(inner.statements, result, expression)));
  // The placeholder never reaches the host, so the declared type excludes it.
  return {
    expression: result,
    staticType: withDeclarationType(createAnyType(staticType.valueFlags | UNKNOWN), staticType),
  };
}

/** Node kinds that fail as a whole if any child fails, so their children need no recovery. */
const STRICT_KINDS: readonly Expression["kind"][] = ["call", "template", "unary", "binary"];

export const isLogical = ({ operator }: Binary): boolean => operator === "&&" || operator === "||";

/** A context whose recovery handler also sets the variable `hasFailed`, if tracking is needed. */
interface FailureTracker {
  readonly trackedContext: Context;
  readonly hasFailed?: b.Identifier;
}

function trackFailuresIf(isNeeded: boolean, context: Context): FailureTracker {
  if (!isNeeded) return { trackedContext: context };
  const recoveryHandler = context.recoveryHandler!;
  const hasFailed = context.declare("hasFailed", b.literal(false));
  const recordFailure = (error: () => b.JsExpression): b.Statement[] => [
    ...recoveryHandler.handle(error),
    b.assign(hasFailed, b.literal(true)),
  ];
  return {
    hasFailed,
    trackedContext: context.with({ recoveryHandler: new FailureHandler(recordFailure, recoveryHandler.needsError) }),
  };
}

/** Returns `operand`, with `transform` applied at run time if a tracked subexpression has failed. */
function transformIfFailed(
  { hasFailed, trackedContext }: FailureTracker,
  operand: Operand,
  transform: (value: Value) => Value,
): Operand {
  if (!hasFailed || trackedContext.recoveryHandler!.useCount === 0) return operand;
  const { expression, staticType } = trackedContext.storeInTemporary(boxOperand(trackedContext.unit, operand));
  const selected = b.conditional(hasFailed, trackedContext.callRuntime(transform, expression), expression);
  return trackedContext.storeInTemporary({
    expression: selected,
    staticType: createAnyType(staticType.valueFlags | UNKNOWN),
  });
}

/** Lowers an operator's operand. If an element of it fails, the operator sees neither its elements nor their marks. */
function lowerOperand(node: Expression, context: Context): Operand {
  const hasElements = ["tuple", "object", "for"].includes(stripParentheses(node).kind);
  const tracker = trackFailuresIf(hasElements, context);
  const operand = lowerExpression(node, tracker.trackedContext);
  return operand.staticType.valueFlags & MARKED
    ? transformIfFailed(tracker, operand, getFailedOperandPlaceholder)
    : operand;
}

const storeValidated = (context: Context, operand: Operand): Operand =>
  context.storeInTemporary(emitDeepValidation(context, operand));

/** Creates a reference to the lowered operand `index`. A numeric name cannot collide with an HCL identifier. */
const createOperandVariable = ({ file, start, end }: Span, index: number): Variable =>
  ({ kind: "variable", name: `${index}`, file, start, end }) as Variable;

/** Lowers `node`, whose children are references from `createOperandVariable` to the already lowered `operands`. */
function lowerOverOperands(context: Context, node: Expression, operands: Operand[], placeholder: Value): Operand {
  return emitWithRecovery(context, placeholder, (inner) => {
    const bound = operands.reduce((outer, operand, index) => outer.bind(`${index}`, operand), withoutRecovery(inner));
    return lowerNode(node, bound, "exactType");
  });
}

/** Recovers each operand separately, because a failed operation keeps the marks of its other operands. */
function lowerBinaryWithRecovery(node: Binary, context: Context): Operand {
  const { first, links } = splitBinaryChain(node, (link) => !isLogical(link));
  const takesNumbers = ({ operator }: Binary): boolean => operator !== "==" && operator !== "!=";
  const tracker = trackFailuresIf(context.continuesAfterFailure || links.some(takesNumbers), context);
  const { trackedContext } = tracker;
  const result = links.reduce(
    (left, link) => {
      const sides = [storeValidated(context, left), storeValidated(context, lowerOperand(link.right, trackedContext))];
      const mayLoseMarks = takesNumbers(link) && combineValueFlags(sides.map(({ staticType }) => staticType)) & MARKED;
      const suppressNullError = (side: Operand): Operand =>
        mayLoseMarks && side.staticType.nullable ? transformIfFailed(tracker, side, suppressNullOperandError) : side;
      const operation = {
        ...link,
        left: createOperandVariable(link.left, 0),
        right: createOperandVariable(link.right, 1),
      };
      return lowerOverOperands(trackedContext, operation, sides.map(suppressNullError), getErrorPlaceholder(operation));
    },
    lowerOperand(first, trackedContext),
  );
  return context.continuesAfterFailure ? transformIfFailed(tracker, result, getFailedResultPlaceholder) : result;
}

/** Recovers each part separately. From the first failed part on, parts contribute their marks but no characters. */
function lowerTemplateWithRecovery(node: Template, context: Context, isPrefixObserved: boolean): Operand {
  const tracker = trackFailuresIf(isPrefixObserved, context);
  const parts = node.parts.map((part) => {
    const operand = storeValidated(context, lowerTemplatePart(part, tracker.trackedContext));
    let partString = lowerOverOperands(
      tracker.trackedContext,
      { ...node, parts: [createOperandVariable(part, 0)] },
      [operand],
      "",
    );
    if (operand.staticType.valueFlags & MARKED) {
      const staticType = createAnyType(
        partString.staticType.valueFlags | operand.staticType.valueFlags,
        [STRING],
        false,
      );
      partString = emitOperation(context, withMarksOfPart, [partString, operand], {
        span: part,
        staticType,
        isInfallible: true,
      });
    }
    return transformIfFailed(tracker, storeValidated(context, partString), getFailedPartPlaceholder);
  });
  return joinTemplate(node, withoutRecovery(context), parts);
}

/**
 * Lowers a template for a consumer that observes the prefix before a failed part. Undefined if `source` is not a
 * template or recovery is off.
 */
export function lowerPartialTemplate(source: Expression, context: Context): Operand | undefined {
  const node = stripParentheses(source);
  return context.recoveryHandler && node.kind === "template"
    ? lowerTemplateWithRecovery(node, context, true)
    : undefined;
}

/** Lowers `node` so that a failure calls `context.recoveryHandler` and yields a placeholder. */
export function lowerWithRecovery(node: Expression, context: Context): Operand {
  if (node.kind === "parentheses" || node.kind === "literal") return lowerNode(node, context, "exactType");
  if (node.kind === "binary" && isLogical(node))
    return emitWithRecovery(context, getErrorPlaceholder(node), (inner) =>
      lowerLogical(node, withoutRecovery(inner), context.recoveryHandler),
    );
  if (node.kind === "template" && context.continuesAfterFailure) return lowerTemplateWithRecovery(node, context, true);
  if ((node.kind === "binary" || node.kind === "template") && !withoutRecovery(context).isKnownAndUnmarked(node))
    return node.kind === "template"
      ? lowerTemplateWithRecovery(node, context, false)
      : lowerBinaryWithRecovery(node, context);
  return emitWithRecovery(context, getErrorPlaceholder(node), (inner) =>
    lowerNode(node, STRICT_KINDS.includes(node.kind) ? withoutRecovery(inner) : inner, "exactType"),
  );
}

/** Returns a context in which a failure aborts the enclosing expression, even in an untaken branch. */
export const withoutRecovery = (context: Context): Context =>
  context.recoveryHandler ? context.with({ recoveryHandler: undefined }) : context;

/**
 * Returns the context for lowering `node`, a collection, key or traversal base. If its placeholder has no type, neither
 * has the enclosing expression, so one recovery block serves both.
 */
export function getControlDependencyContext(node: Expression, context: Context): Context {
  if (context.continuesAfterFailure && !propagatesFailure(node)) return context;
  return isReference(node) || stripParentheses(node).kind === "call" ? withoutRecovery(context) : context;
}

export function lowerControlDependency(node: Expression, context: Context, demand?: Demand): Operand {
  return lowerExpression(node, getControlDependencyContext(node, context), demand);
}
