// The `var.NAME` and `run.NAME` of a test file, and the input of each run.
import { InputTypeError } from "../../runtime/host/input-error.js";
import { convertVariable } from "../../runtime/module/index.js";
import { HclError } from "../../runtime/support/error.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { Value } from "../../runtime/values/model.js";
import { isWhollyKnown } from "../../runtime/values/walk.js";
import type { InputVariable, Module } from "../config/index.js";
import { collectErrors } from "../diagnostics/collect-errors.js";
import * as messages from "../diagnostics/messages/tests.js";
import { createCompileBudget } from "../evaluate/budget.js";
import type { FunctionResolver } from "../evaluate/functions.js";
import { evaluateExpression, unwrapResult, type EvaluationEnvironment } from "../evaluate/index.js";
import { decodeTypedVariable } from "../evaluate/typed-variable.js";
import { assignVariable } from "../interpret/named-values.js";
import type { Expression, Span, Variable } from "../syntax/ast.js";
import { findReferences } from "../syntax/references.js";
import type { TraversalStep } from "../syntax/traversal.js";
import type { RunBlock, TestFile } from "./model.js";
import type { TestOptions } from "./results.js";

/** Thrown on a read of a file-level variable that had an error, or of a run that did not complete. The reader is skipped. */
export class UnavailableDependencyError extends Error {
  constructor(readonly runName?: string) {
    super("A variable or a run has no value.");
  }
}

export interface RunInputs {
  /** Those that the module declares, not yet converted, and those that only the assertions read. */
  readonly values: ReadonlyMap<string, Value>;
  readonly warnings: readonly HclError[];
}

function listAssertedVariables({ assertions }: RunBlock): Set<string> {
  const references = assertions.flatMap(({ condition, errorMessage }) =>
    [condition, errorMessage].flatMap(findReferences),
  );
  return new Set(
    references.flatMap(({ root, steps: [step] }) =>
      root.name === "var" && step?.kind === "attribute" ? step.name : [],
    ),
  );
}

/** A file-level variable is evaluated on its first read, since it may refer to a run. */
export class TestVariables implements EvaluationEnvironment {
  readonly #values = new Map<string, Value | UnavailableDependencyError>();
  readonly #pendingNames = new Set<string>();
  /** By message. */
  readonly #errors = new Map<string, HclError>();
  /** Undefined for a run that did not complete. */
  readonly #runOutputs = new Map<string, Value | undefined>();

  constructor(
    private readonly file: TestFile,
    readonly getFunction: FunctionResolver,
    private readonly options: TestOptions,
    private readonly limits: Limits,
  ) {}

  setRunOutputs(name: string, outputs: Value | undefined): void {
    this.#runOutputs.set(name, outputs);
  }

  getRunOutputs(name: string, span: Span): Value {
    if (!this.#runOutputs.has(name)) throw messages.createUnknownRunError(span, name);
    const outputs = this.#runOutputs.get(name);
    if (outputs === undefined) throw new UnavailableDependencyError(name);
    return outputs;
  }

  /** In order of precedence, a variable is set by the run, by the file, or globally. */
  getRunVariables(run: RunBlock, { variables: declarations }: Module): RunInputs {
    const names = listAssertedVariables(run).union(declarations);
    const values = new Map<string, Value>();
    const warnings: HclError[] = [];
    collectErrors((diagnostics) => {
      for (const argument of run.variables) {
        values.set(argument.name, diagnostics.recover(() => this.evaluate(argument.value)) ?? null);
        if (!names.has(argument.name)) warnings.push(messages.createUndeclaredVariableWarning(argument, argument.name));
      }
      for (const name of names.difference(values)) {
        const declaration = declarations.get(name);
        const value = this.#readVariable(name, declaration);
        if (value !== undefined) values.set(name, value);
        else if (declaration && !declaration.default)
          diagnostics.add(messages.createMissingTestVariableError(declaration.span, name));
      }
    });
    return { values, warnings };
  }

  /** Evaluates the variables that no run has read, and returns the errors of all file-level variables. */
  collectErrors(): readonly HclError[] {
    for (const name of new Set(this.file.variables.keys()).union(this.file.declarations)) this.#getFileVariable(name);
    return [...this.#errors.values()];
  }

  /** Returns the result of `evaluate`. Its errors are recorded for the file, and skip the run that needs the result. */
  evaluateAtFileLevel<Result>(evaluate: () => Result): Result {
    try {
      return evaluate();
    } catch (thrown) {
      if (!(thrown instanceof HclError)) throw thrown;
      for (const error of thrown.diagnostics) this.#errors.set(error.message, error);
      throw new UnavailableDependencyError();
    }
  }

  /** Evaluates `expression`. As in Terraform, an invalid reference is an error even inside `try` or an untaken branch. */
  evaluate(expression: Expression): Value {
    for (const { root, steps, node } of findReferences(expression)) {
      this.resolve(root, steps);
      if (root.name === "run" && !isWhollyKnown(unwrapResult(evaluateExpression(node, this))))
        throw messages.createUnknownRunOutputError(node, (steps[0] as { name: string }).name);
    }
    return unwrapResult(evaluateExpression(expression, this));
  }

  resolve(root: Variable, [step]: readonly TraversalStep[]): { value: Value; consumedStepCount: number } {
    if (step?.kind !== "attribute" || (root.name !== "var" && root.name !== "run"))
      throw messages.createInvalidTestReferenceError(step ?? root);
    const value = root.name === "run" ? this.getRunOutputs(step.name, step) : this.#readVariable(step.name, undefined);
    if (value === undefined) throw messages.createUnavailableVariableError(step, step.name);
    return { value, consumedStepCount: 1 };
  }

  #readVariable(name: string, declaration: InputVariable | undefined): Value | undefined {
    const { variables, declarations, path } = this.file;
    // In its own definition, the name of a variable refers to the global variable.
    if (this.#pendingNames.has(name) || !(variables.has(name) || declarations.has(name)))
      return this.options.readVariable?.(name, declaration, path);
    const value = this.#getFileVariable(name);
    if (value instanceof UnavailableDependencyError) throw value;
    return value;
  }

  #getFileVariable(name: string): Value | UnavailableDependencyError {
    return this.#values.getOrInsertComputed(name, () => {
      const expression = this.file.variables.get(name);
      this.#pendingNames.add(name);
      try {
        return this.evaluateAtFileLevel(() =>
          expression ? this.evaluate(expression) : this.#assignDeclaredVariable(this.file.declarations.get(name)!),
        );
      } catch (error) {
        if (error instanceof UnavailableDependencyError) return error;
        throw error;
      } finally {
        this.#pendingNames.delete(name);
      }
    });
  }

  #assignDeclaredVariable(declaration: InputVariable): Value {
    const { name, span } = declaration;
    const variable = decodeTypedVariable(declaration, createCompileBudget(this.limits));
    const input = this.options.readVariable?.(name, declaration, this.file.path);
    if (input === undefined && !declaration.default) throw messages.createMissingTestVariableError(span, name);
    try {
      return assignVariable(variable, input === undefined ? undefined : convertVariable(input, variable.type));
    } catch (error) {
      throw error instanceof InputTypeError ? messages.createInvalidTestVariableError(span, name) : error;
    }
  }
}
