// The second tier of `evaluate`. `hcl2js/lazy` loads it, and with it the code generator, when an expression is hot.
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import { createExpressionProgram } from "../frontends/expression.js";
import { instantiateProgram } from "../js/module.js";
import type { ExpressionCompiler, ScopeFunction } from "./tiered-expression.js";

export { compileExpression } from "../frontends/expression.js";

export const compileInProcess: ExpressionCompiler = (builtIns, text, options) => {
  const program = runIsolated(() => createExpressionProgram(builtIns, text, { ...options, inProcess: true }));
  return () => runIsolated(() => instantiateProgram(program)).default as ScopeFunction;
};
