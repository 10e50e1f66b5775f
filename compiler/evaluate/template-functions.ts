// `templatefile` and `templatestring` on the evaluator.
import { INVALID_TEMPLATE_RESULT, LIMIT_EXCEEDED, TEMPLATE_RESULT_IS_NULL } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { createArgumentFailure, withBody, type HclFunction } from "../../runtime/functions/core/define.js";
import { createFileFinder } from "../../runtime/functions/file/index.js";
import {
  bindTemplatefile,
  bindTemplatestring,
  createTemplateFailure,
  type Template,
} from "../../runtime/functions/file/template.js";
import { convertToStringPreservingMarks } from "../../runtime/operations/coerce.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { HclError } from "../../runtime/support/error.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { memoizeByString } from "../../runtime/support/memoize.js";
import type { Value } from "../../runtime/values/model.js";
import { isNull } from "../../runtime/values/values.js";
import { createErrorAt, SourceFile } from "../diagnostics/source-file.js";
import type { Call, Expression } from "../syntax/ast.js";
import { parseTemplate } from "../syntax/index.js";
import { findReferences } from "../syntax/references.js";
import { isBareTraversal } from "../syntax/traversal.js";
import { getCost } from "../types/cost.js";
import { EvaluationContext } from "./context.js";
import { evaluateNode } from "./expression.js";
import { createFunctionResolver, type FunctionResources, type TemplateFunctionName } from "./functions.js";

export interface ParsedTemplate {
  readonly node: Expression;
  /** The root names that the template references. */
  readonly variableNames: readonly string[];
}

// The cost of parsing, in units of the `work` limit.
const WORK_PER_TEMPLATE = 200;
const WORK_PER_CHARACTER = 10;

/**
 * Returns a syntax error as a failure of the argument at index `operand`, if specified. Throws if a limit is exceeded.
 */
export function tryParseTemplate(
  filename: string,
  text: string,
  limits: Limits,
  operand?: number,
): ParsedTemplate | EvaluationFailure {
  try {
    const node = parseTemplate(new SourceFile(filename, text), limits);
    return { node, variableNames: [...new Set(findReferences(node).map(({ root }) => root.name))] };
  } catch (error) {
    if (error instanceof HclError && error.code !== LIMIT_EXCEEDED.code) return createTemplateFailure(error, operand);
    throw error;
  }
}

export const createNullTemplateFailure = (): EvaluationFailure =>
  new EvaluationFailure(
    TEMPLATE_RESULT_IS_NULL,
    "The result of a template that is a single interpolation must not be null.",
  );

export const createIndirectTemplateFailure = (): EvaluationFailure =>
  createArgumentFailure(
    0,
    "it must be a direct reference to a string, such as local.template; a quoted string is already a template",
  );

function convertResult(value: Value, functionName: TemplateFunctionName): Value | EvaluationFailure {
  if (functionName === "templatestring") return convertToStringPreservingMarks(value, INVALID_TEMPLATE_RESULT);
  return isNull(value) ? createNullTemplateFailure() : value;
}

/** Returns a function that parses a template for `functionName`, and charges the call in progress for it. */
function createTemplateLoader(
  functionName: TemplateFunctionName,
  resources: FunctionResources,
): (filename: string, text: string) => Template | EvaluationFailure {
  const getFunction = createFunctionResolver({ ...resources, enclosingTemplateFunction: functionName });
  return (filename, text) => {
    // The length of a file is added to the budget when it is read.
    consumeBudget(WORK_PER_TEMPLATE + text.length * (functionName === "templatestring" ? WORK_PER_CHARACTER : 1));
    const template = tryParseTemplate(
      filename,
      text,
      resources.limits,
      functionName === "templatestring" ? 0 : undefined,
    );
    if (template instanceof EvaluationFailure) return template;
    const { node, variableNames } = template;
    const render: Template["render"] = (variables) => {
      consumeBudget(Math.ceil(getCost(node)));
      const context = new EvaluationContext({
        resolve: ({ name }) => ({ value: variables[name], consumedStepCount: 0 }),
        getFunction,
      });
      // Unlike `evaluateExpression`, this leaves an exceeded limit to be located at the call. A location in the
      // template would quote its text, which may be sensitive.
      const value = evaluateNode(node, context);
      if (context.errorCount > 0) return createTemplateFailure(context.diagnostics[0].createError());
      const result = convertResult(value, functionName);
      return result instanceof EvaluationFailure
        ? createTemplateFailure(createErrorAt(node, result.errorKind, result.detail))
        : result;
    };
    return { names: variableNames, render };
  };
}

export function bindTemplatefileCall(call: Call, definition: HclFunction, resources: FunctionResources): HclFunction {
  const { fileReader } = resources;
  if (!fileReader) return definition;
  const loadTemplate = createTemplateLoader("templatefile", resources);
  const templates = new Map<string, Template | EvaluationFailure>();
  const readTemplate = (path: string): Template | EvaluationFailure => {
    const text = fileReader.readAs("file", path);
    if (text instanceof EvaluationFailure) return text;
    resources.onFileRead?.(call, path, text);
    return loadTemplate(path, text);
  };
  return bindTemplatefile(
    createFileFinder(fileReader.restrictTo(call.file.filename), (path) =>
      templates.getOrInsertComputed(path, readTemplate),
    ),
  );
}

/** Returns a `templatestring` that parses its argument and renders it on the evaluator. */
export function createTemplatestring(resources: FunctionResources): HclFunction {
  const loadTemplate = createTemplateLoader("templatestring", resources);
  return bindTemplatestring(memoizeByString((text) => loadTemplate("<templatestring argument>", text)));
}

export function bindTemplatestringCall(
  call: Call,
  { signature }: HclFunction,
  resources: FunctionResources,
): HclFunction {
  const [source] = call.arguments;
  return source && !isBareTraversal(source)
    ? withBody(signature, createIndirectTemplateFailure)
    : createTemplatestring(resources);
}
