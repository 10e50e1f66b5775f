// Replaces expressions that depend only on files with their values, so that a build embeds no unused file contents.
// It follows a file's data across a configuration: through locals, and the variables and outputs of child modules.
import type { Limits } from "../../../runtime/support/limit-options.js";
import { ConversionFailure, convert } from "../../../runtime/values/convert.js";
import { applyDefaults } from "../../../runtime/values/defaults.js";
import { Unknown, type Value } from "../../../runtime/values/model.js";
import { getType, isNull, SENSITIVE, withMarks } from "../../../runtime/values/values.js";
import { replaceMarked } from "../../../runtime/values/walk.js";
import type { ExternalResources } from "../../codegen/core/external-resources.js";
import { visitExpressions } from "../../config/dependencies.js";
import { resolveReference, type Declaration, type GraphNode, type ModuleConfigNode } from "../../config/index.js";
import type { CheckRule, ReferenceContext } from "../../config/model.js";
import { createCompileBudget } from "../../evaluate/budget.js";
import { decodeDeclaredType } from "../../evaluate/typed-variable.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { Expression } from "../../syntax/ast.js";
import { findReferences, listDescendants } from "../../syntax/references.js";
import {
  analyzeExpression,
  createConstantBinding,
  isFileRead,
  type Binding,
  type BindingResolver,
} from "./analysis.js";
import { FileReadFolder, replaceWithValue } from "./expression.js";

interface ScopedExpression {
  readonly expression: Expression;
  readonly referenceContext: ReferenceContext;
}

function getEvaluatedExpressions(node: GraphNode): ScopedExpression[] {
  const expressions: ScopedExpression[] = [];
  visitExpressions(node, node.scope, (expression, referenceContext, role) => {
    if (role !== "applyTime" && role !== "depends_on") expressions.push({ expression, referenceContext });
  });
  return expressions;
}

export const hasFileReads = (builtIns: FunctionRegistry, order: readonly GraphNode[]): boolean =>
  order.some((node) =>
    getEvaluatedExpressions(node).some(({ expression }) =>
      listDescendants(expression).some((descendant) => isFileRead(builtIns, descendant)),
    ),
  );

const getAddress = (scope: ModuleConfigNode, { address }: Declaration): string => scope.prefix + address;

export interface FoldedModule {
  readonly nodes: readonly GraphNode[];
  /** The length of the contents that were read, which adds to the budget of each call. */
  readonly readLength: number;
}

class ModuleFolder {
  readonly #constantFolder: FileReadFolder;
  /** By absolute address. */
  readonly #bindings = new Map<string, Binding>();
  /** All calls of a directory share one syntax tree, so a folded value must be valid in each of these scopes. */
  readonly #scopesByModule;

  constructor(
    private readonly builtIns: FunctionRegistry,
    private readonly order: readonly GraphNode[],
    externalResources: ExternalResources,
    private readonly limits: Limits,
    private readonly targets: readonly string[] | undefined,
  ) {
    this.#constantFolder = new FileReadFolder(builtIns, externalResources, limits);
    this.#scopesByModule = Map.groupBy(new Set(order.map(({ scope }) => scope)), ({ module }) => module);
  }

