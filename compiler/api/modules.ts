// The functions that take a Terraform module. `hcl2js/lazy` loads them as one chunk.
export { compileModule, type ModuleOptions } from "../frontends/module.js";
export { evaluateModule, type ModuleResult } from "../interpret/call.js";
