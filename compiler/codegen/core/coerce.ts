// Converts operands to non-null strings, numbers and bools.
import { decodeShallow } from "../../../runtime/host/decode-shallow.js";
import { numberToString } from "../../../runtime/numbers/hcl-number.js";
import {
  convertPrimitiveArgument,
  convertToBool,
  convertToBoolPreservingMarks,
  convertToNumber,
  convertToNumberPreservingMarks,
  convertToString,
  convertToStringPreservingMarks,
  type Conversion,
} from "../../../runtime/operations/coerce.js";
import type { DiagnosticKind } from "../../../runtime/support/error.js";
import type { PrimitiveType } from "../../../runtime/values/model.js";
import { isPrimitiveType } from "../../../runtime/values/types.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import { emitDiagnosticKind } from "../../js/diagnostic-kind.js";
import {
  BOOL,
  createAnyType,
  mayBeUnknownOrMarked,
  NUMBER,
  STRING,
  UNKNOWN_OR_MARKED,
  withPrecisionFlags,
} from "../../types/static-type.js";
import type { Context } from "./context.js";
import { createPrimitiveGuard, getDecoder } from "./decoders.js";
import type { ErrorLocation } from "./failure-handler.js";
import { callDecoder, emitDeepValidation, getInputType } from "./input.js";
import { boxOperand, getNameHint, type Operand } from "./operand.js";
import { emitBoxedValue, foldOperation, reportStaticTypeError } from "./operation.js";

export type PrimitiveKind = PrimitiveType["kind"];

export const PRIMITIVE_TYPES = { string: STRING, number: NUMBER, bool: BOOL };
const TYPEOF_NAMES = { string: "string", number: "number", bool: "boolean" };

/**
 * Converts a known, unmarked `operand` to a non-null primitive of `kind`. If it may be one already, an inline guard
 * tests that, and `convert`, which receives the operand as a `Value`, is only the slow path.
 */
function coerceWithGuard(
  context: Context,
  operand: Operand,
  kind: PrimitiveKind,
  errorLocation: ErrorLocation,
  convert: (value: b.JsExpression) => b.JsExpression,
): Operand {
  if (operand.staticType.kind === kind && !operand.staticType.nullable) return operand;
  if (kind === "string" && getInputType(operand)?.kind === kind && !operand.staticType.nullable) {
    return { expression: emitDeepValidation(context, operand).expression, staticType: STRING };
  }
  return context.getOrEmit(operand, kind, () => {
    const { unit } = context;
    const staticType = withPrecisionFlags(PRIMITIVE_TYPES[kind], operand.staticType.valueFlags);
    const inputType = getInputType(operand);
    const actualKind = inputType?.kind ?? operand.staticType.kind;
    if (actualKind !== kind && actualKind !== "any")
      return {
        expression: context.emitFallibleCall(kind, convert(emitBoxedValue(context, operand)), errorLocation),
        staticType,
      };

    const temporary = context.storeInTemporary(operand, getNameHint(operand));
    let test: b.JsExpression;
    let value: b.JsExpression;
    if (inputType) {
      test = createPrimitiveGuard(unit, kind, temporary.expression)!;
      value = callDecoder(
        context,
        isPrimitiveType(inputType) ? getDecoder(unit, inputType, "") : unit.importRuntime(decodeShallow),
        temporary,
      );
    } else {
      test =
        actualKind === kind
          ? b.not(b.isNull(temporary.expression))
          : b.hasTypeof(temporary.expression, TYPEOF_NAMES[kind]);
      value = actualKind === kind ? b.literal(null) : boxOperand(unit, temporary).expression;
    }
    const hint = `${getNameHint(temporary)}${{ string: "String", number: "Number", bool: "Bool" }[kind]}`;
    return {
      expression: context.emitFallibleCall(
        hint,
        convert(value),
        errorLocation,
        operand.hasFailedGuard ? undefined : [test, temporary.expression],
      ),
      staticType,
      countTest: operand.countTest,
    };
  });
}

export const CONVERSIONS: Record<PrimitiveKind, [unmarked: Conversion, general: Conversion]> = {
  string: [convertToString, convertToStringPreservingMarks],
  number: [convertToNumber, convertToNumberPreservingMarks],
  bool: [convertToBool, convertToBoolPreservingMarks],
};

/** Converts the argument at `index` to a non-null primitive of `kind`. `operand` must be known and unmarked. */
export function coerceArgument(
  context: Context,
  operand: Operand,
  kind: PrimitiveKind,
  index: number,
  errorLocation: ErrorLocation,
): Operand {
  const convert = (value: b.JsExpression): b.JsExpression =>
    context.callRuntime(
      convertPrimitiveArgument,
      context.unit.importRuntime(CONVERSIONS[kind][0]),
      b.literal(index),
      value,
    );
  return coerceWithGuard(context, operand, kind, errorLocation, convert);
}

/**
 * Converts `operand` to a non-null primitive of `kind`, preserving unknown state and marks. Set `takesAnyUnknown` where
 * Terraform accepts an unknown value without checking its type.
 */
export function coerceOperand(
  context: Context,
  operand: Operand,
  kind: PrimitiveKind,
  errorKind: DiagnosticKind,
  span: Span,
  takesAnyUnknown = false,
): Operand {
  const { staticType } = operand;
  if (staticType.kind === kind && !staticType.nullable) return operand;
  const [unmarked, general] = CONVERSIONS[kind];
  const folded = foldOperation(context, ([value]) => general(value, errorKind, takesAnyUnknown), [operand], { span });
  if (folded) return folded.constant === undefined ? { ...folded, staticType: PRIMITIVE_TYPES[kind] } : folded;
  reportStaticTypeError(context, ([value]) => general(value, errorKind), [operand], { span });

  if (mayBeUnknownOrMarked(staticType)) {
    const options = [emitDiagnosticKind(context.unit, errorKind), ...(takesAnyUnknown ? [b.literal(true)] : [])];
    const expression = context.emitFallibleCall(kind, context.callRuntime(general, operand.expression, ...options), {
      span,
    });
    return {
      expression,
      staticType: withPrecisionFlags(
        createAnyType(staticType.valueFlags & UNKNOWN_OR_MARKED, [PRIMITIVE_TYPES[kind]], false),
        staticType.valueFlags,
      ),
    };
  }
  if (kind === "string" && staticType.kind === "number" && !staticType.nullable) {
    return {
      expression: staticType.isCount
        ? b.template([operand.expression])
        : context.callRuntime(numberToString, operand.expression),
      staticType: STRING,
    };
  }
  return coerceWithGuard(context, operand, kind, { span }, (value) =>
    context.callRuntime(unmarked, value, emitDiagnosticKind(context.unit, errorKind)),
  );
}
