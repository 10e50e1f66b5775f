// `templatefile` and `templatestring`. Templates are compiled, so the compiler binds each to a `TemplateFinder`.
import { createError, EvaluationFailure } from "../../errors/failure.js";
import type { HclError, SourceLocation } from "../../support/error.js";
import { quoteString } from "../../support/message-format.js";

import { consumeBudget } from "../../support/budget.js";
import { hasKey } from "../../support/records.js";
import { checkStringLength, isIdentifier } from "../../support/strings.js";
import { Unknown, type Value } from "../../values/model.js";
import { anyType, isMappingKind, stringType } from "../../values/types.js";
import { getEntries, getKind, getMarks, NOT_NULL, unmark, withMarks } from "../../values/values.js";
import { addFunctionContext } from "../core/call-errors.js";
import {
  createArgumentFailure,
  createCallFailure,
  defineFunction,
  withBody,
  type HclFunction,
} from "../core/define.js";
import { describeExpectedType } from "../core/operands.js";
import { throwNoFileSystem } from "./index.js";

export interface Template {
  /** The template's free variables. */
  readonly names: readonly string[];
  readonly render: (variables: Record<string, Value>) => Value | EvaluationFailure;
}

/** Returns the compiled template for a file path or a template source. */
export type TemplateFinder = (key: string) => Template | EvaluationFailure;

/** As in Terraform, an error in a template is a failure of the call, with the template location in its detail. */
export function createTemplateFailure({ range, summary, detail }: HclError, operand?: number): EvaluationFailure {
  // The cost of constructing the `HclError`.
  consumeBudget(100);
  const location = range ? `at ${range.filename}:${range.start.line}:${range.start.column}, ` : "";
  const reason = `${location}${summary}: ${detail}`;
  return operand === undefined ? createCallFailure(reason) : createArgumentFailure(operand, reason);
}

/** `createTemplateFailure` as an error. The template's own code throws it, so the stack trace shows its line. */
export function createTemplateError(error: HclError, callee: HclFunction, call: SourceLocation): HclError {
  return createError(addFunctionContext(callee, createTemplateFailure(error)), call);
}

/** Checks that every key of `variables` is an identifier, and that each of the template's `names` is defined. */
export function checkTemplateVariables(names: readonly string[], variables: object): EvaluationFailure | undefined {
  const keys = Object.keys(variables);
  consumeBudget(keys.length + names.length);
  const invalidKey = keys.find((key) => !isIdentifier(checkStringLength(key)));
  if (invalidKey !== undefined)
    return createArgumentFailure(1, `each key must be a valid identifier; received ${quoteString(invalidKey)}`);
  const missingName = names.find((name) => !hasKey(variables, name));
  return missingName === undefined
    ? missingName
    : createArgumentFailure(1, `the argument has no key ${quoteString(missingName)}, which the template references`);
}

function renderTemplate(template: Template | EvaluationFailure, argument: Value): Value | EvaluationFailure {
  if (template instanceof EvaluationFailure) return template;
  if (!isMappingKind(getKind(argument)))
    return createArgumentFailure(1, describeExpectedType("a map or object", argument));
  const variables = getEntries(argument);
  return checkTemplateVariables(template.names, variables) ?? template.render(variables);
}

/** Renders the template in a file, with a map or object of variables. */
export const templatefile = /* @__PURE__ */ defineFunction(
  {
    name: "templatefile",
    parameters: [
      { name: "path", type: stringType },
      { name: "vars", type: anyType, unknown: "nested" },
    ],
    returns: anyType,
    // A template can call any function.
    impure: "known",
    addsMarks: true,
  },
  () => throwNoFileSystem(),
);

export function bindTemplatefile(findTemplate: TemplateFinder): HclFunction {
  return withBody(templatefile.signature, (path: string, variables: Value) =>
    renderTemplate(findTemplate(path), variables),
  );
}

/** Renders the template in a referenced string, with a map or object of variables. */
export const templatestring = /* @__PURE__ */ defineFunction(
  {
    name: "templatestring",
    parameters: [
      // `any` prevents implicit conversion: the argument must already be a string.
      { name: "template", type: anyType, unknown: "all", marks: "own" },
      { name: "vars", type: anyType, unknown: "nested" },
    ],
    returns: stringType,
    impure: "known",
    addsMarks: true,
  },
  () => throwNoFileSystem(),
);

export function bindTemplatestring(findTemplate: TemplateFinder): HclFunction {
  return withBody(templatestring.signature, (argument: Value, variables: Value) => {
    const source = unmark(argument);
    if (source instanceof Unknown) return new Unknown(stringType, NOT_NULL);
    if (typeof source !== "string") return createArgumentFailure(0, describeExpectedType("a string", argument));
    const result = renderTemplate(findTemplate(source), variables);
    return result instanceof EvaluationFailure ? result : withMarks(result, getMarks(argument));
  });
}
