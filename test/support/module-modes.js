// Runs a module both on the interpreter and as generated code, which must agree.
import assert from "node:assert/strict";
import { evaluateModule, HclError } from "hcl2js";
import { ALL_FUNCTIONS } from "../../dist/compiler/builtins/all-groups.js";
import { createMemoryFileSystem } from "../../dist/compiler/config/index.js";
import { createModuleProgram } from "../../dist/compiler/frontends/module.js";
import { instantiateProgram } from "../../dist/compiler/js/module.js";
import { runIsolated } from "../../dist/runtime/support/evaluation-state.js";
import { recorded } from "./recorded-modules.js";

/** Takes the arguments of `evaluateModule`, but generates code and calls it. */
export function evaluateCompiledModule(files, variables = {}, context = {}, options = {}) {
  return runIsolated(() => {
    const program = createModuleProgram(ALL_FUNCTIONS, createMemoryFileSystem(files), ".", {
      inProcess: true,
      ...options,
    });
    return instantiateProgram(program).default(variables, context);
  });
}

function getOutcome(run, args) {
  try {
    const result = run(...args);
    const { outputs, locals, resources, warnings } = result;
    return { result, comparable: [recorded({ outputs, locals, resources }), warnings?.map(({ message }) => message)] };
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    return { error, comparable: [error.code, error.range?.start.line] };
  }
}

/** Takes the arguments of `evaluateModule`, and asserts that both modes have the same result or kind of error. */
export function evaluateModuleInBothModes(...args) {
  const [interpreted, compiled] = [evaluateModule, evaluateCompiledModule].map((run) => getOutcome(run, args));
  assert.deepEqual(interpreted.comparable, compiled.comparable);
  if (compiled.error) throw compiled.error;
  return compiled.result;
}
