// The fields of a workload:
//
//   name
//   expression               HCL over `var.*`; returns the same result with and without `types`
//   types                    type constraint of the root `var`
//   createInput(size, seed)  returns a deterministic `{ var }` scope with about `size` leaf values
//   baseline(scope)          hand-written JavaScript with the same result; it validates no input, uses doubles, and
//                            sorts only where Terraform's order is observable
//   isFractional             true if the workload measures fractional arithmetic, which hcl2js computes exactly
//   hasFixedSize             true if the input does not depend on `size`
import { workloads as arithmetic } from "./arithmetic.js";
import { workloads as defaults } from "./defaults.js";
import { workloads as documentation } from "./documentation.js";
import { workloads as formats } from "./formats.js";
import { workloads as moduleIdioms } from "./module-idioms.js";
import { workloads as pipelines } from "./pipelines.js";
import { workloads as records } from "./records.js";
import { workloads as rules } from "./rules.js";
import { workloads as sets } from "./sets.js";
import { workloads as strings } from "./strings.js";
import { workloads as tags } from "./tags.js";

export { documentation };
const patterns = [tags, defaults, sets, strings, formats, arithmetic, records, rules, pipelines, moduleIdioms].flat();
export const workloads = [...documentation, ...patterns];
