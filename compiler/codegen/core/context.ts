import { createError, EvaluationFailure, throwFailure, unwrapOrThrow } from "../../../runtime/errors/failure.js";
import { addFunctionContext, unwrapCallResult } from "../../../runtime/functions/core/call-errors.js";
import { createLimitError } from "../../../runtime/support/budget.js";
import { createErrorAt } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import { emitDiagnosticKind } from "../../js/diagnostic-kind.js";
import type { CompilationUnit } from "../../js/unit.js";
import type { Expression, TemplateFor } from "../../syntax/ast.js";
import { ExpressionAnalyzer, type ExpressionInfo } from "../../types/expression-info.js";
import { createAnyType, UNKNOWN_OR_MARKED, type StaticType } from "../../types/static-type.js";
import { Block } from "./block.js";
import type { LoweringEnvironment } from "./environment.js";
import {
  createThrowingHandler,
  type ErrorLocation,
  type FailureHandler,
  type StaticFailure,
} from "./failure-handler.js";
import { getNameHint, type Operand } from "./operand.js";

export type Environment = LoweringEnvironment<Context>;

/** A name bound by a `for`, a splat or a dynamic block. */
interface Binding {
  readonly name: string;
  readonly operand: Operand;
  /** The number of loops that enclose its scope. */
  readonly depth: number;
  readonly outer: Binding | undefined;
}

interface ContextState {
  block: Block;
  handler: FailureHandler;
  bindings: Binding | undefined;
  /** The block that contains each enclosing loop, outermost first. */
  loops: readonly Block[];
  /** Code inside at most this many loops is cold. In a module, that is all code outside `for` expressions. */
  coldLoopDepth: number;
  /** Evaluation always reaches this code, so a static failure in it is a compile-time error. */
  isUnconditional: boolean;
  /** This code duplicates code emitted elsewhere. Duplicating it again would grow the output exponentially. */
  isDuplicatedCode: boolean;
  /** This code is the precheck of a `for` condition. The conditions of loops inside it get no precheck. */
  isConditionPrecheck: boolean;
  /** This code is the duplicate of a `&&` or `||` operand that continues after a failure. */
  continuesAfterFailure: boolean;
  /**
   * Set in a branch that may be untaken, whose type is still needed. A failed subexpression then becomes an unknown
   * value and evaluation continues. This handler records the failure.
   */
  recoveryHandler: FailureHandler | undefined;
  /** An expression that is true when this code runs only to find the type of an untaken branch. */
  untakenBranchTest: b.JsExpression | undefined;
}

/** Whether `test` is `value !== null`. */
const isNonNullTest = (test: b.JsExpression, value: b.JsExpression): boolean =>
  test.type === "BinaryExpression" &&
  test.operator === "!==" &&
  test.left === value &&
  test.right.type === "Literal" &&
  test.right.value === null;

/** One object for each pair of objects, as the subject of a cache entry. */
const pairs = new WeakMap<object, WeakMap<object, object>>();

/**
 * A position in the generated code: the block that receives statements, the names in scope, and the failure handler.
 */
export class Context implements Readonly<ContextState> {
  readonly block: Block = new Block();
  readonly handler: FailureHandler = createThrowingHandler();
  readonly bindings: Binding | undefined = undefined;
  readonly loops: readonly Block[] = [];
  readonly coldLoopDepth: number = -1;
  readonly isUnconditional: boolean = true;
  readonly isDuplicatedCode: boolean = false;
  readonly isConditionPrecheck: boolean = false;
  readonly continuesAfterFailure: boolean = false;
  readonly recoveryHandler: FailureHandler | undefined = undefined;
  readonly untakenBranchTest: b.JsExpression | undefined = undefined;
  /** Shared by all the contexts of one generated function. */
  readonly frame = { variables: 0 };
  private readonly analyzer: ExpressionAnalyzer;

  constructor(
    readonly unit: CompilationUnit,
    readonly environment: Environment,
  ) {
    this.analyzer = new ExpressionAnalyzer(environment, unit.builtIns);
  }

  with(changes: Partial<ContextState>): Context {
    return Object.assign(Object.create(Context.prototype), this, changes);
  }

  /** Returns a context with a new nested block, which evaluation may not reach. */
  createNested(changes?: Partial<ContextState>): Context {
    return this.with({ block: new Block(this.block), isUnconditional: false, ...changes });
  }

  /** Returns a context that emits into the outermost block of the function, ahead of the statement being lowered. */
  getOutermost(): Context {
    let { block } = this;
    while (block.parent) block = block.parent;
    return this.with({ block });
  }

