// Rules of the functions that read files or render templates.
import type { CallLowering, FunctionRule } from "../../codegen/expressions/calls/rule.js";
import { lowerFileCall } from "../../codegen/external/files/calls.js";
import { checkCallInTemplate, FILE_BINDER, PATH_BINDER, type ExternalBinder } from "../../evaluate/external-binders.js";
import type { BindableRule } from "../../evaluate/functions.js";
import * as b from "../../js/builders.js";

/** `lowerCall` serves generated code, and `binder` the evaluator. */
export function createExternalRule(lowerCall: CallLowering, binder: ExternalBinder): FunctionRule & BindableRule {
  return {
    usesExternalResources: true,
    bindResources: binder.bindResources,
    lowerCall(node, context, definition, externalResources) {
      const failure = checkCallInTemplate(binder.forbiddenIn, externalResources.enclosingTemplateFunction);
      if (!failure) return lowerCall(node, context, definition, externalResources);
      return context.emitStaticFailure(failure, { span: node, callee: { definition, expression: b.undefinedLiteral } });
    },
  };
}

/** For functions that only transform a path. */
export const pathRule = createExternalRule(lowerFileCall, PATH_BINDER);

/** For functions that read the file system. */
export const fileSystemRule = createExternalRule(lowerFileCall, FILE_BINDER);
