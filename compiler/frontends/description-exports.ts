// Defines the `variables` and `schema` exports of a module. They are literals, so a bundler drops them if unused.
import { resetEvaluationState, withSavedState } from "../../runtime/support/evaluation-state.js";
import type { ModuleProgram } from "../codegen/modules/model.js";
import type { Module } from "../config/model.js";
import * as b from "../js/builders.js";
import { toCamelCase } from "../js/camel-case.js";
import { describeVariables } from "../json-schema/describe-module.js";

/** Returns a literal for the host value `value`. An object in `sharedNames` is referenced by its name. */
function emitHostValue(value: unknown, sharedNames?: ReadonlyMap<unknown, b.Identifier>): b.JsExpression {
  if (value === undefined) return b.undefinedLiteral;
  if (typeof value !== "object" || value === null) return b.literal(value as string | number | bigint | boolean | null);
  if (Array.isArray(value)) return b.array(value.map((element) => emitHostValue(element, sharedNames)));
  return (
    sharedNames?.get(value) ??
    b.object(Object.entries(value).map(([key, child]) => [key, emitHostValue(child, sharedNames)]))
  );
}

/** Describes only the variables that `program` has, in the source order of `module`, without sensitive defaults. */
export function defineDescriptionExports(program: ModuleProgram, module: Module): [string, b.Identifier][] {
  const { unit } = program;
  const compiledVariables = new Map(program.variables.map((variable) => [variable.declaration.name, variable]));
  const { variables, schema } = withSavedState(() => {
    resetEvaluationState(unit.limits);
    return describeVariables([...module.variables.keys()].flatMap((name) => compiledVariables.get(name) ?? []));
  });
  const schemaNames = new Map<unknown, b.Identifier>();
  const defineValue = (hint: string, value: object): b.Identifier =>
    unit.defineTopLevel(value, hint, () => emitHostValue(value, schemaNames));
  for (const variable of variables)
    schemaNames.set(variable.schema, defineValue(toCamelCase(`${variable.name}_schema`), variable.schema));
  const publicVariables = variables.map((variable) =>
    variable.sensitive || variable.ephemeral ? { ...variable, default: undefined } : variable,
  );
  return [
    ["variables", defineValue("variableDescriptions", publicVariables)],
    ["schema", defineValue("schema", schema)],
  ];
}
