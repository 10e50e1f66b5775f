// Lowers each node of the dependency graph to a function of a module instance. For example, `locals { b = var.a }`
// becomes `const localB = (function (moduleInstance) { moduleInstance.local_b = moduleInstance.var_a; })`.
import { attachLocation } from "../../../runtime/errors/attach-location.js";
import { checkAssertion, checkVariable } from "../../../runtime/module/index.js";
import type { Declaration, GraphNode, Module, ModuleConfigNode } from "../../config/index.js";
import { getLocation } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import { toCamelCase } from "../../js/camel-case.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { StaticType } from "../../types/static-type.js";
import { ValidationPass } from "../../validate/modules.js";
import { Context } from "../core/context.js";
import type { ExternalResources } from "../core/external-resources.js";
import { lowerValue } from "../expressions/expression.js";
import { lowerCallArgument, lowerExpansion, lowerModuleValue } from "./child.js";
import { createCopyCounter } from "./copy-budget.js";
import { ModuleEnvironment } from "./environment.js";
import { InstanceLayout } from "./instance-layout.js";
import type { ManagedResource, ModuleInterface } from "./model.js";
import { NodeCache, type NodeCode } from "./node-cache.js";
import { lowerCheckRules, storeNodeValue, type NodeContext } from "./node-context.js";
import type { LoweredNode } from "./node-row.js";
import { emitNodeTable } from "./node-table.js";
import { lowerOutput } from "./output.js";
import { lowerProvider } from "./providers.js";
import { lowerResource } from "./resource.js";
import { getModuleName, ModuleSymbols, type Slot } from "./symbols.js";
import { lowerChildVariable, lowerRootVariable } from "./variable.js";
import { findVaryingVariables } from "./varying-arguments.js";

export interface GraphOptions {
  readonly externalResources: ExternalResources;
  /** Set if the caller has already run the validation pass over the nodes. */
  readonly isValidated?: boolean;
}

interface NodeContextOptions {
  readonly isRead?: boolean;
  readonly checkName?: string;
  readonly instance?: b.JsExpression;
}

function getModuleAddressSteps({ caller }: ModuleConfigNode): ManagedResource["addressSteps"] {
  return caller ? [...getModuleAddressSteps(caller.scope), [caller.call.address, caller.call.expansion?.kind]] : [];
}

export class GraphEmitter {
  readonly root: ModuleSymbols;
  readonly moduleInterface: ModuleInterface = {
    variables: [],
    outputs: [],
    locals: new Map(),
    resources: [],
    hasWarnings: false,
  };
  readonly #symbolTables = new Map<ModuleConfigNode, ModuleSymbols>();
  readonly #layouts = new Map<Module, InstanceLayout<Slot>>();
  readonly #nodeCache = new NodeCache(this.#symbolTables);
  #varyingVariables: ReadonlySet<Declaration> = new Set();
  readonly #chargeForCopy: (node: GraphNode) => void;
  readonly #validationPass: ValidationPass;

  constructor(
    private readonly unit: CompilationUnit,
    root: ModuleConfigNode,
    private readonly options: GraphOptions,
  ) {
    this.#validationPass = new ValidationPass(unit, options.externalResources);
    this.#chargeForCopy = createCopyCounter(root, unit.limits);
    this.root = this.#createSymbols(root);
  }

