// Folds the file reads of a configuration file, so that build output contains only the parts of files that it uses.
import type { ExternalResources } from "../../codegen/core/external-resources.js";
import type { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { ObjectLiteral } from "../../syntax/ast.js";
import { listDescendants } from "../../syntax/references.js";
import { analyzeExpression, isFileRead, type Binding, type BindingResolver } from "../folding/analysis.js";
import { FileReadFolder } from "../folding/expression.js";
import { findDirectDependencies } from "./dependencies.js";
import type { Config } from "./model.js";

/** Folds `config` in place. Returns the length of the contents that were read, which adds to the budget of each call. */
export function foldConfigFileReads(
  builtIns: FunctionRegistry,
  config: Config,
  externalResources: ExternalResources,
  errors: DiagnosticList,
): number {
  const { body, definitions, limits } = config;
  const hasFileRead = [{ node: body }, ...definitions.values()].some(({ node }) =>
    listDescendants(node).some((descendant) => isFileRead(builtIns, descendant)),
  );
  if (externalResources.inProcess || !externalResources.files || !hasFileRead) return 0;
  const folder = new FileReadFolder(builtIns, externalResources, limits);
  const bindings = new Map<string, Binding>();
  const resolve: BindingResolver = ({ root }) =>
    bindings.has(root.name) ? { binding: bindings.get(root.name)!, node: root } : undefined;
  for (const { address, node, signature } of definitions.values()) {
    const info = signature ? undefined : analyzeExpression(builtIns, node, resolve).get(node)!;
    const value = info?.dependencies.size === 0 ? folder.evaluator.evaluate(node, resolve) : undefined;
    if (value !== undefined) bindings.set(address, { ...info!, value });
  }
  // Each property is folded by itself, because an argument is also exported. A definition is added only if a reader
  // still refers to it after being folded.
  const pending = new Set((body as ObjectLiteral).items.map(({ value }) => value));
  for (const node of pending) {
    errors.recover(() => folder.fold(node, resolve));
    for (const dependency of findDirectDependencies(node, definitions)) pending.add(dependency.node);
  }
  return folder.evaluator.readLength;
}
