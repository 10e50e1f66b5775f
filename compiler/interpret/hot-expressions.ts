// Runs the expressions with many iterations as generated code, such as a join of two long lists. There, generated code
// is many times faster than the evaluator, and uses less of the `work` limit.
import { HclError } from "../../runtime/support/error.js";
import { resetEvaluationState, withSavedState } from "../../runtime/support/evaluation-state.js";
import { memoizeForCall } from "../../runtime/support/memoize.js";
import type { Value } from "../../runtime/values/model.js";
import { getContentFlags, HAS_UNKNOWN, MARKS } from "../../runtime/values/walk.js";
import { Context, type Environment } from "../codegen/core/context.js";
import { emitBoxedValue } from "../codegen/core/operation.js";
import { lowerValue } from "../codegen/expressions/expression.js";
import type { EvaluationEnvironment } from "../evaluate/index.js";
import * as b from "../js/builders.js";
import { instantiateProgram } from "../js/module.js";
import { CompilationUnit } from "../js/unit.js";
import type { Expression, Variable } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import type { TraversalStep } from "../syntax/traversal.js";
import {
  createAnyType,
  LOW_PRECISION,
  LOW_PRECISION_FRACTION,
  MARKED,
  NEEDS_HOST_CONVERSION,
  UNKNOWN,
  UNKNOWN_OR_MARKED,
} from "../types/static-type.js";
import { estimateIterations, findLoops, type Loop } from "./loop-estimate.js";
import type { PreparedModule } from "./prepare.js";

/** This many iterations take about as long on the evaluator as the first compilation in a process does. */
const HOT_ITERATION_COUNT = 100_000;

type CompiledExpression = (inputs: Value[]) => Value;

/** An environment in which every reference resolves. */
interface ModuleEnvironment extends EvaluationEnvironment {
  resolve(root: Variable, steps: readonly TraversalStep[]): Pick<Input, "value" | "consumedStepCount">;
}

/** The value of one free reference. */
interface Input {
  readonly root: Variable;
  readonly value: Value;
  readonly consumedStepCount: number;
  /** Whether the value may contain an unknown or a mark, as the flags of a static type. */
  readonly valueFlags: number;
}

interface Profile {
  readonly loops: readonly Loop[];
  iterationCount: number;
  /** By the `valueFlags` of the inputs. Undefined if compilation has failed. */
  readonly specializations: Map<string, CompiledExpression | undefined>;
}

function createProfile(expression: Expression): Profile | null {
  const loops = findLoops(expression);
  return loops.length > 0 ? { loops, iterationCount: 0, specializations: new Map() } : null;
}

/** Each instance of a resource may read the same large value. */
const getCachedFlags = (value: Value): number =>
  typeof value === "object" && value !== null ? memoizeForCall(value, getContentFlags) : 0;

function readInputs(expression: Expression, scope: ModuleEnvironment): Input[] {
  return findReferences(expression).map(({ root, steps }) => {
    const { value, consumedStepCount } = scope.resolve(root, steps);
    // The outputs of a call may be incomplete, so their flags must not be computed and cached.
    const flags = root.name === "module" ? HAS_UNKNOWN | MARKS : getCachedFlags(value);
    return {
      root,
      value,
      consumedStepCount,
      valueFlags: (flags & HAS_UNKNOWN ? UNKNOWN : 0) | (flags & MARKS ? MARKED : 0),
    };
  });
}

export class HotExpressions {
  readonly #profiles = new Map<Expression, Profile | null>();
  #isCodeGenerationAllowed = true;

  constructor(
    private readonly module: PreparedModule,
    private readonly isPlan: boolean,
  ) {}

  /** Returns the value of `expression` if it is hot, or throws its first error. Otherwise returns undefined. */
  tryEvaluate(expression: Expression, scope: ModuleEnvironment): Value | undefined {
    const profile = this.#profiles.getOrInsertComputed(expression, createProfile);
    if (!profile || !this.#isCodeGenerationAllowed) return undefined;
    if (profile.iterationCount < HOT_ITERATION_COUNT)
      profile.iterationCount += estimateIterations(profile.loops, scope);
    if (profile.iterationCount < HOT_ITERATION_COUNT) return undefined;
    const inputs = readInputs(expression, scope);
    const key = inputs.map(({ valueFlags }) => valueFlags).join();
    const compiled = profile.specializations.getOrInsertComputed(key, () => this.#tryCompile(expression, inputs));
    return compiled?.(inputs.map(({ value }) => value));
  }

  #tryCompile(expression: Expression, inputs: readonly Input[]): CompiledExpression | undefined {
    try {
      return withSavedState(() => {
        resetEvaluationState(this.module.functionResources.limits);
        return this.#compile(expression, inputs);
      });
    } catch (error) {
      if (error instanceof EvalError) this.#isCodeGenerationAllowed = false;
      // The evaluator reports any error in the expression.
      else if (!(error instanceof HclError)) throw error;
      return undefined;
    }
  }

  #compile(expression: Expression, inputs: readonly Input[]): CompiledExpression {
    const { functionResources, externalResources } = this.module;
    // Counts must carry their precision, because other expressions use the result.
    const unit = new CompilationUnit(functionResources.limits, true, functionResources.builtIns);
    const indexes = new Map(inputs.map(({ root }, index) => [root, index]));
    const environment: Environment = {
      externalResources,
      isPlan: this.isPlan,
      mayBeUnknownOrMarked: (root) =>
        indexes.has(root) && (inputs[indexes.get(root)!].valueFlags & UNKNOWN_OR_MARKED) !== 0,
      resolve(root) {
        const index = indexes.get(root)!;
        return { operand: operands[index], consumedStepCount: inputs[index].consumedStepCount };
      },
    };
    const context = new Context(unit, environment).with({ isUnconditional: false });
    const parameter = b.variable("inputs");
    const operands = inputs.map(({ valueFlags }, index) => ({
      expression: context.declare("input", b.member(parameter, b.literal(index))),
      staticType: createAnyType(valueFlags | NEEDS_HOST_CONVERSION | LOW_PRECISION | LOW_PRECISION_FRACTION),
    }));
    context.emit(b.returnStatement(emitBoxedValue(context, lowerValue(expression, context))));
    const name = unit.defineTopLevel(expression, "evaluate", (functionName) =>
      b.functionDeclaration(functionName, [parameter], context.statements),
    );
    return instantiateProgram({ unit, exports: new Map([["default", name]]), files: [] }).default as CompiledExpression;
  }
}
