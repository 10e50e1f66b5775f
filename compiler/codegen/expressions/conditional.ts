// Lowers `condition ? a : b`.
//
// Terraform evaluates both branches and converts the selected one to their unified type: `true ? 1 : "a"` is "1".
// Errors in the untaken branch are discarded, but its type still counts (see error-recovery.ts).
//
// conditional-single-branch.ts handles the common case, which needs only the taken branch. This file has the general
// case, which also accepts unknown and marked values:
//
//   let firstError;
//   const whenTrue = ...;  // A failure sets firstError only if condition === true.
//   const whenFalse = ...; // A failure sets firstError only if condition === false.
//   if (firstError) throw firstError;
//   selectResult(condition, whenTrue, whenFalse)
import { INCORRECT_CONDITION_TYPE } from "../../../runtime/errors/catalogue.js";
import {
  selectDynamicResult,
  selectResult,
  selectResultWithRecovery,
} from "../../../runtime/operations/conditional.js";
import { Unknown } from "../../../runtime/values/model.js";
import { boolType } from "../../../runtime/values/types.js";
import { DYNAMIC, unmark } from "../../../runtime/values/values.js";
import * as b from "../../js/builders.js";
import type { Conditional } from "../../syntax/ast.js";
import {
  combineValueFlags,
  createAnyType,
  getOwnFlags,
  MARKED,
  mayBeUnknownOrMarked,
  NEEDS_HOST_CONVERSION,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
} from "../../types/static-type.js";
import { createUnifiedType, toUnknownChoiceType, withDeclarationType } from "../../types/unions.js";
import { coerceOperand } from "../core/coerce.js";
import type { Context } from "../core/context.js";
import type { Demand } from "../core/demand.js";
import { createSilentHandler, FailureHandler } from "../core/failure-handler.js";
import { emitGuardedFastPath } from "../core/fast-path.js";
import { boxOperand, isConstant, type Operand } from "../core/operand.js";
import { emitOperation } from "../core/operation.js";
import { getResultsLocation, lowerOneBranch } from "./conditional-single-branch.js";
import { emitWithRecovery, withoutRecovery } from "./error-recovery.js";
import { lowerExpression, lowerValue } from "./expression.js";