  #createResolver(referenceContext: ReferenceContext): BindingResolver {
    const { scope } = referenceContext;
    return (reference) => {
      if (!["var", "local", "module", "path"].includes(reference.root.name)) return undefined;
      const referent = resolveReference(reference, referenceContext);
      let binding: Binding | undefined;
      if (referent.kind === "local") binding = this.#bindings.get(getAddress(scope, referent.local));
      else if (referent.kind === "variable") binding = this.#bindings.get(getAddress(scope, referent.variable));
      else if (referent.kind === "output" && !referent.key)
        binding = this.#bindings.get(getAddress(referent.child, referent.output));
      else if (referent.kind === "path.root") binding = createConstantBinding(".");
      else if (
        referent.kind === "path.module" &&
        this.#scopesByModule.get(scope.module)!.every(({ path }) => path === scope.path)
      )
        binding = createConstantBinding(scope.path);
      return binding && { binding, node: referent.node };
    };
  }

  /** Tests whether the value of `node` is determined by its one expression. Validation rules are a separate node. */
  #isBindable({ kind, declaration, scope }: GraphNode): boolean {
    if (kind === "local") return true;
    if ((kind !== "variable" && kind !== "output") || !scope.caller || declaration.ephemeral) return false;
    if (kind === "output") return declaration.preconditions.length === 0;
    return this.#scopesByModule.get(scope.module)!.length === 1;
  }

  /** Applies the type and the mark that `node` declares. Returns undefined where lowering must decide. */
  #convertValue({ kind, declaration }: GraphNode, value: Value): Value | undefined {
    if (kind !== "variable" && kind !== "output") return value;
    const type = decodeDeclaredType(declaration, createCompileBudget(this.limits));
    const converted = convert(applyDefaults(value, type), type);
    if (converted instanceof ConversionFailure || isNull(converted)) return undefined;
    return withMarks(converted, declaration.sensitive ? SENSITIVE : 0);
  }

  #isReturnedLocal({ kind, scope, declaration }: GraphNode): boolean {
    return kind === "local" && !scope.caller && (this.targets?.includes(declaration.address) ?? true);
  }

  /** Removes the binding of a variable unless all its `validations` pass at compile time. */
  #checkValidations({ scope, declaration }: GraphNode, validations: readonly CheckRule[]): void {
    const address = getAddress(scope, declaration);
    if (!this.#bindings.has(address)) return;
    const resolve = this.#createResolver({ scope });
    const evaluate = (expression: Expression): Value | undefined =>
      analyzeExpression(this.builtIns, expression, resolve).get(expression)!.dependencies.size === 0
        ? this.#constantFolder.evaluator.evaluate(expression, resolve)
        : undefined;
    const isPassing = ({ condition, errorMessage }: CheckRule): boolean =>
      evaluate(condition) === true && typeof evaluate(errorMessage) === "string";
    if (!validations.every(isPassing)) this.#bindings.delete(address);
  }

  #bindValue(node: GraphNode): void {
    if (node.kind === "validation") return this.#checkValidations(node, node.declaration.validations);
    const [definition] = this.#isBindable(node) ? getEvaluatedExpressions(node) : [];
    if (!definition) return;
    const resolve = this.#createResolver(definition.referenceContext);
    const info = analyzeExpression(this.builtIns, definition.expression, resolve).get(definition.expression)!;
    if (info.dependencies.size > 0) return;
    const result = this.#constantFolder.evaluator.evaluate(definition.expression, resolve);
    const value = result === undefined ? result : this.#convertValue(node, result);
    if (value === undefined) return;
    const isExported = this.#isReturnedLocal(node) && info.sensitiveReads.size === 0;
    this.#bindings.set(getAddress(node.scope, node.declaration), { ...info, value, isExported });
  }

  /** Returns the absolute addresses of the variables, locals and outputs that `expression` reads. */
  #getReadAddresses({ expression, referenceContext }: ScopedExpression): string[] {
    return findReferences(expression).flatMap((reference) => {
      if (!["var", "local", "module"].includes(reference.root.name)) return [];
      const referent = resolveReference(reference, referenceContext);
      if (referent.kind === "local") return getAddress(referenceContext.scope, referent.local);
      if (referent.kind === "variable") return getAddress(referenceContext.scope, referent.variable);
      if (referent.kind === "output") return getAddress(referent.child, referent.output);
      if (referent.kind !== "module") return [];
      return Array.from(referent.child.module.outputs.values(), (output) => getAddress(referent.child, output));
    });
  }

  fold(): FoldedModule {
    for (const node of this.order) this.#bindValue(node);
    const readAddresses = new Set(this.targets);
    const retainedNodes: GraphNode[] = [];
    // Readers come first, so that a value is known to be unread by the time that its node is visited.
    for (const node of this.order.toReversed()) {
      const address = getAddress(node.scope, node.declaration);
      const binding = this.#bindings.get(address);
      if (binding?.readsFile && !readAddresses.has(address)) {
        if (!this.#isReturnedLocal(node)) continue;
        if (node.kind === "local" && this.#constantFolder.findExcludedPath(binding.sensitiveReads) !== undefined) {
          const redacted = replaceMarked(binding.value, ({ value, marks }) =>
            withMarks(new Unknown(getType(value)), marks),
          );
          replaceWithValue(node.declaration.value, redacted);
        }
      }
      retainedNodes.push(node);
      for (const scopedExpression of getEvaluatedExpressions(node)) {
        this.#constantFolder.fold(scopedExpression.expression, this.#createResolver(scopedExpression.referenceContext));
        for (const readAddress of this.#getReadAddresses(scopedExpression)) readAddresses.add(readAddress);
      }
    }
    return { nodes: retainedNodes.reverse(), readLength: this.#constantFolder.evaluator.readLength };
  }
}

/**
 * Folds the file reads of the nodes in `order`, in place, and returns `order` without the file-derived values that
 * nothing reads any more. In a returned local that nothing reads, data from a sensitive file becomes unknown.
 */
export function foldModuleFileReads(
  builtIns: FunctionRegistry,
  order: readonly GraphNode[],
  externalResources: ExternalResources,
  limits: Limits,
  targets: readonly string[] | undefined,
): FoldedModule {
  return new ModuleFolder(builtIns, order, externalResources, limits, targets).fold();
}
