// How the evaluator binds each kind of function that uses files or templates, and which templates must not call it.
import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import { addFunctionContext } from "../../runtime/functions/core/call-errors.js";
import { createCallFailure } from "../../runtime/functions/core/define.js";
import { bindToFileSystem } from "./file-functions.js";
import type { BindableRule, TemplateFunctionName } from "./functions.js";
import { bindTemplatefileCall, bindTemplatestringCall } from "./template-functions.js";

type Binder = NonNullable<BindableRule["bindResources"]>;

export interface ExternalBinder {
  readonly bindResources: Binder;
  /** A template that one of these functions renders must not call the function. */
  readonly forbiddenIn: readonly TemplateFunctionName[];
}

/** `templateFunction` renders the template that contains the call, if there is one. */
export function checkCallInTemplate(
  forbiddenIn: readonly TemplateFunctionName[],
  templateFunction: TemplateFunctionName | undefined,
): EvaluationFailure | undefined {
  if (!templateFunction || !forbiddenIn.includes(templateFunction)) return undefined;
  return createCallFailure(
    `a template that ${templateFunction} renders cannot call it, so pass its result in as a variable`,
  );
}

function createExternalBinder(bind: Binder, ...forbiddenIn: TemplateFunctionName[]): ExternalBinder {
  return {
    forbiddenIn,
    bindResources(call, definition, resources) {
      const failure = checkCallInTemplate(forbiddenIn, resources.enclosingTemplateFunction);
      return failure ? addFunctionContext(definition, failure) : bind(call, definition, resources);
    },
  };
}

const bindFileCall: Binder = (call, definition, resources) =>
  bindToFileSystem(call, definition, resources, resources.onFileRead);

export const PATH_BINDER = createExternalBinder(bindFileCall);
export const FILE_BINDER = createExternalBinder(bindFileCall, "templatestring");
export const TEMPLATEFILE_BINDER = createExternalBinder(bindTemplatefileCall, "templatefile", "templatestring");
export const TEMPLATESTRING_BINDER = createExternalBinder(bindTemplatestringCall, "templatefile", "templatestring");