/** Evaluates both branches with error recovery, then reports the first error of the taken branch. */
function lowerBothBranches(node: Conditional, context: Context, conditionOperand: Operand): Operand {
  const condition = context.storeInTemporary(conditionOperand, "condition");
  const outerHandler = context.recoveryHandler ?? context.handler;
  const firstError = context.declare("firstError");
  const unmarkedCondition = mayBeUnknownOrMarked(condition.staticType)
    ? context.callRuntime(unmark, condition.expression)
    : condition.expression;
  let mayFail = false;
  const results = [node.whenTrue, node.whenFalse].map((branch, side) => {
    const isTaken = isConstant(condition) ? unmark(condition.constant) === (side === 0) : undefined;
    const recordError = (error: () => b.JsExpression): b.Statement[] => {
      mayFail = true;
      const assignment = b.assign(firstError, outerHandler.needsError ? error() : b.literal(true), "??=");
      return [b.ifStatement(b.strictEquals(unmarkedCondition, b.literal(side === 0)), assignment)];
    };
    const recoveryHandler =
      outerHandler.reportsErrors && isTaken !== false
        ? new FailureHandler(recordError, outerHandler.needsError)
        : createSilentHandler();
    const isUntaken = b.binary(unmarkedCondition, "!==", b.literal(side === 0));
    const untakenBranchTest = context.untakenBranchTest
      ? b.logical(context.untakenBranchTest, "||", isUntaken)
      : isUntaken;
    const inner = isTaken
      ? context
      : context.with({ recoveryHandler, untakenBranchTest, isDuplicatedCode: true, isUnconditional: false });
    return boxOperand(context.unit, lowerValue(branch, inner));
  });
  if (mayFail)
    context.emitIf(
      firstError,
      outerHandler.handle(() => firstError),
    );

  const operands = [condition, ...results];
  const valueFlags = combineValueFlags(operands.map(({ staticType }) => staticType)) | NEEDS_HOST_CONVERSION;
  const declaredType = createUnifiedType(results.map((result) => result.staticType));
  // The result inherits the marks of the condition and of both branches.
  const resultType = withDeclarationType(
    createAnyType(context.isKnownAndUnmarked(node) ? valueFlags & ~UNKNOWN_OR_MARKED : valueFlags),
    getOwnFlags(condition.staticType) & UNKNOWN ? toUnknownChoiceType(declaredType) : declaredType,
    getOwnFlags(condition.staticType) | (valueFlags & MARKED),
  );
  const emitSelection = (inner: Context, inputs: readonly Operand[]): Operand =>
    emitOperation(inner, valueFlags & UNKNOWN_OR_MARKED ? selectDynamicResult : selectResult, inputs, {
      ...getResultsLocation(node),
      staticType: resultType,
    });
  if (!context.recoveryHandler) return emitSelection(context, operands);
  const recoveryOptions = {
    ...getResultsLocation(node),
    staticType: withDeclarationType(createAnyType(valueFlags | UNKNOWN), resultType),
    isInfallible: true,
  };
  const emitRecoveringSelection = (inner: Context, inputs: readonly Operand[]): Operand =>
    emitOperation(inner, selectResultWithRecovery, inputs, recoveryOptions);
  if (!outerHandler.reportsErrors) return emitRecoveringSelection(context, operands);

  // If the branches do not unify, record the error, then select again with recovery to get the result's type.
  const temporaries = operands.map((operand) =>
    isConstant(operand) ? operand : context.storeInTemporary(operand, "branch"),
  );
  const selected = emitWithRecovery(context, DYNAMIC, (inner) => emitSelection(inner, temporaries));
  if (isConstant(selected))
    return selected.constant === DYNAMIC ? emitRecoveringSelection(context, temporaries) : selected;
  const result = context.storeInTemporary(selected, "result");
  const hasType = b.binary(result.expression, "!==", context.unit.importRuntime(DYNAMIC));
  return emitGuardedFastPath(
    context,
    hasType,
    () => result,
    (inner) => emitRecoveringSelection(inner, temporaries),
    "exactType",
    "result",
  );
}

function lowerCondition(node: Conditional, context: Context): Operand {
  const convertToBool = (inner: Context, operand: Operand): Operand =>
    coerceOperand(inner, operand, "bool", INCORRECT_CONDITION_TYPE, node.condition, true);
  if (!context.recoveryHandler) return convertToBool(context, lowerExpression(node.condition, context));
  // A condition that fails becomes an unknown bool, so the result keeps its marks and nullness. One that is not
  // convertible to bool becomes `DYNAMIC`, which keeps neither.
  const operand =
    withoutRecovery(context).isKnownAndUnmarked(node) && !context.continuesAfterFailure
      ? emitWithRecovery(context, new Unknown(boolType), (inner) =>
          lowerExpression(node.condition, withoutRecovery(inner)),
        )
      : lowerExpression(node.condition, context);
  return emitWithRecovery(context, DYNAMIC, (inner) => convertToBool(withoutRecovery(inner), operand));
}

/** Conditionals for which `lowerOneBranch` gave up. Retrying at every nesting level would take exponential time. */
const conditionalsNeedingBothBranches = new WeakSet<Conditional>();

export function lowerConditional(node: Conditional, context: Context, demand: Demand): Operand {
  const condition = lowerCondition(node, context);
  if (context.isKnownAndUnmarked(node) && !(context.isDuplicatedCode && conditionalsNeedingBothBranches.has(node))) {
    const { variables } = context.frame;
    const result = lowerOneBranch(node, context, condition, demand);
    if (result) return result;
    context.frame.variables = variables;
    conditionalsNeedingBothBranches.add(node);
  }
  return lowerBothBranches(node, context, condition);
}
