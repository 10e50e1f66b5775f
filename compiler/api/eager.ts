// The compiling functions of `hcl2js`. They are synchronous, so they import every built-in function.
import type { ModuleContext } from "../../runtime/module/model.js";
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import { ALL_FUNCTIONS } from "../builtins/all-groups.js";
import type { Compiled } from "../codegen/programs.js";
import type { Files } from "../files/file-system.js";
import * as configCompiler from "../frontends/config/compile.js";
import * as configEvaluator from "../frontends/config/evaluate.js";
import type { ConfigOptions } from "../frontends/config/load.js";
import * as expressions from "../frontends/expression.js";
import type { ExpressionOptions } from "../options/options.js";
import { compileInProcess } from "./compiled-tier.js";
import { createCachedExpression, getCachedExpression } from "./expression-cache.js";
import * as modules from "./modules.js";
import { NEEDS_COMPILATION } from "./tiered-expression.js";

/** Compiles one expression to an ES module whose default export is `(scope) => value`. */
export function compileExpression(text: string, options?: ExpressionOptions): Compiled {
  return expressions.compileExpression(ALL_FUNCTIONS, text, options);
}

/** Evaluates an expression in `scope`. It is cached by `text` and `options`, and compiled once it is hot. */
export function evaluate(text: string, scope: object = {}, options: ExpressionOptions = {}): unknown {
  const expression = getCachedExpression(text, scope, options) ?? createCachedExpression(ALL_FUNCTIONS, text, options);
  const result = expression.tryEvaluate(scope);
  return result === NEEDS_COMPILATION ? expression.compileAndEvaluate(compileInProcess, scope) : result;
}

/** Compiles a configuration file to an ES module that exports its body and each of its arguments as `(scope) => value`. */
export function compileConfig(text: string, options?: ConfigOptions): Compiled {
  return configCompiler.compileConfig(ALL_FUNCTIONS, text, options);
}

/** Returns the body of a configuration file as data. It generates no code. */
export function evaluateConfig(text: string, scope?: object, options?: ConfigOptions): Record<string, unknown> {
  return configEvaluator.evaluateConfig(ALL_FUNCTIONS, text, scope, options);
}

/** Compiles a Terraform module to an ES module. `files` maps each path to its contents. */
export function compileModule(files: Files, options?: modules.ModuleOptions): Compiled {
  return runIsolated(() => modules.compileModule(ALL_FUNCTIONS, files, options));
}

/** Interprets a module once. It generates no code. */
export function evaluateModule(
  files: Files,
  variables?: object,
  context?: ModuleContext,
  options?: modules.ModuleOptions,
): modules.ModuleResult {
  return runIsolated(() => modules.evaluateModule(ALL_FUNCTIONS, files, variables, context, options));
}