  /** Returns a context for the body of a loop that will be emitted into this block. */
  createLoopBody(): Context {
    return this.createNested({ loops: [...this.loops, this.block] });
  }

  /** Whether this code runs too rarely for an inline fast path to pay for its size. */
  get isCold(): boolean {
    return this.loops.length <= this.coldLoopDepth;
  }

  get statements(): b.Statement[] {
    return this.block.statements;
  }

  bind(name: string | undefined, operand: Operand): Context {
    if (name === undefined) return this;
    return this.with({ bindings: { name, operand, depth: this.loops.length, outer: this.bindings } });
  }

  findBinding(name: string): Binding | undefined {
    let binding = this.bindings;
    while (binding && binding.name !== name) binding = binding.outer;
    return binding;
  }

  analyze(node: Expression | TemplateFor): ExpressionInfo {
    return this.analyzer.analyze(node);
  }

  /** Tests whether neither `node` nor any of its subexpressions can be unknown or marked. */
  isKnownAndUnmarked(node: Expression | TemplateFor): boolean {
    const { freeVariables, createsUnknownOrMarked } = this.analyze(node);
    if (createsUnknownOrMarked || this.recoveryHandler) return false;
    for (const [name, isRootUnknownOrMarked] of freeVariables) {
      const binding = this.findBinding(name);
      if (binding ? binding.operand.staticType.valueFlags & UNKNOWN_OR_MARKED : isRootUnknownOrMarked) return false;
    }
    return true;
  }

  emit(...statements: b.Statement[]): void {
    this.statements.push(...statements);
  }

  emitIf(test: b.JsExpression, consequent: b.Statement | b.Statement[], alternate?: b.Statement[]): void {
    this.emit(b.ifStatement(test, consequent, alternate));
  }

  /**
   * Emits `branches[0]` if `test` holds and `branches[1]` otherwise. Returns an expression for the corresponding entry
   * of `expressions`.
   */
  emitBranchMerge(
    hint: string,
    test: b.JsExpression,
    branches: readonly Context[],
    expressions: readonly b.JsExpression[],
  ): b.JsExpression {
    const [first, second] = branches.map(({ statements }, branchIndex) =>
      b.toSingleExpression(statements, expressions[branchIndex]),
    );
    if (first && second) {
      const expression = b.conditional(test, first, second);
      return branches.some(({ statements }) => statements.length > 0) ? this.declare(hint, expression) : expression;
    }
    const result = this.declare(hint);
    const [whenTrue, whenFalse] = branches.map(({ statements }, branchIndex) =>
      b.appendAssignment(statements, result, expressions[branchIndex]),
    );
    this.emitIf(test, whenTrue, whenFalse);
    return result;
  }

  /** Appends the statements of `inner` to this block. */
  appendStatements(inner: Context): void {
    for (const statement of inner.statements) this.statements.push(statement);
    this.block.staticFailure ??= inner.block.staticFailure;
  }

  declare(hint: string, expression?: b.JsExpression): b.Identifier {
    // Each variable enlarges the stack frame of the generated function.
    if (++this.frame.variables > this.unit.limits.operations) throw createLimitError("operations", this.unit.limits);
    const name = b.variable(hint);
    this.emit(b.declare(name, expression));
    return name;
  }

  /** Returns `operand` with an expression that is safe to repeat, declaring a temporary if needed. */
  storeInTemporary(operand: Operand, hint = getNameHint(operand)): Operand {
    return b.isTrivial(operand.expression)
      ? operand
      : this.getOrEmit(operand, "temporary", () => ({
          ...operand,
          expression: this.declare(hint, operand.expression),
        }));
  }

  /**
   * Returns the operand cached for `subject` and `cacheKey` in this or an enclosing block, or caches the result of
   * `emitOperand`.
   */
  getOrEmit(subject: object, cacheKey: string, emitOperand: () => Operand): Operand {
    let result = this.block.getCachedOperand(subject, cacheKey);
    if (!result) this.block.cacheOperand(subject, cacheKey, (result = emitOperand()));
    return result;
  }

  /** Like `getOrEmit`, for the combination of `subject` and `key`. Both are compared by identity. */
  getOrEmitForPair(subject: object, key: object, emitOperand: () => Operand): Operand {
    const pair = pairs.getOrInsertComputed(subject, () => new WeakMap()).getOrInsert(key, {});
    return this.getOrEmit(pair, "pair", emitOperand);
  }

