// node examples/policy-check/app.js [DIRECTORY]
import { join } from "node:path";
import { planModule } from "hcl2js/node";
import { findViolations } from "./policy.js";

const violations = findViolations(planModule(process.argv[2] ?? join(import.meta.dirname, "infrastructure")));

for (const violation of violations) console.log(violation);
process.exitCode = violations.length > 0 ? 1 : 0;
