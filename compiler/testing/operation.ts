// One plan or apply. Unlike `evaluateGraph`, it continues after any error with the nodes that do not depend on it,
// because `expect_failures` may name several objects.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import * as errorKinds from "../../runtime/errors/catalogue.js";
import { InputTypeError } from "../../runtime/host/input-error.js";
import type { Body } from "../../runtime/module/arguments.js";
import { addCallTrace } from "../../runtime/module/call-trace.js";
import { UnknownExpansionError } from "../../runtime/module/expansion.js";
import { addResource, convertVariable, createResourceValue } from "../../runtime/module/index.js";
import { formatAddress, ModuleEvaluation, type VariableDiagnostic } from "../../runtime/module/instance.js";
import { ResourceOverrides } from "../../runtime/module/known.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import { getInstanceCallFrames } from "../../runtime/module/node.js";
import { createUnknownExpansionError } from "../../runtime/module/unknown-expansion.js";
import { createInputTypeDiagnostics } from "../../runtime/module/variable-diagnostics.js";
import { getRuleFailureMessage } from "../../runtime/operations/validation.js";
import { HclError, type DiagnosticKind } from "../../runtime/support/error.js";
import { evaluationState, resetEvaluationState } from "../../runtime/support/evaluation-state.js";
import { getOwnProperty, setOwnProperty } from "../../runtime/support/records.js";
import { Unknown, type Value } from "../../runtime/values/model.js";
import { DYNAMIC, EPHEMERAL, SENSITIVE, unmark, withMarks } from "../../runtime/values/values.js";
import { isWhollyKnown } from "../../runtime/values/walk.js";
import { findInvalidBlocks } from "../config/dynamic-references.js";
import type { Check, CheckRule, GraphNode, Output, Resource } from "../config/index.js";
import { createResourceInfo } from "../config/resource-info.js";
import { createUnknownCheckError } from "../diagnostics/messages/tests.js";
import { evaluateBody } from "../interpret/body.js";
import { evaluateInstances } from "../interpret/expansion.js";
import { ModuleInterpreter } from "../interpret/interpreter.js";
import type { PreparedModule } from "../interpret/prepare.js";
import { evaluateRules } from "../interpret/rules.js";
import type { ModuleFrame, Scope } from "../interpret/scope.js";
import type { ImportRequest } from "../planner/imports.js";
import { importInstance } from "./imports.js";
import { Lifecycle } from "./lifecycle.js";
import type { Mocks } from "./mocks.js";
import type { RunBlock } from "./model.js";
import { createInstanceProvider, getResourceSchema } from "./providers.js";
import type { TestOptions } from "./results.js";
import type { State } from "./state.js";
import { getPredecessors } from "./targets.js";
import type { RunInputs } from "./variables.js";

/** What the plan and the apply of one run share. */
export interface RunContext {
  readonly run: RunBlock;
  readonly module: PreparedModule;
  readonly inputs: RunInputs;
  readonly mocks: Mocks;
  readonly priorState: State;
  readonly options: TestOptions;
  readonly seed: string;
}

export interface Failure {
  readonly error: HclError;
  /** The addresses by which `expect_failures` can name it. Only the conditions of the root module have any. */
  readonly subjects: readonly string[];
  /** Set for a failure in a `check` block, which does not prevent an apply. */
  readonly isCheck: boolean;
}

type ResourceNode = GraphNode & { kind: "resource" };

export class Operation {
  readonly failures: Failure[] = [];
  readonly lifecycle: Lifecycle;
  readonly evaluation: ModuleEvaluation;
  /** The resources that have an instance. */
  readonly evaluatedResources = new Set<Resource>();
  /** By the address of the target. */
  readonly imports = new Map<string, ImportRequest>();
  /** The scope of the root module. */
  readonly scope: Scope;
  readonly #interpreter: ModuleInterpreter;
  /** By absolute address. */
  readonly #outputs = new Map<string, Value>();
  readonly #failedNodes = new Set<GraphNode>();