  callRuntime(runtimeFunction: (...args: never[]) => unknown, ...args: b.JsExpression[]): b.JsExpression {
    return this.unit.callRuntime(runtimeFunction, ...args);
  }

  private createErrorCall(
    errorFunction: typeof createError,
    failure: b.JsExpression,
    errorLocation: ErrorLocation,
  ): b.JsExpression {
    const failureWithContext = errorLocation.callee
      ? this.callRuntime(addFunctionContext, errorLocation.callee.expression, failure)
      : failure;
    return b.withLocation(
      errorLocation.span,
      this.callRuntime(errorFunction, failureWithContext, this.unit.referenceLocation(errorLocation)),
    );
  }

  /** Returns the statements that pass the `EvaluationFailure` in `failure` to the handler. */
  createFailureStatements(failure: b.JsExpression, errorLocation: ErrorLocation): b.Statement[] {
    return this.handler
      .handle(() => this.createErrorCall(createError, failure, errorLocation))
      .map((statement) => b.withLocation(errorLocation.span, statement));
  }

  /** Returns an expression that throws `failure`. Valid only if `handler.throws` is set. */
  createThrowExpression(failure: b.JsExpression, errorLocation: ErrorLocation): b.JsExpression {
    this.handler.useCount++;
    return this.createErrorCall(throwFailure, failure, errorLocation);
  }

  emitFailureIf(test: b.JsExpression, failure: b.JsExpression, errorLocation: ErrorLocation): void {
    this.emit(b.ifStatement(test, this.createFailureStatements(failure, errorLocation)));
  }

  /**
   * Declares a variable for `expression`, which may return an `EvaluationFailure`, and handles that failure. `fastPath`
   * is a test, and the result to use without evaluating `expression` when the test holds.
   */
  emitFallibleCall(
    hint: string,
    expression: b.JsExpression,
    errorLocation: ErrorLocation,
    fastPath?: readonly [b.JsExpression, b.JsExpression],
  ): b.Identifier {
    const withFastPath = (slowPath: b.JsExpression): b.JsExpression => {
      if (!fastPath) return slowPath;
      const [test, result] = fastPath;
      return isNonNullTest(test, result) ? b.logical(result, "??", slowPath) : b.conditional(test, result, slowPath);
    };
    b.withLocation(errorLocation.span, expression);
    if (this.handler.throws) {
      this.handler.useCount++;
      const location = this.unit.referenceLocation(errorLocation);
      const checked = errorLocation.callee
        ? this.callRuntime(unwrapCallResult, expression, errorLocation.callee.expression, location)
        : this.callRuntime(unwrapOrThrow, expression, location);
      return this.declare(hint, withFastPath(b.withLocation(errorLocation.span, checked)));
    }
    const result = this.declare(hint, withFastPath(expression));
    this.emitFailureIf(
      b.binary(result, "instanceof", this.unit.importRuntime(EvaluationFailure)),
      result,
      errorLocation,
    );
    return result;
  }

  /**
   * Reports a failure that always occurs here: at compile time if evaluation must reach it, and otherwise through the
   * handler. Returns a placeholder operand of `staticType`.
   */
  emitStaticFailure(
    failure: EvaluationFailure,
    errorLocation: ErrorLocation,
    staticType: StaticType = createAnyType(0),
  ): Operand {
    const { errorKind, detail, operand } = errorLocation.callee
      ? addFunctionContext(errorLocation.callee.definition, failure)
      : failure;
    const span =
      (operand === undefined ? undefined : (errorLocation.operands?.[operand] ?? errorLocation.operands?.at(-1))) ??
      errorLocation.span;
    if (this.isUnconditional && this.handler.throws) throw createErrorAt(span, errorKind, detail);
    const staticFailure = { failure: new EvaluationFailure(errorKind, detail), span };
    this.block.staticFailure ??= staticFailure;
    this.reportStaticFailure(staticFailure, this.handler);
    return { expression: b.literal(null), staticType };
  }

  /** Emits the statements that pass a static failure to `handler`. */
  reportStaticFailure(staticFailure: StaticFailure, handler: FailureHandler): void {
    const { errorKind, detail } = staticFailure.failure;
    const expression = b.newExpression(
      this.unit.importRuntime(EvaluationFailure),
      emitDiagnosticKind(this.unit, errorKind),
      b.literal(detail),
    );
    this.emit(...this.with({ handler }).createFailureStatements(expression, { span: staticFailure.span }));
  }
}
