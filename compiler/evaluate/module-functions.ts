import { callUnknownProviderFunction } from "../../runtime/module/provider-rules.js";
import * as schemaless from "../../runtime/module/schemaless-functions.js";
import * as aws from "../../runtime/providers/aws/index.js";
import * as terraform from "../../runtime/providers/terraform/index.js";
import type { BuiltIn, FunctionRegistry } from "../signatures/registry.js";
import { createRuntimeExportTable } from "../signatures/runtime-exports.js";
import * as tfvars from "./decode-tfvars.js";

/** Terraform's own provider has no functions besides those that are built in here. */
const PROVIDER_FUNCTION_NAME = /^provider::(?!terraform::)[^:]+::[^:]+$/;

const UNKNOWN_PROVIDER_FUNCTION: BuiltIn = { definition: callUnknownProviderFunction, rule: {} };

/**
 * Adds the functions of providers, and those whose calls the module loader inserts. A host function, whose name is
 * in `hostNames`, takes precedence.
 */
export function addModuleFunctions(registry: FunctionRegistry, hostNames: Iterable<string> = []): FunctionRegistry {
  const modules = {
    module: { ...schemaless, callUnknownProviderFunction },
    "providers/aws/index": aws,
    "providers/terraform/index": terraform,
    tfvars,
  };
  const excludedNames = new Set(hostNames);
  const functions = new Map<string, BuiltIn>();
  for (const definition of Object.values(modules).flatMap((namespace) => Object.values(namespace))) {
    if (definition.signature && !excludedNames.has(definition.signature.name))
      functions.set(definition.signature.name, { definition, rule: {} });
  }
  const tables = Object.entries(modules).map(([path, namespace]) => createRuntimeExportTable(path, namespace));
  return Object.assign(registry.extend(functions), {
    runtimeExports: [...registry.runtimeExports, ...tables],
    getFallback: (name: string) =>
      PROVIDER_FUNCTION_NAME.test(name) && !excludedNames.has(name) ? UNKNOWN_PROVIDER_FUNCTION : undefined,
  });
}
