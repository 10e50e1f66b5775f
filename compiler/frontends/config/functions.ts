// Adds the functions of a configuration file to a registry.
import { defineUserFunction } from "../../../runtime/functions/config.js";
import { withBody, type HclFunction } from "../../../runtime/functions/core/define.js";
import type { HclError } from "../../../runtime/support/error.js";
import { Unknown, type Value } from "../../../runtime/values/model.js";
import { schemaAttributeType } from "../../../runtime/values/types.js";
import type { BuiltIn, FunctionRegistry } from "../../signatures/registry.js";
import { listDescendants } from "../../syntax/references.js";
import { getCost } from "../../types/cost.js";
import { findRequirements } from "./dependencies.js";
import type { Config, Definition } from "./model.js";

/** The cost units of a call, besides those of its result. */
const CALL_COST = 20;

/** Returns the arguments of `defineUserFunction` for the function `definition`, but the last. */
export function getFunctionHeader({ node, signature }: Definition): [string, readonly string[], string | null, number] {
  const { name, parameterNames, restName } = signature!;
  return [name, parameterNames, restName, CALL_COST + Math.ceil(getCost(node))];
}

/** Returns the names that the function `definition` binds, in the order of its arguments. */
export function getParameterNames({ signature }: Pick<Definition, "signature">): string[] {
  return [...signature!.parameterNames, ...(signature!.restName ? [signature!.restName] : [])];
}

export const createUserFunction = (
  definition: Definition,
  evaluate: (...args: Value[]) => Value | HclError,
): HclFunction => defineUserFunction(...getFunctionHeader(definition), evaluate);

function mayAddMarks(config: Config, definition: Definition, builtIns: FunctionRegistry): boolean {
  const { variables, expressions } = findRequirements(config, [definition]);
  return (
    [...variables].some(({ declaration }) => declaration.sensitive) ||
    expressions.some(({ node }) =>
      listDescendants(node).some(
        (call) => call.kind === "call" && builtIns.get(call.name)?.definition.signature.addsMarks,
      ),
    )
  );
}

/**
 * Returns the function `definition` for static analysis, which checks its arguments and knows nothing of its result. It
 * is impure, because it may read the scope.
 */
function createFunctionStub(config: Config, definition: Definition, builtIns: FunctionRegistry): HclFunction {
  const result = new Unknown(schemaAttributeType);
  const { signature } = createUserFunction(definition, () => result);
  const addsMarks = mayAddMarks(config, definition, builtIns);
  // The code generator finds the rule of a built-in function by the name in its signature.
  const name = builtIns.has(signature.name) ? definition.address : signature.name;
  return withBody({ ...signature, name, returns: schemaAttributeType, impure: "known", addsMarks }, () => result);
}

/** Returns `builtIns` with the operations and function stubs of `config`. `getRule` returns the rule for each name. */
export function addConfigFunctions(
  builtIns: FunctionRegistry,
  config: Config,
  getRule: (name: string) => BuiltIn["rule"] = () => ({}),
): FunctionRegistry {
  const functions = new Map<string, BuiltIn>();
  for (const [name, { definition }] of config.operations) functions.set(name, { definition, rule: getRule(name) });
  for (const [name, definition] of config.definitions)
    if (definition.signature)
      functions.set(name, { definition: createFunctionStub(config, definition, builtIns), rule: getRule(name) });
  return builtIns.extend(functions);
}