  /** Performs a plan, or with `plan` its apply. */
  constructor(
    private readonly context: RunContext,
    private readonly plan?: Operation,
  ) {
    const { run, module, inputs, priorState, options } = context;
    this.lifecycle = new Lifecycle(priorState, run.planOptions, plan?.lifecycle.instances);
    this.#interpreter = new ModuleInterpreter(module, {
      isPlan: !plan,
      isApplying: plan !== undefined,
      onBranch: options.onBranch,
      onImport: (request) => this.imports.set(request.address, request),
      readVariable({ declaration, type }) {
        const value = inputs.values.get(declaration.name);
        return value === undefined ? undefined : convertVariable(value, type);
      },
    });
    // An apply continues the state of its plan, so that `plantimestamp` keeps its result.
    if (!plan) resetEvaluationState(module.functionResources.limits, [...inputs.values.values()], module.sourceLength);
    this.evaluation = new ModuleEvaluation({}, new ResourceOverrides({}), options.workspace ?? "default");
    this.scope = this.#interpreter.getScope(this.evaluation.root);
    for (const nodeIndex of module.order.keys()) this.#evaluateRow(nodeIndex);
  }

  /** Whether every node was evaluated without a failure, outside `check` blocks. */
  get isComplete(): boolean {
    return this.failures.every(({ isCheck }) => isCheck);
  }

  get #node(): GraphNode {
    return this.context.module.order[this.evaluation.nodeIndex];
  }

  #evaluateRow(nodeIndex: number): void {
    const { evaluation } = this;
    evaluation.nodeIndex = nodeIndex;
    const node = this.#node;
    if (this.#failedNodes.size > 0 && getPredecessors(node).some((predecessor) => this.#failedNodes.has(predecessor)))
      return void this.#failedNodes.add(node);
    for (const instance of evaluation.instances[this.#interpreter.nodes[nodeIndex][1]] ?? []) {
      evaluation.module = instance;
      this.#recover(() => this.#evaluateNode(node, this.#interpreter.getScope(instance)));
      for (const diagnostic of evaluation.diagnostics.splice(0))
        this.#addFailure(this.#createVariableError(diagnostic), [node.declaration.address]);
    }
  }

  #evaluateNode(node: GraphNode, scope: Scope): void {
    // No provider is configured, so the arguments of its block have no effect.
    if (node.kind === "provider") return;
    const { instance, values, outputs } = scope.frame;
    const overriddenOutputs = this.context.mocks.findModuleOutputs(instance);
    if (overriddenOutputs) {
      if (node.kind !== "output") return;
      const { name, sensitive } = node.declaration;
      setOwnProperty(
        outputs,
        name,
        withMarks(getOwnProperty(overriddenOutputs, name) ?? null, sensitive ? SENSITIVE : 0),
      );
    } else if (node.kind === "resource") values.set(node.declaration.address, this.#evaluateResource(node, scope));
    else if (node.kind === "check") this.#evaluateCheck(node.declaration, scope);
    else this.#interpreter.nodes[this.evaluation.nodeIndex][0]!(instance);
    if (node.kind === "output") this.#reusePlannedOutput(node.declaration, scope.frame);
  }

  /** An output that is wholly known in the plan keeps that value in the apply. */
  #reusePlannedOutput({ name, address }: Output, { instance, outputs }: ModuleFrame): void {
    const absoluteAddress = instance.prefix + address;
    const plannedValue = this.plan ? this.plan.#outputs.get(absoluteAddress) : undefined;
    if (plannedValue !== undefined && isWhollyKnown(plannedValue)) setOwnProperty(outputs, name, plannedValue);
    this.#outputs.set(absoluteAddress, outputs[name]);
  }

  /** Returns the result of `action`, or an unknown value after recording its errors. */
  #recover(action: () => Value | void): Value {
    const { evaluation } = this;
    const { nodes } = this.#interpreter;
    const row = nodes[evaluation.nodeIndex];
    evaluationState.markedLoopDepth = 0;
    try {
      return action() ?? null;
    } catch (thrown) {
      const error =
        thrown instanceof InputTypeError
          ? this.#createVariableError(createInputTypeDiagnostics(evaluation, row, thrown)[0])
          : thrown instanceof UnknownExpansionError
            ? createUnknownExpansionError(evaluation, nodes, thrown)
            : attachLocation(thrown, row[2]);
      if (!(error instanceof HclError) || error.code === errorKinds.LIMIT_EXCEEDED.code) throw error;
      const isCondition = error.code === errorKinds.MODULE_OUTPUT_VALUE_PRECONDITION_FAILED.code;
      this.#addFailure(error, isCondition ? [this.#node.declaration.address] : []);
      return DYNAMIC;
    }
  }

  #createVariableError({ module, errorKind, message, location }: VariableDiagnostic): HclError {
    return new HclError(errorKind, `${module.prefix}${this.#node.declaration.address}: ${message}`, location);
  }

  #addFailure(error: HclError, subjects: readonly string[]): void {
    const { module } = this.evaluation;
    const node = this.#node;
    const checkName = node.kind === "resource" ? node.declaration.check : undefined;
    addCallTrace(error, getInstanceCallFrames(module, this.#interpreter.nodes));
    this.failures.push({
      error,
      subjects: module.parent ? [] : checkName === undefined ? subjects : [`check.${checkName}`],
      isCheck: checkName !== undefined || (node.kind === "check" && subjects.length > 0),
    });
    if (node.kind !== "check") this.#failedNodes.add(node);
  }

  /** Records a failure for each of `rules` whose condition is false, and returns whether there is none. */
  #checkRules(rules: readonly CheckRule[], scope: Scope, errorKind: DiagnosticKind, subjects: string[]): boolean {
    const failureCount = this.failures.length;
    for (const rule of rules) {
      evaluateRules(
        [rule],
        scope,
        (_, condition, errorMessage, location) => {
          const message = getRuleFailureMessage(condition, errorMessage, errorKinds.INVALID_CONDITION_RESULT, location);
          if (message !== undefined) this.#addFailure(new HclError(errorKind, message, location), subjects);
          else if (this.#node.kind === "check" && unmark(condition) instanceof Unknown)
            this.#addFailure(createUnknownCheckError(rule.condition), subjects);
        },
        errorKind,
      );
    }
    return this.failures.length === failureCount;
  }

  #evaluateCheck({ name, address, assertions }: Check, scope: Scope): void {
    this.#checkRules(assertions, scope.enterCheck(name), errorKinds.CHECK_BLOCK_ASSERTION_FAILED, [address]);
  }

  #evaluateResource(node: ResourceNode, moduleScope: Scope): Value {
    const { check, expansion } = node.declaration;
    return evaluateInstances(
      expansion,
      check === undefined ? moduleScope : moduleScope.enterCheck(check),
      (scope, key) => this.#recover(() => this.#evaluateInstance(node, scope, key)),
    );
  }

  #evaluateInstance(node: ResourceNode, scope: Scope, key: InstanceKey): Value {
    const resource = node.declaration;
    const { config, instance: module } = scope.frame;
    const { mocks, seed } = this.context;
    const address = formatAddress(module, resource.address, key);
    const subjects = [address, resource.address];
    if (!this.#checkRules(resource.preconditions, scope, errorKinds.RESOURCE_PRECONDITION_FAILED, subjects))
      return DYNAMIC;
    const isEphemeral = resource.mode === "ephemeral";
    const body = evaluateBody(resource.body, scope, {
      acceptsEphemeral: isEphemeral,
      invalidBlocks: findInvalidBlocks(resource, config),
    });
    const mock = mocks.findResourceMock(scope.frame, resource, key);
    const provider = createInstanceProvider(
      { resource, address, body, seed: `${seed}:${address}` },
      mock,
      mocks.mocksAllProviders,
    );
    this.evaluatedResources.add(resource);
    const importRequest = this.imports.get(address);
    const attributes =
      resource.mode === "resource"
        ? this.lifecycle.changeInstance(
            { module, resource, key, address },
            provider,
            importRequest && (() => importInstance(importRequest, mock, provider)),
          )
        : provider.create(!this.lifecycle.isReadDeferred(node, body));
    if (!attributes) return DYNAMIC;
    const self = withMarks(this.#createInstanceValue(resource, key, attributes), isEphemeral ? EPHEMERAL : 0);
    this.#checkRules(
      resource.postconditions,
      scope.bind("self", self),
      errorKinds.RESOURCE_POSTCONDITION_FAILED,
      subjects,
    );
    return self;
  }

  /** Without a schema, the value is an open object, in which any other attribute is unknown. */
  #createInstanceValue(resource: Resource, key: InstanceKey, attributes: Body): Value {
    const { module } = this.evaluation;
    if (resource.mode === "resource") addResource(module, { local: resource.address }, key, attributes);
    return getResourceSchema(resource)
      ? attributes
      : createResourceValue(module, createResourceInfo(resource), key, attributes);
  }
}