  #createSymbols(config: ModuleConfigNode, parent?: ModuleSymbols): ModuleSymbols {
    const layout = this.#layouts.getOrInsertComputed(config.module, () => new InstanceLayout());
    const scope = new ModuleSymbols(config, this.#symbolTables.size, layout, parent);
    this.#symbolTables.set(config, scope);
    for (const [name, child] of config.children) scope.children.set(name, this.#createSymbols(child, scope));
    return scope;
  }

  /** `instance` is the expression for the instance of the module `symbols`; the default is `moduleInstance`. */
  createNodeContext(
    symbols: ModuleSymbols,
    moduleInstance: b.Identifier,
    { isRead = true, checkName, instance = moduleInstance }: NodeContextOptions = {},
  ): NodeContext {
    const environment = new ModuleEnvironment(symbols, instance, this.options.externalResources, checkName);
    const context = new Context(this.unit, environment).with({ isUnconditional: symbols.isSingle, coldLoopDepth: 0 });
    return { symbols, moduleInstance, context, isRead };
  }

  #lowerVariable(nodeContext: NodeContext, name: string): void {
    const { symbols, moduleInstance, context } = nodeContext;
    const variable = this.#validationPass.getVariable(symbols.config, name);
    if (!symbols.parent) {
      this.moduleInterface.variables.push(variable);
      return lowerRootVariable(nodeContext, variable);
    }
    const parentContext = this.createNodeContext(symbols.parent, moduleInstance, {
      instance: b.member(moduleInstance, "parent"),
    });
    const caller = {
      ...parentContext,
      context: parentContext.context.with({ block: context.block, isUnconditional: context.isUnconditional }),
    };
    const argument = lowerCallArgument(caller, nodeContext, variable.declaration);
    lowerChildVariable(nodeContext, variable, argument, this.#varyingVariables.has(variable.declaration));
  }

  #lowerNode(node: Exclude<GraphNode, { kind: "resource" }>, nodeContext: NodeContext): void {
    const { symbols, moduleInstance, context } = nodeContext;
    const { moduleInterface } = this;
    switch (node.kind) {
      case "variable":
        return this.#lowerVariable(nodeContext, node.declaration.name);
      case "validation":
        return lowerCheckRules(node.declaration.validations, context, checkVariable, moduleInstance);
      case "local":
        storeNodeValue(
          nodeContext,
          node.declaration,
          lowerValue(node.declaration.value, context, "exactType", node.declaration.name),
        );
        if (!symbols.parent)
          moduleInterface.locals.set(node.declaration.name, symbols.getSlot(node.declaration).staticType);
        return;
      case "output":
        lowerOutput(nodeContext, node.declaration);
        if (!symbols.parent)
          moduleInterface.outputs.push({
            declaration: node.declaration,
            staticType: symbols.getSlot(node.declaration).staticType,
          });
        return;
      case "provider":
        return lowerProvider(nodeContext, node);
      case "check":
        moduleInterface.hasWarnings = true;
        return lowerCheckRules(node.declaration.assertions, context, checkAssertion, moduleInstance);
      case "expansion":
        return lowerExpansion(nodeContext, node.declaration, this.#symbolTables.get(node.child)!);
      case "module":
        return lowerModuleValue(nodeContext, node.declaration, this.#symbolTables.get(node.child)!);
    }
  }

  /** Lowers `node`, and defines the function that evaluates it if it has run-time work. */
  #defineNodeFunction(node: GraphNode, isRead: boolean): NodeCode {
    this.#chargeForCopy(node);
    const { kind, declaration, scope } = node;
    const moduleInstance = b.variable("moduleInstance");
    const checkName = kind === "check" ? declaration.name : kind === "resource" ? declaration.check : undefined;
    const nodeContext = this.createNodeContext(this.#symbolTables.get(scope)!, moduleInstance, { isRead, checkName });
    let argumentsType: StaticType | undefined;
    try {
      if (node.kind === "resource") argumentsType = lowerResource(nodeContext, node);
      else this.#lowerNode(node, nodeContext);
    } catch (error) {
      throw attachLocation(error, getLocation(declaration.span));
    }
    if (nodeContext.context.statements.length === 0) return { functionName: undefined, argumentsType };
    const suffix = kind === "validation" ? "_validation" : kind === "module" ? "_outputs" : "";
    const moduleName = scope.caller && (kind === "variable" ? scope.caller.call.name : getModuleName(scope));
    const hint = `${moduleName ? `${moduleName}_` : ""}${declaration.address}${suffix}`;
    // Every call of the module runs every node, so compiling the function lazily would only parse it twice.
    const createFunction = (): b.JsExpression =>
      b.withLocation(declaration.span, b.functionExpression([moduleInstance], nodeContext.context.statements, true));
    return { functionName: this.unit.defineTopLevel(node, toCamelCase(hint), createFunction), argumentsType };
  }

  /** Returns the function that evaluates `node`, which other calls of its module may share. */
  #getNodeFunction(node: GraphNode, isRead: boolean): b.Identifier | undefined {
    if (this.#symbolTables.get(node.scope)!.hasNoInstances) {
      if (node.kind === "expansion") this.#symbolTables.get(node.child)!.hasNoInstances = true;
      return undefined;
    }
    const lower = (): NodeCode => this.#defineNodeFunction(node, isRead);
    const { functionName, argumentsType } = node.scope.caller
      ? this.#nodeCache.getOrLower(node, isRead, lower)
      : lower();
    if (argumentsType && node.kind === "resource" && node.declaration.mode === "resource") {
      const { address, expansion } = node.declaration;
      const addressSteps = [...getModuleAddressSteps(node.scope), [address, expansion?.kind] as const];
      this.moduleInterface.resources.push({
        address: node.scope.prefix + address,
        addressSteps,
        staticType: argumentsType,
      });
    }
    return functionName;
  }

  /**
   * Lowers the nodes of `order` and returns the name of their table. Throws the errors of validation and of lowering
   * together.
   */
  emitGraph(order: readonly GraphNode[]): b.Identifier {
    const { diagnostics } = this.#validationPass;
    if (!this.options.isValidated) this.#validationPass.collectErrors(order);
    const readNodes = new Set<GraphNode>();
    for (const node of order)
      if (node.kind !== "module") for (const dependency of node.dependencies) readNodes.add(dependency);

    this.#varyingVariables = findVaryingVariables(order, this.unit.builtIns);
    const loweredNodes: LoweredNode[] = [];
    for (const node of order) {
      const isRead = readNodes.has(node);
      if (diagnostics.shouldSkip(node) || (node.kind === "module" && !isRead)) continue;
      const functionName = diagnostics.recover(node, () => this.#getNodeFunction(node, isRead));
      // Lowering stops at the first error of a node, which validation may have skipped. Validation finds the others.
      if (diagnostics.hasFailed(node)) this.#validationPass.collectNodeErrors(node);
      loweredNodes.push({ node, functionName, moduleIndex: this.#symbolTables.get(node.scope)!.index });
    }
    diagnostics.throwIfErrors();
    return emitNodeTable(this.unit, loweredNodes);
  }
}
