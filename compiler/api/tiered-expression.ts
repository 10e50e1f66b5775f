// An expression of `evaluate`. It runs on the evaluator until it is hot or its input is large, and then as generated code.
import { INVALID_VALUE_FOR_INPUT_VARIABLE, LIMIT_EXCEEDED } from "../../runtime/errors/catalogue.js";
import { HclError } from "../../runtime/support/error.js";
import { runIsolated } from "../../runtime/support/evaluation-state.js";
import type { ExpressionOptions } from "../options/options.js";
import type { FunctionRegistry } from "../signatures/registry.js";
import { InterpretedExpression } from "./interpreted-tier.js";

export type ScopeFunction = (scope: object) => unknown;

/** Lowers `text`, and returns a function that instantiates the code. Only that function needs `eval`. */
export type ExpressionCompiler = (
  builtIns: FunctionRegistry,
  text: string,
  options: ExpressionOptions,
) => () => ScopeFunction;

/** The result of `tryEvaluate` if the caller must call `compileAndEvaluate`. */
export const NEEDS_COMPILATION = Symbol("needs compilation");

/** The work that takes about as long on the evaluator as compiling a short expression does. */
const HOT_WORK = 10_000;
/** What a call adds to the work that it uses, so that any expression is hot after 100 calls. */
const WORK_PER_CALL = 100;
// Upper bounds of what one character of source adds to the limits that only the code generator enforces.
const MAX_OPERATIONS_PER_CHARACTER = 5;
const MAX_CODE_SIZE_PER_CHARACTER = 400;

/** Cleared by the first failed attempt, since a Content Security Policy reports every attempt. */
let isCodeGenerationAllowed = true;

export class TieredExpression {
  readonly #interpreted: InterpretedExpression;
  /** Whether the text may exceed the `operations` or `codeSize` limit. It is then lowered before it first runs. */
  #needsLimitCheck: boolean;
  #compiled: ScopeFunction | undefined;
  #isCompilable = true;
  #totalWork = 0;

  /** `options` must not change afterwards. */
  constructor(
    private readonly builtIns: FunctionRegistry,
    private readonly text: string,
    readonly options: ExpressionOptions,
  ) {
    this.#interpreted = runIsolated(() => new InterpretedExpression(builtIns, text, options));
    const { operations, codeSize } = this.#interpreted.limits;
    this.#needsLimitCheck =
      text.length > Math.min(operations / MAX_OPERATIONS_PER_CHARACTER, codeSize / MAX_CODE_SIZE_PER_CHARACTER);
  }

  /** Returns the value of the expression in `scope`, or `NEEDS_COMPILATION`. */
  tryEvaluate(scope: object): unknown {
    const compiled = this.#compiled;
    if (!compiled) return this.#tryInterpret(scope);
    try {
      return compiled(scope);
    } catch (error) {
      return this.#reevaluate(scope, error);
    }
  }

  compileAndEvaluate(compile: ExpressionCompiler, scope: object): unknown {
    // Concurrent calls of `hcl2js/lazy` can each request the compilation.
    if (this.#isCompilable) {
      try {
        const instantiate = compile(this.builtIns, this.text, this.options);
        if (isCodeGenerationAllowed) this.#compiled = instantiate();
      } catch (error) {
        if (error instanceof EvalError) isCodeGenerationAllowed = false;
        // The evaluator reports any other error in the text.
        else if (!(error instanceof HclError) || this.#needsLimitCheck) throw error;
      }
      this.#isCompilable = this.#needsLimitCheck = false;
    }
    return this.tryEvaluate(scope);
  }

  #tryInterpret(scope: object): unknown {
    const interpreted = this.#interpreted;
    if (this.#needsLimitCheck) return NEEDS_COMPILATION;
    if (!isCodeGenerationAllowed || !this.#isCompilable) return interpreted.evaluate(scope);
    if (this.#totalWork >= HOT_WORK) return NEEDS_COMPILATION;
    this.#totalWork += WORK_PER_CALL;
    try {
      const result = interpreted.evaluate(scope, interpreted.hasSideEffects ? Infinity : HOT_WORK);
      this.#totalWork += interpreted.usedWork;
      return result;
    } catch (error) {
      if (!interpreted.hasSideEffects && this.#isInconclusive(error)) return NEEDS_COMPILATION;
      throw error;
    }
  }

  /**
   * Whether generated code may succeed where the evaluator threw `error`. It skips work that the evaluator does, and
   * fuses calls so that it validates less of their arguments.
   */
  #isInconclusive(error: unknown): boolean {
    if (!(error instanceof HclError)) return false;
    if (error.code === LIMIT_EXCEEDED.code) return true;
    return error.code === INVALID_VALUE_FOR_INPUT_VARIABLE.code && this.#interpreted.listCalls().length > 0;
  }

  /**
   * Of several errors, generated code may reach another one first than the evaluator does. Repeating a failed call on
   * the evaluator makes the outcome independent of the tier.
   */
  #reevaluate(scope: object, compiledError: unknown): unknown {
    if (!(compiledError instanceof HclError) || this.#interpreted.hasSideEffects) throw compiledError;
    try {
      return this.#interpreted.evaluate(scope, HOT_WORK);
    } catch (error) {
      throw this.#isInconclusive(error) ? compiledError : error;
    }
  }
}
