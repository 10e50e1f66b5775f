// The entry point `hcl2js/node`: the functions that take a directory on the disk.
export { loadModule, type LoadModuleOptions } from "./load-module.js";
export { planModule, type PlanModuleOptions } from "./plan-module.js";
export type { PlanDocument, ResourceChange } from "../plan-json/model.js";
export { runTests, type RunTestsOptions, type TestResults } from "./run-tests.js";
