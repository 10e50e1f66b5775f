import * as opentofu from "../../runtime/functions/opentofu.js";
import { FunctionRegistry } from "../signatures/registry.js";
import type { Dialect } from "./model.js";

/** Adds the functions that only `dialect` has. */
export function addDialectFunctions(registry: FunctionRegistry, dialect: Dialect): FunctionRegistry {
  if (dialect === "terraform") return registry;
  const { builtIns, runtimeExports } = new FunctionRegistry([{ modules: { opentofu } }]);
  return Object.assign(registry.extend(builtIns), {
    runtimeExports: [...registry.runtimeExports, ...runtimeExports],
  });
}
