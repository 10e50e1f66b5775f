import { EvaluationFailure, throwFailure } from "../../runtime/errors/failure.js";
import type { ModuleInstance } from "../../runtime/module/instance.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import type { Value } from "../../runtime/values/model.js";
import { EPHEMERAL, withMarks } from "../../runtime/values/values.js";
import { resolveReference, type CheckRule, type ModuleConfigNode, type Referent } from "../config/index.js";
import { getLocation, type Span } from "../diagnostics/source-file.js";
import type { Resolution } from "../evaluate/environment.js";
import { evaluateExpression, unwrapResult, type EvaluationEnvironment } from "../evaluate/index.js";
import type { Expression, Variable } from "../syntax/ast.js";
import { createReference } from "../syntax/references.js";
import type { TraversalStep } from "../syntax/traversal.js";
import type { HotExpressions } from "./hot-expressions.js";

/** The outcome of one `validation`, `precondition`, `postcondition` or `assert` block for one instance. */
export interface RuleResult {
  readonly rule: CheckRule;
  /** Identifies the instance, through `frame.instance` and `instanceKey`. */
  readonly scope: Scope;
  /** `error` means that the condition is not a bool. */
  readonly status: "pass" | "fail" | "unknown" | "error";
  /** The value of `error_message`. */
  readonly message: Value;
}

/** What all scopes of one run share. */
export interface RunEnvironment extends Pick<EvaluationEnvironment, "getFunction" | "onBranch"> {
  /** The value of `path.cwd`. */
  readonly cwd: string;
  /** The value of `terraform.applying`. */
  readonly isApplying?: boolean;
  readonly hotExpressions?: HotExpressions;
  /** Receives the result of each rule, before a failure is reported. */
  readonly onRule?: (result: RuleResult) => void;
}

/** The state of one module instance. */
export interface ModuleFrame {
  readonly config: ModuleConfigNode;
  readonly instance: ModuleInstance;
  /** The evaluated variables, locals, resources and module calls, by address. */
  readonly values: Map<string, Value>;
  /** By name. The value of the call in the caller's frame contains this same object. */
  readonly outputs: Record<string, Value>;
}

/** The declaration or built-in object that a reference names. */
interface Target {
  readonly kind: Referent["kind"];
  readonly address: string | undefined;
  readonly consumedStepCount: number;
}

/** A target depends only on the declarations of the reference's module, which all calls of that module share. */
const targets = new WeakMap<Variable, Target>();

function createTarget(referent: Referent, steps: readonly TraversalStep[]): Target {
  const { kind } = referent;
  // The instance key and the output name are ordinary steps on the value of the call.
  if (kind === "module" || kind === "output")
    return { kind, address: referent.child.caller!.call.address, consumedStepCount: 1 };
  const declaration =
    kind === "variable"
      ? referent.variable
      : kind === "local"
        ? referent.local
        : kind === "resource"
          ? referent.resource
          : undefined;
  return { kind, address: declaration?.address, consumedStepCount: steps.indexOf(referent.node as TraversalStep) + 1 };
}

/** Returns the value of `path.root`, which is `"."` except in a module that a test run names. */
function getRootPath({ caller, path }: ModuleConfigNode): string {
  return caller ? getRootPath(caller.scope) : path;
}

/** `count`, `each`, `self` or the iterator of a dynamic block. */
interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly instanceKey: InstanceKey;
  readonly outer: Binding | undefined;
}

/** Evaluates expressions in one module instance. It is immutable, but its frame fills as nodes are evaluated. */
export class Scope implements EvaluationEnvironment {
  readonly getFunction: EvaluationEnvironment["getFunction"];
  readonly onBranch: EvaluationEnvironment["onBranch"];

  constructor(
    readonly frame: ModuleFrame,
    private readonly run: RunEnvironment,
    private readonly bindings?: Binding,
    /** The name of the enclosing `check` block. */
    private readonly checkName?: string,
  ) {
    this.getFunction = run.getFunction;
    this.onBranch = run.onBranch;
  }

  /** The key of the resource or module call instance whose `count` or `each` is bound. */
  get instanceKey(): InstanceKey {
    return this.bindings?.instanceKey;
  }

  get onRule(): RunEnvironment["onRule"] {
    return this.run.onRule;
  }

  bind(name: string, value: Value, instanceKey = this.instanceKey): Scope {
    return new Scope(this.frame, this.run, { name, value, instanceKey, outer: this.bindings }, this.checkName);
  }

  enterCheck(checkName: string): Scope {
    return new Scope(this.frame, this.run, this.bindings, checkName);
  }

  /** Returns the value of `expression`, or throws all of its errors. */
  evaluate(expression: Expression): Value {
    const value = this.run.hotExpressions?.tryEvaluate(expression, this);
    if (value !== undefined) return value;
    const result = evaluateExpression(expression, this);
    return result.diagnostics.length === 0 ? result.value : unwrapResult(result);
  }

  resolve(root: Variable, steps: readonly TraversalStep[]): Resolution & { value: Value } {
    for (let binding = this.bindings; binding; binding = binding.outer)
      if (binding.name === root.name) return { value: binding.value, consumedStepCount: 0 };
    let target = targets.get(root);
    if (!target) {
      const context = { scope: this.frame.config, check: this.checkName };
      target = createTarget(resolveReference(createReference(root, steps), context), steps);
      targets.set(root, target);
    }
    return { value: this.#readTarget(target), consumedStepCount: target.consumedStepCount };
  }

  #readTarget({ kind, address }: Target): Value {
    const { values, config, instance } = this.frame;
    if (address !== undefined) return values.get(address)!;
    switch (kind) {
      case "terraform.workspace":
        return instance.evaluation.workspace;
      case "terraform.applying":
        return withMarks(this.run.isApplying ?? false, EPHEMERAL);
      case "path.module":
        return config.path;
      default:
        return kind === "path.cwd" ? this.run.cwd : getRootPath(config);
    }
  }
}

/** Returns `result`, or throws it at `span` if it is a failure. */
export function unwrapAt<Result>(result: Result | EvaluationFailure, span: Span): Result {
  return result instanceof EvaluationFailure ? throwFailure(result, getLocation(span)) : result;
}
