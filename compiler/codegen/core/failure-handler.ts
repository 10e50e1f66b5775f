import type { EvaluationFailure } from "../../../runtime/errors/failure.js";
import type { HclFunction } from "../../../runtime/functions/core/define.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";

/**
 * Where a failure is reported: at `operands[failure.operand]` if the failure names an operand, and otherwise at `span`.
 */
export interface ErrorLocation {
  readonly span: Span;
  readonly operands?: readonly Span[];
  readonly callee?: { readonly definition: HclFunction; readonly expression: b.JsExpression };
}

/** A failure that is proved at compile time. */
export interface StaticFailure {
  readonly failure: EvaluationFailure;
  readonly span: Span;
}

/** What generated code does when an operation fails. */
export class FailureHandler {
  /** The number of operations that have used this handler. Zero means that the lowered code cannot fail. */
  useCount = 0;

  constructor(
    /**
     * Returns the statements that run on failure. They must exit the current block, unless this is a recovery handler.
     * `createError` builds the `HclError` expression; call it only if the error is used.
     */
    private readonly createStatements: (createError: () => b.JsExpression) => b.Statement[],
    readonly needsError: boolean,
    readonly throws = false,
  ) {}

  /** False for the silent handler, which discards the failures of an untaken branch. */
  get reportsErrors(): boolean {
    return this.createStatements !== createNoStatements;
  }

  handle(createError: () => b.JsExpression): b.Statement[] {
    this.useCount++;
    return this.createStatements(createError);
  }
}

const createNoStatements = (): b.Statement[] => [];
export const createSilentHandler = (): FailureHandler => new FailureHandler(createNoStatements, false);
export const createThrowingHandler = (): FailureHandler =>
  new FailureHandler((createError) => [b.throwStatement(createError())], true, true);
