// Runs a module on the AST evaluator. It holds control flow only: the rules are in `runtime/module`, shared with
// generated code.
import { addCallTrace } from "../../runtime/module/call-trace.js";
import { addModuleInstance, checkAssertion, checkVariable } from "../../runtime/module/index.js";
import type { ModuleInstance } from "../../runtime/module/instance.js";
import { getInstanceCallFrames, type EvaluationNode } from "../../runtime/module/node.js";
import type { ResourceInfo } from "../../runtime/module/resources.js";
import { HclError, type SourceLocation } from "../../runtime/support/error.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Value } from "../../runtime/values/model.js";
import type { GraphNode, ModuleCall, ModuleConfigNode } from "../config/index.js";
import { getErrorSpan, getExpansionDependencies, getRoleColumns } from "../config/node-columns.js";
import { getLocation, type Span } from "../diagnostics/source-file.js";
import { createFunctionResolver } from "../evaluate/functions.js";
import type { TypedVariable } from "../evaluate/typed-variable.js";
import type { ImportRequest } from "../planner/imports.js";
import { evaluateInstances } from "./expansion.js";
import { HotExpressions } from "./hot-expressions.js";
import { dependsOnProvider, evaluateImport } from "./imports.js";
import { assignVariable, evaluateCallArgument, evaluateOutput } from "./named-values.js";
import type { PreparedModule } from "./prepare.js";
import { bindResourceInfo, evaluateProvider } from "./providers.js";
import { evaluateResource } from "./resource.js";
import { evaluateRules } from "./rules.js";
import { Scope, type RunEnvironment } from "./scope.js";

export interface RunOptions extends Pick<RunEnvironment, "onBranch" | "onRule" | "isApplying"> {
  /** If set, functions such as `timestamp` return unknown values. */
  readonly isPlan: boolean;
  /** Receives each instance of an `import` block before its target is evaluated. If absent, the blocks are skipped. */
  readonly onImport?: (request: ImportRequest) => void;
  /** Returns the input of a root variable, converted to its type, or undefined if it is unset. */
  readonly readVariable: (variable: TypedVariable, root: ModuleInstance) => Value | undefined;
}

/** One run of a module. Pass `nodes` to `evaluateGraph`, then read the results from the scope of the root instance. */
export class ModuleInterpreter {
  readonly nodes: EvaluationNode[] = [];
  readonly #environment: RunEnvironment;
  readonly #moduleIndexes = new Map<ModuleConfigNode, number>();
  readonly #scopes = new Map<ModuleInstance, Scope>();
  /** For each instance of a child module, the scope of its call's arguments. */
  readonly #callScopes = new Map<ModuleInstance, Scope>();

  constructor(
    private readonly module: PreparedModule,
    private readonly options: RunOptions,
  ) {
    const { isPlan, isApplying, onBranch, onRule } = options;
    const getFunction = createFunctionResolver({ ...module.functionResources, isPlan });
    // Generated code does not report its branches.
    const hotExpressions = onBranch ? undefined : new HotExpressions(module, isPlan);
    const { cwd } = module.externalResources;
    this.#environment = { getFunction, onBranch, onRule, isApplying, hotExpressions, cwd };
    this.#moduleIndexes.set(module.root, 0);
    this.#addRows();
  }

  /** Returns the scope of an instance: the root, or one that this run has created. */
  getScope(instance: ModuleInstance): Scope {
    return this.#scopes.get(instance) ?? this.#createScope(this.module.root, instance);
  }

  #createScope(config: ModuleConfigNode, instance: ModuleInstance): Scope {
    const scope = new Scope({ config, instance, values: new Map(), outputs: {} }, this.#environment);
    this.#scopes.set(instance, scope);
    return scope;
  }

