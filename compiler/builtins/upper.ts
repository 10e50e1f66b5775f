import { tryUpperCase } from "../../runtime/host/fast-paths.js";
import type { FunctionRule } from "../codegen/expressions/calls/rule.js";
import { createCaseIntrinsic } from "./shared/case-conversion.js";

export const upperRule: FunctionRule = { intrinsic: createCaseIntrinsic(tryUpperCase) };
