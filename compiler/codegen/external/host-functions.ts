// Binds each function of the `functions` option to its implementation or import.
import type { HclFunction, Parameter } from "../../../runtime/functions/core/define.js";
import { defineHostFunction } from "../../../runtime/functions/core/host-function.js";
import type { Limits } from "../../../runtime/support/limit-options.js";
import type { Type } from "../../../runtime/values/model.js";
import { createHostDefinitions } from "../../evaluate/host-functions.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { HostFunction } from "../../options/options.js";
import type { HostBinding, HostBindings } from "../core/external-resources.js";
import { emitBoxingDescriptor } from "../core/operand.js";
import { importInProcess } from "../expressions/calls/throwing-call.js";

function emitParameter(unit: CompilationUnit, { name, type, nullable = false }: Parameter): b.JsExpression {
  return b.object(
    Object.entries({ name: b.literal(name), type: emitBoxingDescriptor(unit, type), nullable: b.literal(nullable) }),
  );
}

function createImportBinding(definition: HclFunction, declaration: HostFunction): HostBinding {
  const { implementation, import: source } = declaration;
  const { name, parameters, rest, returns } = definition.signature;
  const emitReference = (unit: CompilationUnit): b.JsExpression =>
    unit.defineTopLevel(definition, `${name.replace(/.*::/, "")}Function`, () => {
      const { from: module, name: exportName = "default" } = source!;
      return b.call(
        unit.importRuntime(defineHostFunction, {
          module: "hcl2js/runtime/functions/core/host-function",
          name: "defineHostFunction",
          value: defineHostFunction,
        }),
        b.literal(name),
        b.array(parameters.map((parameter) => emitParameter(unit, parameter))),
        rest ? emitParameter(unit, rest) : b.literal(null),
        emitBoxingDescriptor(unit, returns as Type),
        unit.importRuntime(`import ${exportName} ${module}`, { module, name: exportName, value: implementation }),
      );
    });
  return {
    definition,
    emitReference,
    missingProperty: source ? undefined : "import",
  };
}

export function createHostBindings(
  functions: Readonly<Record<string, HostFunction>>,
  limits: Limits,
  inProcess: boolean,
): HostBindings {
  return new Map(
    Array.from(createHostDefinitions(functions, limits), ([name, host]) => [
      name,
      inProcess
        ? { ...host, emitReference: (unit) => importInProcess(unit, host.definition) }
        : createImportBinding(host.definition, functions[name]),
    ]),
  );
}
