// `range(limit)` and `range(start, limit)` produce ascending integers from the loop counter. For any other bounds, the
// same loop reads the list that the function returns.
import { isCountingRange, MAX_RANGE_LENGTH, range } from "../../runtime/functions/collection/range.js";
import { numberType } from "../../runtime/values/types.js";
import type { Context } from "../codegen/core/context.js";
import type { Operand } from "../codegen/core/operand.js";
import { getCallSite, lowerArguments } from "../codegen/expressions/calls/call.js";
import { lowerInvocation } from "../codegen/expressions/calls/invoke.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createLoopSite, type SiteVisitor } from "../codegen/expressions/fusion/producer.js";
import { emitCountedLoop } from "../codegen/expressions/loop.js";
import * as b from "../js/builders.js";
import type { Call } from "../syntax/ast.js";
import { LOW_PRECISION, NUMBER, withPrecisionFlags, type StaticType } from "../types/static-type.js";

/** Every element is an integer if the start is one, whatever the limit. */
function inferElementType(start: unknown, valueFlags: number): StaticType {
  return typeof start === "number" && (start | 0) === start
    ? {
        kind: "number",
        maxMagnitude: Math.abs(start) + MAX_RANGE_LENGTH,
        valueFlags: valueFlags & LOW_PRECISION,
        nullable: false,
        size: 1,
      }
    : withPrecisionFlags(NUMBER, valueFlags);
}

function emitRangeLoop(node: Call, context: Context, hint: string, visit: SiteVisitor): void {
  const bounds = lowerArguments(node, context, range).map((bound) => context.storeInTemporary(bound));
  const hasStart = bounds.length === 2;
  const [start, limit] = [hasStart ? bounds[0].expression : b.literal(0), bounds.at(-1)!.expression];
  const numbers = context.declare("numbers");
  const slowPath = context.createNested();
  const callee = { definition: range, expression: context.unit.importRuntime(range) };
  const list = lowerInvocation(slowPath, callee, bounds, getCallSite(node));
  context.emitIf(
    b.not(context.callRuntime(isCountingRange, start, limit)),
    b.appendAssignment(slowPath.statements, numbers, list.expression),
  );
  const count = hasStart ? b.binary(limit, "-", start) : limit;
  const length = context.declare("length", b.conditional(numbers, b.lengthProperty(numbers), count));
  const staticType = inferElementType(hasStart ? bounds[0].constant : 0, list.staticType.valueFlags);
  const createValue = (body: Context, index: b.Identifier): Operand => ({
    expression: body.declare(
      hint,
      b.conditional(numbers, b.member(numbers, index), hasStart ? b.binary(start, "+", index) : index),
    ),
    staticType,
  });
  emitCountedLoop(context, { span: node, length, createValue }, (iteration) => visit(createLoopSite(iteration)));
}

export const rangeRule: FunctionRule = {
  matchProducer: (node, { unit }) =>
    [1, 2].includes(node.arguments.length) && !unit.tracksCountPrecision
      ? {
          elementType: numberType,
          minSiteCount: 1,
          emit: (context, { valueHint = "number" }, visit) => emitRangeLoop(node, context, valueHint, visit),
        }
      : undefined,
};
