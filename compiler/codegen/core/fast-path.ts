import { createNullArgumentFailure } from "../../../runtime/operations/coerce.js";
import * as b from "../../js/builders.js";
import { NEEDS_HOST_CONVERSION, type StaticType } from "../../types/static-type.js";
import type { Context } from "./context.js";
import type { Demand } from "./demand.js";
import type { ErrorLocation } from "./failure-handler.js";
import { emitHostConversion } from "./host-conversion.js";
import { emitContainerCheck } from "./null-check.js";
import type { Operand } from "./operand.js";
import { unifyRepresentations } from "./representations.js";

/** Lowers one path of an operation into `context`. */
export type GenericPath = (context: Context) => Operand;

/** Emits `test ? fastPath : genericPath`, with both results in one representation. */
export function emitGuardedFastPath(
  context: Context,
  test: b.JsExpression,
  fastPath: GenericPath,
  genericPath: GenericPath,
  demand: Demand,
  hint = "value",
): Operand {
  const branches = [context.createNested(), context.createNested()];
  const results = [fastPath, genericPath].map((lowerPath, branchIndex) =>
    demand === "hostResult"
      ? emitHostConversion(branches[branchIndex], lowerPath(branches[branchIndex]))
      : lowerPath(branches[branchIndex]),
  );
  const { staticType, expressions } = unifyRepresentations(context, results, demand);
  return { expression: context.emitBranchMerge(hint, test, branches, expressions), staticType };
}

/** Emits a guarded fast path whose result is `fastResult`, unless that is undefined at run time. */
export function emitFastPathIfDefined(
  context: Context,
  fastResult: Operand,
  genericPath: GenericPath,
  demand: Demand,
): Operand {
  return emitGuardedFastPath(
    context,
    b.not(b.isUndefined(fastResult.expression)),
    () => fastResult,
    genericPath,
    demand,
  );
}

/** Prepares the argument at `index` for reads of its elements. The call fails if it is null. */
export function emitContainerArgumentCheck(
  context: Context,
  operand: Operand,
  index: number,
  errorLocation: ErrorLocation,
): Operand {
  return emitContainerCheck(
    context,
    operand,
    context.callRuntime(createNullArgumentFailure, b.literal(index)),
    errorLocation,
  );
}

/**
 * Tests whether `staticType` has the representation of untyped input: a primitive, null, an array or a plain object.
 */
export function isUntyped(staticType: StaticType): boolean {
  return staticType.kind === "input"
    ? staticType.type.kind === "any"
    : staticType.kind === "any" && !(staticType.valueFlags & NEEDS_HOST_CONVERSION);
}
