// Evaluates a configuration file on the evaluator, with no generated code.
import { attachLocation } from "../../../runtime/errors/attach-location.js";
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { createArgumentReferenceFailure, withTopLevelVariables } from "../../../runtime/functions/config.js";
import type { HclFunction } from "../../../runtime/functions/core/define.js";
import { createRedactingDecoder } from "../../../runtime/host/decode-redacting.js";
import { decodeTypedInput } from "../../../runtime/host/decode-typed.js";
import { toHostValue } from "../../../runtime/host/output.js";
import { createMissingVariableFailure } from "../../../runtime/operations/failures.js";
import { recordValidationResult, throwValidationErrors } from "../../../runtime/operations/validation.js";
import { enterCall, exitCall, runIsolated } from "../../../runtime/support/evaluation-state.js";
import { getOwnProperty } from "../../../runtime/support/records.js";
import type { Value } from "../../../runtime/values/model.js";
import { objectOf } from "../../../runtime/values/types.js";
import { DYNAMIC, SENSITIVE, withMarks } from "../../../runtime/values/values.js";
import { DiagnosticList } from "../../diagnostics/diagnostic-list.js";
import { createErrorAt, getLocation, SourceFile, type Span } from "../../diagnostics/source-file.js";
import { EvaluationContext } from "../../evaluate/context.js";
import type { EvaluationEnvironment, Resolution } from "../../evaluate/environment.js";
import { evaluateNode } from "../../evaluate/expression.js";
import { createFunctionResolver, type FunctionResolver } from "../../evaluate/functions.js";
import { createHostDefinitions } from "../../evaluate/host-functions.js";
import { evaluateExpression, unwrapResult } from "../../evaluate/index.js";

import {
  decodeLazyValue,
  HostInput,
  readContainer,
  readInput,
  type LazyValue,
} from "../../evaluate/input/host-input.js";
import { resolveInScope } from "../../evaluate/input/scope.js";
import type { TypedVariable } from "../../evaluate/typed-variable.js";
import { checkObject, resolveLimits } from "../../options/options.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { FunctionTraits } from "../../signatures/traits.js";
import type { Call, Expression, Variable } from "../../syntax/ast.js";
import type { TraversalStep } from "../../syntax/traversal.js";
import { throwStaticErrors } from "./check.js";
import { findRequirements, scheduleValues } from "./dependencies.js";
import { addConfigFunctions, createUserFunction, getParameterNames } from "./functions.js";
import { loadConfig, type ConfigOptions } from "./load.js";
import type { Config, Definition } from "./model.js";
import { getStepName } from "./symbols.js";

/** In the scope, only the container of `var` is validated. */
const VARIABLES_TYPES = new Map([["var", objectOf({})]]);

function readVariable(variable: TypedVariable, parent: HostInput, span: Span, context: EvaluationContext): LazyValue {
  const { name, address, nullable, sensitive } = variable.declaration;
  const data = getOwnProperty((readContainer(parent, context) ?? {}) as Record<string, unknown>, name);
  let value: LazyValue | undefined;
  if (data === undefined || (data === null && !nullable)) value = variable.default;
  else {
    const input = new HostInput(data, variable.type, span, parent, name);
    if (!sensitive) return input;
    value = readInput(
      input,
      createRedactingDecoder((data) => decodeTypedInput(variable.type, data)),
      context,
    );
  }
  if (value !== undefined) return withMarks(value, sensitive ? SENSITIVE : 0);
  if (context.isSpeculative) return DYNAMIC;
  // The error is in the input, so it is thrown, and `try` cannot catch it.
  const { errorKind, detail } = createMissingVariableFailure(address, !nullable);
  throw createErrorAt(span, errorKind, detail);
}

/** The state of one evaluation. */
class ConfigEnvironment implements EvaluationEnvironment {
  readonly #values = new Map<string, Value>();
  readonly #functions = new Map<Definition, HclFunction>();

  constructor(
    readonly config: Config,
    private readonly scope: object,
    private readonly builtIns: FunctionRegistry,
    private readonly resolveFunction: FunctionResolver,
  ) {}

