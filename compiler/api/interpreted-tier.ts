// The first tier of `evaluate`: runs an expression with host input on the evaluator.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { toHostValue } from "../../runtime/host/output.js";
import { HclError } from "../../runtime/support/error.js";
import { enterCall, evaluationState, exitCall } from "../../runtime/support/evaluation-state.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Type } from "../../runtime/values/model.js";
import { anyType } from "../../runtime/values/types.js";
import { getLocation, SourceFile } from "../diagnostics/source-file.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { EvaluationContext } from "../evaluate/context.js";
import { evaluateNode } from "../evaluate/expression.js";
import { parseConstraint } from "../evaluate/fold-constant.js";
import { createFunctionResolver, type FunctionResolver } from "../evaluate/functions.js";
import { createHostDefinitions, type HostDefinition } from "../evaluate/host-functions.js";
import { resolveInScope } from "../evaluate/input/scope.js";
import { runWithErrorChecks } from "../frontends/independent-errors.js";
import { getOptionEntries, resolveBooleanOption, resolveLimits, type ExpressionOptions } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import type { Call, Expression } from "../syntax/ast.js";
import { parseExpression } from "../syntax/index.js";
import { listDescendants } from "../syntax/references.js";
import { createValidator } from "../validate/expression.js";

export class InterpretedExpression {
  readonly limits: Limits;
  /** Whether an evaluation may call a host function, in which case it must not be repeated. */
  readonly hasSideEffects: boolean;
  /** The work that the last evaluation used. */
  usedWork = 0;
  readonly #builtIns: FunctionRegistry;
  readonly #node: Expression;
  readonly #types = new Map<string, Type>();
  readonly #hostFunctions: ReadonlyMap<string, HostDefinition>;
  readonly #getFunction: FunctionResolver;
  #isValidated = false;

  /** Throws if `text` or `options` is invalid. Resets the evaluation state. */
  constructor(builtIns: FunctionRegistry, text: string, options: ExpressionOptions) {
    const limits = (this.limits = resolveLimits(options));
    // The evaluator checks input even if the caller has already validated it.
    resolveBooleanOption("trustInput", options.trustInput);
    this.#builtIns = builtIns;
    this.#node = parseExpression(new SourceFile(options.filename ?? "<expression>", text), limits);
    if (options.types !== undefined)
      for (const [name, constraint] of getOptionEntries("types", options.types))
        this.#types.set(name, parseConstraint(name, constraint, createCompileBudget(limits)));
    const hostFunctions = createHostDefinitions(options.functions, limits);
    this.#hostFunctions = hostFunctions;
    this.#getFunction = createFunctionResolver({ builtIns, limits, hostFunctions });
    const hostCalls = hostFunctions.size
      ? this.listCalls().filter(({ name }) => hostFunctions.has(name) || builtIns.get(name)?.rule.templateSource)
      : [];
    // A function with no implementation is an error even if evaluation does not reach its call.
    for (const call of hostCalls) this.#getFunction(call);
    this.hasSideEffects = hostCalls.length > 0;
  }

  listCalls(): Call[] {
    return listDescendants(this.#node).filter((node) => node.kind === "call");
  }

  /** Exceeds the `work` limit if it needs more than `maxWork`. */
  evaluate(scope: object, maxWork = Infinity): unknown {
    const node = this.#node;
    const outerState = enterCall(scope, 0, this.limits);
    try {
      if (!this.#isValidated) this.#validate();
      if (maxWork < Infinity) {
        evaluationState.input = undefined;
        evaluationState.remainingBudget = Math.min(maxWork, this.limits.work);
      } else evaluationState.sourceLength = node.end - node.start;
      const { remainingBudget } = evaluationState;
      const context = new EvaluationContext({
        resolve: (root, _, context) => resolveInScope(scope, this.#types, root, context),
        getFunction: this.#getFunction,
        getTraits: ({ name }) => this.#builtIns.get(name)?.rule,
      });
      const value = evaluateNode(node, context);
      if (context.errorCount > 0) this.#throwError(context.diagnostics[0].createError());
      const result = toHostValue(value);
      this.usedWork = remainingBudget - evaluationState.remainingBudget;
      return result;
    } catch (error) {
      throw attachLocation(error, getLocation(node));
    } finally {
      exitCall(outerState);
    }
  }

  #runValidator(types: ReadonlyMap<string, Type>, isExternalFunction?: (name: string) => boolean): void {
    const budget = { limits: this.limits, remainingBudget: Infinity, builtIns: this.#builtIns };
    createValidator(types, budget, isExternalFunction)(this.#node);
  }

  /** Throws the errors that need no input: those that follow from the text, `types` and the function names. */
  #checkStatically(): void {
    this.#runValidator(this.#types, (name) => this.#hostFunctions.has(name));
  }

  /** Runs the validation pass, in which only `var` has a type, as in Terraform. */
  #validate(): void {
    const types = new Map<string, Type>().set("var", this.#types.get("var") ?? anyType);
    runWithErrorChecks(() => this.#runValidator(types), [() => this.#checkStatically()]);
    this.#isValidated = true;
  }

  /** Throws `error`. If it needs no input, its `diagnostics` has the others that need none, as after compiling. */
  #throwError(error: HclError): never {
    try {
      this.#checkStatically();
    } catch (staticError) {
      if (!(staticError instanceof HclError)) throw staticError;
      const range = JSON.stringify(error.range);
      if (staticError.diagnostics.some((other) => JSON.stringify(other.range) === range)) throw staticError;
    }
    throw error;
  }
}
