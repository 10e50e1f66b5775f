// `evaluate` chooses its tier by itself. These functions have the same parameters, and each runs one tier.
import assert from "node:assert/strict";
import { evaluate } from "hcl2js";
import { compileInProcess } from "../../dist/compiler/api/compiled-tier.js";
import { InterpretedExpression } from "../../dist/compiler/api/interpreted-tier.js";
import { ALL_FUNCTIONS } from "../../dist/compiler/builtins/all-groups.js";

const compiledFunctions = new Map();

/** Runs `text` as generated code. */
export function evaluateCompiled(text, scope = {}, options = {}) {
  const compile = () => compileInProcess(ALL_FUNCTIONS, text, options)();
  if (options.functions) return compile()(scope);
  if (compiledFunctions.size > 500) compiledFunctions.clear();
  return compiledFunctions.getOrInsertComputed(JSON.stringify([text, options]), compile)(scope);
}

/** Runs `text` on the evaluator, as `evaluate` does where code generation is forbidden. */
export function evaluateInterpreted(text, scope = {}, options = {}) {
  return new InterpretedExpression(ALL_FUNCTIONS, text, options).evaluate(scope);
}

function getOutcome(run, args) {
  try {
    return { value: run(...args) };
  } catch (error) {
    return { error };
  }
}

/** Calls `evaluate`, which interprets cold text, and asserts that generated code has the same value or error code. */
export function evaluateInBothTiers(...args) {
  const [first, compiled] = [evaluate, evaluateCompiled].map((run) => getOutcome(run, args));
  assert.deepEqual([first.value, first.error?.code], [compiled.value, compiled.error?.code], args[0]);
  if ("error" in compiled) throw compiled.error;
  return compiled.value;
}
