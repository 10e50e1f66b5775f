import { createStringCoalesce } from "../../runtime/functions/collection/specializations.js";
import { emitGuardedFastPath, isUntyped } from "../codegen/core/fast-path.js";
import { getOperandKind } from "../codegen/core/input.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import { BOOL, joinAllTypes, NUMBER, STRING, withoutNull } from "../types/static-type.js";
import { createUnifiedType } from "../types/unions.js";
import { isInlinable } from "./shared/collections.js";
import { isStringType, specializeIf } from "./shared/specializers.js";

const PRIMITIVES = [
  ["string", STRING],
  ["number", NUMBER],
  ["boolean", BOOL],
] as const;

/** Lowers to `a || b` for strings, and `a ?? b` for numbers or bools. A `typeof` guard covers untyped operands. */
const intrinsic: Intrinsic = {
  lower(context, args, _, demand, { genericPath, validateArgument }) {
    const primitiveEntry = PRIMITIVES.find(([, { kind }]) =>
      args.every((operand) => getOperandKind(operand) === kind || isUntyped(operand.staticType)),
    );
    if (!isInlinable(args) || !primitiveEntry) return undefined;
    const [name, primitive] = primitiveEntry;
    const areStrings = primitive === STRING;
    const operands = args.map((_, index) => context.storeInTemporary(validateArgument(index, context), "candidate"));
    const first = context.declare(
      "first",
      operands
        .map(({ expression }) => expression)
        .reduce((left, right) => b.logical(left, areStrings ? "||" : "??", right)),
    );
    const tests = operands
      .filter(({ staticType }) => staticType.kind === "any")
      .map(({ expression }) => b.logical(b.isNull(expression), "||", b.hasTypeof(expression, name)));
    const staticTypes = operands.map(({ staticType }) =>
      staticType.kind === "any" ? { ...primitive, valueFlags: staticType.valueFlags } : staticType,
    );
    const resultType = areStrings ? STRING : withoutNull(joinAllTypes(staticTypes)!);
    const isFound = b.logicalAnd([...tests, areStrings ? first : b.not(b.isNull(first))]);
    return emitGuardedFastPath(
      context,
      isFound,
      () => ({ expression: first, staticType: resultType }),
      genericPath,
      demand,
    );
  },
};

export const coalesceRule: FunctionRule = {
  inferType: (values) => withoutNull(createUnifiedType(values)),
  isUniformlyVariadic: true,
  intrinsic,
  specialize: specializeIf(createStringCoalesce, (types) => types.length > 0 && types.every(isStringType)),
};