  #getModuleIndex(config: ModuleConfigNode): number {
    return this.#moduleIndexes.getOrInsert(config, this.#moduleIndexes.size);
  }

  #addRows(): void {
    const { order } = this.module;
    const rowIndexes = new Uint32Array(order.reduce((length, { index }) => Math.max(length, index + 1), 0));
    const getRowIndex = ({ index }: GraphNode): number => rowIndexes[index];
    const locations = new Map<Span, SourceLocation>();
    const evaluateNode = this.#evaluateCurrentNode.bind(this);
    for (const node of order) {
      const expansionDependencies = getExpansionDependencies(node);
      const dependencies = (expansionDependencies?.concat(node.dependencies) ?? node.dependencies).map(getRowIndex);
      const [role, detail] = getRoleColumns(node, expansionDependencies?.length);
      rowIndexes[node.index] = this.nodes.length;
      this.nodes.push([
        evaluateNode,
        this.#getModuleIndex(node.scope),
        locations.getOrInsertComputed(getErrorSpan(node), getLocation),
        dependencies,
        role,
        detail,
      ]);
    }
  }

  /** Returns the value of `module.NAME`. Its objects of outputs fill as the nodes of `child` are evaluated. */
  #expandCall(call: ModuleCall, child: ModuleConfigNode, scope: Scope): Value {
    return evaluateInstances(call.expansion, scope, (callScope, key) => {
      const instance = addModuleInstance(scope.frame.instance, call.name, this.#getModuleIndex(child), key);
      this.#callScopes.set(instance, callScope);
      const { outputs } = this.#createScope(child, instance).frame;
      for (const name of child.module.outputs.keys()) setOwnProperty<Value>(outputs, name, null);
      return outputs;
    });
  }

  #evaluateVariable(name: string, scope: Scope): Value {
    const { config, instance } = scope.frame;
    const variable = this.module.declarations.getVariable(config, name);
    const input = config.caller
      ? evaluateCallArgument(variable, scope, this.#callScopes.get(instance)!)
      : this.options.readVariable(variable, instance);
    return assignVariable(variable, input);
  }

  #evaluateCurrentNode(instance: ModuleInstance): void {
    try {
      this.#evaluateNode(this.module.order[instance.evaluation.nodeIndex], this.getScope(instance));
    } catch (error) {
      // An expression can have several errors, and `evaluateGraph` adds the call trace only to the first.
      for (const diagnostic of error instanceof HclError ? error.diagnostics.slice(1) : [])
        addCallTrace(diagnostic, getInstanceCallFrames(instance, this.nodes));
      throw error;
    }
  }

  #evaluateNode(node: GraphNode, scope: Scope): void {
    const { kind, declaration } = node;
    const { values, outputs, instance } = scope.frame;
    switch (kind) {
      case "variable":
        return void values.set(declaration.address, this.#evaluateVariable(declaration.name, scope));
      case "validation":
        return evaluateRules(declaration.validations, scope, checkVariable, instance);
      case "local":
        return void values.set(declaration.address, scope.evaluate(declaration.value));
      case "provider":
        return evaluateProvider(node, scope);
      case "resource": {
        const createInfo = (): ResourceInfo => bindResourceInfo(node, this.module.externalResources);
        return void values.set(declaration.address, evaluateResource(declaration, scope, createInfo));
      }
      case "output": {
        const type = this.module.declarations.getOutputType(declaration);
        return setOwnProperty(outputs, declaration.name, evaluateOutput(declaration, type, scope));
      }
      case "import": {
        const { onImport } = this.options;
        if (onImport)
          for (const request of evaluateImport(declaration, scope, dependsOnProvider(node))) onImport(request);
        return;
      }
      case "check":
        return evaluateRules(declaration.assertions, scope.enterCheck(declaration.name), checkAssertion, instance);
      case "expansion":
        return void values.set(declaration.address, this.#expandCall(declaration, node.child, scope));
      case "module":
        // The node only orders the readers of the whole call after all of its outputs.
        return;
    }
  }
}

/** Returns the evaluated locals of `scope`, by name. */
export function getLocals({ frame: { values } }: Scope): Record<string, Value> {
  const prefix = "local.";
  const entries = values.entries().filter(([address]) => address.startsWith(prefix));
  return Object.fromEntries(entries.map(([address, value]) => [address.slice(prefix.length), value]));
}
