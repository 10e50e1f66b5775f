// `hcl2js/lazy`: the asynchronous API for browsers. Function groups, the code generator and the module compiler load
// when a source needs them.
import type { ModuleContext } from "../../runtime/module/model.js";
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import type { Compiled } from "../codegen/programs.js";
import type { Files } from "../files/file-system.js";
import type { ConfigOptions } from "../frontends/config/load.js";
import type { ModuleDescription } from "../json-schema/describe-module.js";
import type { CommonOptions, ExpressionOptions } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { createCachedExpression, getCachedExpression } from "./expression-cache.js";
import { loadFunctionGroups } from "./lazy/function-groups.js";
import { loadChunk } from "./lazy/load-chunk.js";
import type { ModuleOptions, ModuleResult } from "./modules.js";
import { NEEDS_COMPILATION } from "./tiered-expression.js";

export * from "./common.js";

const loadExpressionCompiler = (): Promise<typeof import("./compiled-tier.js")> =>
  loadChunk(import("./compiled-tier.js"));

async function loadModuleCompiler(
  files: Files,
  options?: CommonOptions,
): Promise<{ compiler: typeof import("./modules.js"); builtIns: FunctionRegistry }> {
  const [compiler, builtIns] = await Promise.all([
    loadChunk(import("./modules.js")),
    loadFunctionGroups(files, options),
  ]);
  return { compiler, builtIns };
}

/** The translation of a variable with a computed default calls `convert` and `sensitive`. */
const loadConfigFunctions = (text: string, options?: ConfigOptions): Promise<FunctionRegistry> =>
  loadFunctionGroups({ text, translation: "convert() sensitive()" }, options);

/** Loads every chunk needed to compile `source`: the text of an expression, or the files of a module. */
export async function preload(source: string | Files): Promise<void> {
  await (typeof source === "string"
    ? Promise.all([loadFunctionGroups(source), loadExpressionCompiler()])
    : loadModuleCompiler(source));
}

/** Compiles one expression to an ES module whose default export is `(scope) => value`. */
export async function compileExpression(text: string, options?: ExpressionOptions): Promise<Compiled> {
  const [builtIns, compiler] = await Promise.all([loadFunctionGroups(text, options), loadExpressionCompiler()]);
  return compiler.compileExpression(builtIns, text, options);
}

/** Evaluates an expression in `scope`. It is cached by `text` and `options`, and compiled once it is hot. */
export async function evaluate(text: string, scope: object = {}, options: ExpressionOptions = {}): Promise<unknown> {
  let expression = getCachedExpression(text, scope, options);
  if (!expression) {
    const builtIns = await loadFunctionGroups(text, options);
    // A concurrent call may have cached the same `text` during the `await`.
    expression = getCachedExpression(text, scope, options) ?? createCachedExpression(builtIns, text, options);
  }
  const result = expression.tryEvaluate(scope);
  if (result !== NEEDS_COMPILATION) return result;
  return expression.compileAndEvaluate((await loadExpressionCompiler()).compileInProcess, scope);
}

/** Compiles a configuration file to an ES module that exports its body and each of its arguments as `(scope) => value`. */
export async function compileConfig(text: string, options?: ConfigOptions): Promise<Compiled> {
  const [builtIns, compiler] = await Promise.all([
    loadConfigFunctions(text, options),
    loadChunk(import("../frontends/config/compile.js")),
  ]);
  return compiler.compileConfig(builtIns, text, options);
}

/** Returns the body of a configuration file as data. It generates no code. */
export async function evaluateConfig(
  text: string,
  scope?: object,
  options?: ConfigOptions,
): Promise<Record<string, unknown>> {
  const [builtIns, evaluator] = await Promise.all([
    loadConfigFunctions(text, options),
    loadChunk(import("../frontends/config/evaluate.js")),
  ]);
  return evaluator.evaluateConfig(builtIns, text, scope, options);
}

/** Compiles a Terraform module to an ES module. `files` maps each path to its contents. */
export async function compileModule(files: Files, options?: ModuleOptions): Promise<Compiled> {
  const { compiler, builtIns } = await loadModuleCompiler(files, options);
  return runIsolated(() => compiler.compileModule(builtIns, files, options));
}

/** Interprets a module once. It generates no code. */
export async function evaluateModule(
  files: Files,
  variables?: object,
  context?: ModuleContext,
  options?: ModuleOptions,
): Promise<ModuleResult> {
  const { compiler, builtIns } = await loadModuleCompiler(files, options);
  return runIsolated(() => compiler.evaluateModule(builtIns, files, variables, context, options));
}

/** Describes the variables and outputs of a module, in source order. `files` need not include its child modules. */
export async function describeModule(
  files: Files,
  options?: Pick<CommonOptions, "limits">,
): Promise<ModuleDescription> {
  return (await loadChunk(import("../json-schema/describe-module.js"))).describeModule(files, options);
}
