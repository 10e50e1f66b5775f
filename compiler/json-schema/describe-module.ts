// Describes a module's variables and outputs for forms and portals, without generating code.
import { createSensitiveValue } from "../../runtime/host/opaque.js";
import { toHostValue } from "../../runtime/host/output.js";
import type { JsonSchema, OutputDescription, VariableDescription } from "../../runtime/module/description.js";
import { resetEvaluationState, runIsolated } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Type } from "../../runtime/values/model.js";
import { loadRootModule } from "../config/load.js";
import type { NamedValue } from "../config/model.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { foldConstant } from "../evaluate/fold-constant.js";
import {
  decodeDeclaredType,
  decodeTypedVariable,
  isSensitiveOrEphemeral,
  type TypedVariable,
} from "../evaluate/typed-variable.js";
import { createMemoryFileSystem, type Files, type FileSystem } from "../files/file-system.js";
import { resolveLimits, type CommonOptions } from "../options/options.js";
import { inferVariableType } from "../types/variable-type.js";
import { formatTypeConstraint } from "./constraint.js";
import { isValidDefault, type Constraints } from "./keywords.js";
import { createJsonSchema } from "./schema.js";
import { findConstraints } from "./validations.js";

export type { OutputDescription, VariableDescription };

export interface ModuleDescription {
  readonly variables: VariableDescription[];
  readonly outputs: OutputDescription[];
  /** The schema of the object of all variables. */
  readonly schema: JsonSchema;
}

function describeNamedValue(declaration: NamedValue, declaredType: Type): OutputDescription {
  const { name, description, deprecated, sensitive, ephemeral } = declaration;
  const type = formatTypeConstraint(declaredType, sensitive || ephemeral);
  return { name, type, description, deprecated, sensitive, ephemeral };
}

function describeVariable(variable: TypedVariable, constraints: Constraints): VariableDescription {
  const { declaration, type } = variable;
  const { description, nullable } = declaration;
  const redactsDefaults = isSensitiveOrEphemeral(declaration);
  const required = variable.default === undefined;
  const defaultValue = required ? undefined : toHostValue(variable.default!);
  const schema = {
    ...(description !== undefined && { description }),
    ...createJsonSchema(type, inferVariableType(variable), variable.default, redactsDefaults, constraints),
    ...(redactsDefaults && { writeOnly: true }),
  };
  const visibleDefault = redactsDefaults && !required ? createSensitiveValue(defaultValue) : defaultValue;
  return { ...describeNamedValue(declaration, type), required, nullable, default: visibleDefault, schema };
}

export function describeVariables(typedVariables: readonly TypedVariable[]): Omit<ModuleDescription, "outputs"> {
  const required: string[] = [];
  const variables = typedVariables.map((variable) => {
    const constraints = findConstraints(variable);
    if (!isValidDefault(variable.default, variable.type, constraints)) required.push(variable.declaration.name);
    return describeVariable(variable, constraints);
  });
  return {
    variables,
    schema: {
      $schema: "http://json-schema.org/draft-07/schema#",
      type: "object",
      properties: Object.fromEntries(variables.map(({ name, schema }) => [name, schema])),
      required,
      additionalProperties: false,
    },
  };
}

/** Returns the module's variables and outputs in source order. Child modules need not be in `files`. */
export function describeModule(files: Files, options: Pick<CommonOptions, "limits"> = {}): ModuleDescription {
  const limits = resolveLimits(options);
  return runIsolated(() => describeRootModule(createMemoryFileSystem(files), limits));
}

function describeRootModule(fileSystem: FileSystem, limits: Limits): ModuleDescription {
  resetEvaluationState(limits);
  const budget = createCompileBudget(limits);
  const module = loadRootModule(fileSystem, ".", { limits, evaluate: (node) => foldConstant(node, budget) });
  const { variables, schema } = describeVariables(
    Array.from(module.variables.values(), (variable) => decodeTypedVariable(variable, budget)),
  );
  const outputs = Array.from(module.outputs.values(), (output) =>
    describeNamedValue(output, decodeDeclaredType(output, budget)),
  );
  return { variables, outputs, schema };
}
