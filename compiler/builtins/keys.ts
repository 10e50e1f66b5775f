import { createNotMappingFailure } from "../../runtime/functions/collection/maps.js";
import { tryGetFieldNames } from "../../runtime/host/fast-paths.js";
import { emitFastPathIfDefined } from "../codegen/core/fast-path.js";
import { getInputType } from "../codegen/core/input.js";
import { getNameHint } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import { createCollectionType, STRING } from "../types/static-type.js";
import { createEntryMatcher } from "./shared/entries.js";
import { preservesInputKeys } from "./shared/input-access.js";
import { createArrayType } from "./shared/type-rules.js";

/** Reads the keys of a host input without validating its values. A map yields a list, and an object a tuple. */
const intrinsic: Intrinsic = {
  lower(context, operands, _, demand, { genericPath, isReadOnce }) {
    const type = operands.length === 1 && isReadOnce(0) ? getInputType(operands[0]) : undefined;
    if (!type || !preservesInputKeys(type)) return undefined;
    const expression = context.declare(
      "keys",
      context.callRuntime(tryGetFieldNames, context.storeInTemporary(operands[0], getNameHint(operands[0])).expression),
    );
    const staticType = createCollectionType(type.kind === "map" ? "list" : "array", STRING);
    return emitFastPathIfDefined(context, { expression, staticType }, genericPath, demand);
  },
};

export const keysRule: FunctionRule = {
  returnsKeys: true,
  ignoresElements: true,
  inferType: () => createArrayType(STRING),
  matchProducer: createEntryMatcher("key", createNotMappingFailure),
  intrinsic,
};
