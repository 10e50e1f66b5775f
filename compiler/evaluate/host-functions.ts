// Validates the declarations of the `functions` option, and defines a function for each.
import type { HclFunction, Parameter } from "../../runtime/functions/core/define.js";
import { defineHostFunction } from "../../runtime/functions/core/host-function.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import { isIdentifier } from "../../runtime/support/strings.js";
import type { Type } from "../../runtime/values/model.js";
import { createFunctionsOptionError, createHostDeclarationError } from "../diagnostics/messages/sources.js";
import type { HostFunction, HostParameter } from "../options/options.js";
import { functionGroupNames } from "../signatures/names.js";
import { ERROR_HANDLING_FORMS } from "../syntax/special-forms.js";
import { stripCoreNamespace } from "../syntax/traversal.js";
import { createCompileBudget } from "./budget.js";
import { parseConstraint } from "./fold-constant.js";

/** A function of the `functions` option. */
export interface HostDefinition {
  readonly definition: HclFunction;
  /** The property that its declaration lacks for this program to call it. */
  readonly missingProperty?: "implementation" | "import";
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

function checkDeclaration(name: string, declaration: HostFunction): void {
  if (!name.split("::").every(isIdentifier))
    throw createHostDeclarationError(name, "has a name that is not a valid function name");
  if (
    name !== stripCoreNamespace(name) ||
    functionGroupNames.has(name) ||
    ERROR_HANDLING_FORMS.some((form) => form === name)
  )
    throw createHostDeclarationError(name, "has a name that belongs to the built-in functions");
  if (!isObject(declaration) || typeof declaration.returns !== "string")
    throw createHostDeclarationError(name, 'needs "returns", a type constraint as a string');
  const { parameters = [], rest, implementation, import: source } = declaration;
  const isParameter = (parameter: HostParameter): boolean =>
    isObject(parameter) && typeof parameter.name === "string" && typeof parameter.type === "string";
  if (!Array.isArray(parameters) || !parameters.every(isParameter) || (rest && !isParameter(rest)))
    throw createHostDeclarationError(
      name,
      'needs an array of "parameters", each with a "name" and a "type" as strings',
    );
  if (implementation !== undefined && typeof implementation !== "function")
    throw createHostDeclarationError(name, 'has an "implementation" that is not a function');
  if (
    source !== undefined &&
    (typeof source?.from !== "string" || !/^[\p{IDS}_$][\p{IDC}$]*$/u.test(source.name ?? "default"))
  )
    throw createHostDeclarationError(
      name,
      'needs "import" to be { from, name }: a module specifier and the name of an export',
    );
}

function createHostDefinition(name: string, declaration: HostFunction, limits: Limits): HostDefinition {
  checkDeclaration(name, declaration);
  const parseType = (subject: string, text: string): Type =>
    parseConstraint(`${subject} of ${name}`, text, createCompileBudget(limits));
  const decodeParameter = (parameter: HostParameter): Parameter => ({
    name: parameter.name,
    type: parseType(parameter.name, parameter.type),
    nullable: Boolean(parameter.nullable),
  });
  const parameters = declaration.parameters?.map(decodeParameter) ?? [];
  const rest = declaration.rest ? decodeParameter(declaration.rest) : null;
  const returns = parseType("the result", declaration.returns);
  const { implementation } = declaration;
  return {
    definition: defineHostFunction(name, parameters, rest, returns, implementation!),
    missingProperty: implementation ? undefined : "implementation",
  };
}

/** Returns the functions by name, for calls in this process. */
export function createHostDefinitions(
  functions: Readonly<Record<string, HostFunction>> = {},
  limits: Limits,
): Map<string, HostDefinition> {
  if (!isObject(functions) || Symbol.iterator in functions) throw createFunctionsOptionError();
  return new Map(
    Object.entries(functions).map(([name, declaration]) => [name, createHostDefinition(name, declaration, limits)]),
  );
}
