// Generated code imports this as `hcl2js/runtime/tfvars`, unless the argument is a constant: it includes the parser.
import { LIMIT_EXCEEDED } from "../../runtime/errors/catalogue.js";
import { createCallFailure, defineFunction } from "../../runtime/functions/core/define.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { HclError } from "../../runtime/support/error.js";
import { evaluationState } from "../../runtime/support/evaluation-state.js";
import { defaultLimits } from "../../runtime/support/limit-options.js";
import { anyType, stringType } from "../../runtime/values/types.js";
import { SourceFile } from "../diagnostics/source-file.js";
import { parseBody } from "../syntax/index.js";
import { evaluateConstant } from "./constant.js";

export const decodeTfvars = /* @__PURE__ */ defineFunction(
  { name: "provider::terraform::decode_tfvars", parameters: [{ name: "src", type: stringType }], returns: anyType },
  (text) => {
    consumeBudget(text.length);
    try {
      const body = parseBody(new SourceFile("<decode_tfvars argument>", text), {
        ...defaultLimits,
        ...evaluationState.limits,
      });
      if (body.blocks.length > 0) return createCallFailure("src must not contain a block");
      return Object.fromEntries(body.arguments.map(({ name, value }) => [name, evaluateConstant(value)]));
    } catch (error) {
      if (!(error instanceof HclError) || error.code === LIMIT_EXCEEDED.code) throw error;
      // The detail is omitted, since it can quote a sensitive argument.
      return createCallFailure(`src is not a valid variables file: ${error.summary}`);
    }
  },
);
