import { tryUpperCase } from "../../../runtime/host/fast-paths.js";
import { emitFastPathIfDefined } from "../../codegen/core/fast-path.js";
import { mayBeString } from "../../codegen/core/input.js";
import { getNameHint } from "../../codegen/core/operand.js";
import type { Intrinsic } from "../../codegen/expressions/calls/rule.js";
import { STRING } from "../../types/static-type.js";

/** `tryConvert` validates an input string and proves that the native method matches Terraform, in a single test. */
export function createCaseIntrinsic(tryConvert: typeof tryUpperCase): Intrinsic {
  return {
    lower(context, [argument, ...rest], _, demand, { genericPath }) {
      if (!argument?.path || rest.length > 0 || !mayBeString(argument)) return undefined;
      const expression = context.declare(
        "converted",
        context.callRuntime(tryConvert, context.storeInTemporary(argument, getNameHint(argument)).expression),
      );
      return emitFastPathIfDefined(context, { expression, staticType: STRING }, genericPath, demand);
    },
  };
}
