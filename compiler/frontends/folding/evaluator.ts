import { LIMIT_EXCEEDED } from "../../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../../runtime/errors/failure.js";
import { HclError } from "../../../runtime/support/error.js";
import { resetEvaluationState, withSavedState } from "../../../runtime/support/evaluation-state.js";
import type { Limits } from "../../../runtime/support/limit-options.js";
import type { Value } from "../../../runtime/values/model.js";
import { getContentFlags, HAS_UNKNOWN, MARKS } from "../../../runtime/values/walk.js";
import { Context, type Environment } from "../../codegen/core/context.js";
import type { ExternalResources } from "../../codegen/core/external-resources.js";
import { createConstant, type Operand } from "../../codegen/core/operand.js";
import { emitBoxedValue } from "../../codegen/core/operation.js";
import { lowerValue } from "../../codegen/expressions/expression.js";
import { tryParseTemplate } from "../../evaluate/template-functions.js";
import * as b from "../../js/builders.js";
import { instantiateProgram } from "../../js/module.js";
import { CompilationUnit } from "../../js/unit.js";
import type { FunctionRegistry } from "../../signatures/registry.js";
import type { Call, Expression } from "../../syntax/ast.js";
import { createReference, listDescendants } from "../../syntax/references.js";
import type { TraversalStep } from "../../syntax/traversal.js";
import {
  createAnyType,
  LOW_PRECISION,
  LOW_PRECISION_FRACTION,
  MARKED,
  NEEDS_HOST_CONVERSION,
} from "../../types/static-type.js";
import { getCallTraits, isFileRead, isImpureCall, type BindingResolver } from "./analysis.js";

/** Passes `value` by reference, so that the cost of compiling a reader does not grow with its size. */
function createValueOperand(unit: CompilationUnit, value: Value): Operand {
  if (typeof value !== "object" || value === null) return createConstant(unit, value);
  const valueFlags =
    NEEDS_HOST_CONVERSION | LOW_PRECISION | LOW_PRECISION_FRACTION | (getContentFlags(value) & MARKS ? MARKED : 0);
  return {
    expression: unit.importRuntime(value, { module: "", name: "value", value }),
    staticType: createAnyType(valueFlags),
  };
}

/** Evaluates static expressions at compile time by compiling and running them, and records the files that they read. */
export class StaticEvaluator {
  /** The root-relative paths that each call has read. */
  readonly pathsByCall = new Map<Call, Set<string>>();
  /** The total length of the contents that have been read. */
  readLength = 0;
  readonly #results = new Map<Expression, Value | undefined>();
  #hasReadImpureTemplate = false;
  #hasExceededLimit = false;

  constructor(
    private readonly builtIns: FunctionRegistry,
    private readonly externalResources: ExternalResources,
    private readonly limits: Limits,
  ) {}

  /** Returns the value of `node`, or undefined if it fails or is not fixed. Errors are left to the generated code. */
  evaluate(node: Expression, resolve: BindingResolver): Value | undefined {
    // Without this, every enclosed subexpression could exhaust the work limit again. File reads are still
    // evaluated, because the check for sensitive files needs their paths.
    if (!this.#results.has(node) && (!this.#hasExceededLimit || isFileRead(this.builtIns, node))) {
      this.#hasReadImpureTemplate = false;
      try {
        const value = withSavedState(() => this.#compileAndRun(node, resolve));
        this.#results.set(node, this.#hasReadImpureTemplate ? undefined : value);
      } catch (error) {
        if (!(error instanceof HclError || error instanceof RangeError)) throw error;
        this.#hasExceededLimit ||= error instanceof RangeError || error.code === LIMIT_EXCEEDED.code;
        this.#results.set(node, undefined);
      }
    }
    return this.#results.get(node);
  }

  #recordRead(call: Call, path: string, contents: string): void {
    const paths = this.pathsByCall.getOrInsert(call, new Set());
    if (!paths.has(path)) this.readLength += contents.length;
    paths.add(path);
    if (getCallTraits(this.builtIns, call).templateSource !== "file") return;
    const template = tryParseTemplate(path, contents, this.limits);
    this.#hasReadImpureTemplate ||=
      !(template instanceof EvaluationFailure) &&
      listDescendants(template.node).some((node) => isImpureCall(this.builtIns, node));
  }

  #compileAndRun(node: Expression, resolve: BindingResolver): Value | undefined {
    resetEvaluationState(this.limits);
    // Counts must carry their precision, because the expression that uses the result is not known here.
    const unit = new CompilationUnit(this.limits, true, this.builtIns);
    const environment: Environment = {
      externalResources: {
        ...this.externalResources,
        hostFunctions: new Map(),
        inProcess: true,
        onFileRead: this.#recordRead.bind(this),
      },
      mayBeUnknownOrMarked: () => true,
      resolve(root, steps) {
        const { binding, node } = resolve(createReference(root, steps))!;
        return {
          operand: createValueOperand(unit, binding.value),
          consumedStepCount: steps.indexOf(node as TraversalStep) + 1,
        };
      },
    };
    const context = new Context(unit, environment);
    context.emit(b.returnStatement(emitBoxedValue(context, lowerValue(node, context))));
    const name = unit.defineTopLevel(node, "evaluate", (name) => b.functionDeclaration(name, [], context.statements));
    const run = instantiateProgram({ unit, exports: new Map([["run", name]]), files: [] }).run as () => Value;
    resetEvaluationState(this.limits, undefined, this.readLength);
    const value = run();
    return getContentFlags(value) & HAS_UNKNOWN ? undefined : value;
  }
}