  resolve(root: Variable, steps: readonly TraversalStep[], context: EvaluationContext): Resolution {
    const { config } = this;
    const value = this.#values.get(root.name);
    if (value !== undefined) return { value, consumedStepCount: 0 };
    if (root.name === "var" && config.variables.size > 0) return this.#resolveVariables(root, steps, context);
    const resolution = resolveInScope(this.scope, config.types, root, context);
    const isArgument = resolution.value instanceof EvaluationFailure && config.arguments.has(root.name);
    return isArgument ? { ...resolution, value: createArgumentReferenceFailure(root.name) } : resolution;
  }

  #resolveVariables(root: Variable, steps: readonly TraversalStep[], context: EvaluationContext): Resolution {
    const { variables } = this.config;
    const parent = resolveInScope(this.scope, VARIABLES_TYPES, root, context).value as HostInput;
    const name = getStepName(steps);
    if (name !== undefined)
      return { value: readVariable(variables.get(name)!, parent, steps[0], context), consumedStepCount: 1 };
    const entries = Array.from(variables, ([key, variable]) => [
      key,
      decodeLazyValue(readVariable(variable, parent, root, context), context),
    ]);
    return { value: Object.fromEntries(entries), consumedStepCount: 0 };
  }

  getFunction(call: Call): HclFunction | EvaluationFailure {
    const definition = this.config.definitions.get(call.name);
    if (!definition) return this.resolveFunction(call);
    return this.#functions.getOrInsertComputed(definition, () => {
      const names = getParameterNames(definition);
      return createUserFunction(definition, (...args) => {
        const context = new EvaluationContext(this);
        names.forEach((name, index) => (context.bindings = { name, value: args[index], outer: context.bindings }));
        const result = evaluateNode(definition.node, context);
        return context.diagnostics[0]?.createError() ?? result;
      });
    });
  }

  getTraits({ name }: Call): FunctionTraits | undefined {
    return this.builtIns.get(name)?.rule;
  }

  /** Throws the independent errors together. A value that failed is unknown to those that depend on it. */
  evaluateBody(): Value {
    const { config } = this;
    const errors = new DiagnosticList();
    const evaluate = (node: Expression): Value => {
      const result = evaluateExpression(node, this);
      return errors.recover(() => unwrapResult(result)) === undefined ? DYNAMIC : result.value;
    };
    const evaluateValue = ({ address, node }: Definition): unknown => this.#values.set(address, evaluate(node));
    const requirements = findRequirements(config, [{ node: config.body }]);
    const [earlyValues, lateValues] = scheduleValues(config, requirements);
    earlyValues.forEach(evaluateValue);
    const failedRules: Parameters<typeof recordValidationResult>[0] = [];
    for (const { declaration } of requirements.variables)
      for (const { condition, errorMessage } of declaration.validations) {
        const isValid = evaluate(condition);
        if (isValid !== true)
          recordValidationResult(
            failedRules,
            declaration.name,
            isValid,
            evaluate(errorMessage),
            getLocation(condition),
          );
      }
    errors.throwIfErrors();
    throwValidationErrors(failedRules);
    lateValues.forEach(evaluateValue);
    const body = evaluate(config.body);
    errors.throwIfErrors();
    return body;
  }
}

export function evaluateConfig(
  baseBuiltIns: FunctionRegistry,
  text: string,
  scope: object = {},
  options: ConfigOptions = {},
): Record<string, unknown> {
  checkObject("The scope", scope);
  const environment = runIsolated(() => {
    const hostFunctions = createHostDefinitions(options?.functions, resolveLimits(options));
    const errors = new DiagnosticList();
    const config = loadConfig(new SourceFile(options.filename ?? "<config>", text), options, hostFunctions, errors);
    const builtIns = addConfigFunctions(baseBuiltIns, config);
    throwStaticErrors(config, builtIns, hostFunctions, errors);
    const rootScope = config.hasBareVariables ? withTopLevelVariables(scope) : scope;
    return new ConfigEnvironment(
      config,
      rootScope,
      builtIns,
      createFunctionResolver({ builtIns, limits: config.limits, hostFunctions }),
    );
  });
  const { limits, source } = environment.config;
  const outerState = enterCall(scope, text.length, limits);
  try {
    return toHostValue(environment.evaluateBody()) as Record<string, unknown>;
  } catch (error) {
    throw attachLocation(error, getLocation(source));
  } finally {
    exitCall(outerState);
  }
}
