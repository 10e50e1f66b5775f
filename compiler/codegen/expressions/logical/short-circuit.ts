// Lowers a chain of `&&` and `||` whose operands are never unknown or marked, and fail as an unknown bool. An error is
// deferred until no later operand can discard it. For `a.x && b`:
//
//   let result = true, firstError;
//   operand: {
//     if (a === null) { firstError ??= createError(...); result = undefined; break operand; }
//     if (!a.x) result = false;
//   }
//   if (result !== false) { if (!b) result = false; }
//   if (result === undefined) throw firstError;
import { decodeShallow } from "../../../../runtime/host/decode-shallow.js";
import { convertLogicalOperand, createNullOperandFailure } from "../../../../runtime/operations/logical.js";
import * as b from "../../../js/builders.js";
import type { Binary } from "../../../syntax/ast.js";
import { BOOL } from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import { FailureHandler } from "../../core/failure-handler.js";
import { callDecoder } from "../../core/input.js";
import { getNameHint, type Operand } from "../../core/operand.js";
import { emitBoxedValue } from "../../core/operation.js";
import type { LogicalTerm } from "./term.js";

const isStaticBool = ({ operand }: LogicalTerm): boolean => operand.staticType.kind === "bool";

/** `&&` treats null as false. */
const toTruthValue = ({ operand: { expression, staticType } }: LogicalTerm): b.JsExpression =>
  staticType.nullable ? b.strictEquals(expression, b.literal(true)) : expression;

/** Uses JavaScript's own operators. A temporary every 16 operands bounds the nesting depth. */
function lowerInfallibleChain(context: Context, terms: readonly LogicalTerm[], links: readonly Binary[]): Operand {
  context.appendStatements(terms[0].context);
  let expression = toTruthValue(terms[0]);
  links.forEach(({ operator }, index) => {
    const inner = terms[index + 1].context;
    const truth = toTruthValue(terms[index + 1]);
    if (inner.statements.length === 0 && index % 16 !== 15)
      return void (expression = b.logical(expression, operator as "&&", truth));
    const result = context.declare("result", expression);
    context.emit(
      b.ifStatement(operator === "&&" ? result : b.not(result), [...inner.statements, b.assign(result, truth)]),
    );
    expression = result;
  });
  return { expression, staticType: BOOL };
}

/** The variables of a chain: `result` is its value so far, or undefined after a failure stored in `firstError`. */
class ChainState {
  readonly result: b.Identifier;
  readonly firstError: b.Identifier;

  constructor(
    readonly context: Context,
    initialValue: b.JsExpression,
    readonly hasOneOperator: boolean,
  ) {
    this.result = context.declare("result", initialValue);
    this.firstError = context.declare("firstError");
  }

  recordFailure(error: () => b.JsExpression, operator?: "??="): b.Statement[] {
    const recording = this.context.handler.needsError ? [b.assign(this.firstError, error(), operator)] : [];
    return [...recording, b.assign(this.result, b.undefinedLiteral)];
  }

  /** Returns a context for the bool conversion of `term`, whose errors the operator's other operand cannot discard. */
  createConversionContext(term: LogicalTerm, conversionError?: b.Identifier): Context {
    const onFailure = (error: () => b.JsExpression): b.Statement[] =>
      conversionError
        ? [
            b.assign(conversionError, this.context.handler.needsError ? error() : b.literal(true)),
            b.breakStatement(term.label),
          ]
        : [...this.recordFailure(error), b.breakStatement(term.label)];
    return term.context.with({ handler: new FailureHandler(onFailure, this.context.handler.needsError) });
  }

  /** Fills in the failure sites of `term` with `onFailure`, and returns its statements. */
  finishTerm(
    term: LogicalTerm,
    onFailure: (error: () => b.JsExpression) => b.Statement[],
    conversionContext: Context,
  ): b.Statement[] {
    for (const { reaction, error } of term.failures) reaction.push(...onFailure(error), b.breakStatement(term.label));
    const mayBreak = term.failures.length > 0 || conversionContext.handler.useCount > 0;
    return mayBreak ? [b.labeledStatement(term.label, term.context.statements)] : term.context.statements;
  }
}

/** Emits the conversion of `term` to true, false or null. */
function emitTruthValue(term: LogicalTerm, conversionContext: Context, isOr: boolean): b.JsExpression {
  const { context, operand, node } = term;
  if (isStaticBool(term))
    return isOr && operand.staticType.nullable
      ? context.storeInTemporary(operand, getNameHint(operand)).expression
      : operand.expression;
  const temporary = context.storeInTemporary(operand, getNameHint(operand));
  const value = temporary.path
    ? callDecoder(context, context.unit.importRuntime(decodeShallow), temporary)
    : emitBoxedValue(context, temporary);
  return conversionContext.emitFallibleCall(
    `${getNameHint(temporary)}Bool`,
    context.callRuntime(convertLogicalOperand, value),
    { span: node },
    [b.hasTypeof(temporary.expression, "boolean"), temporary.expression],
  );
}

function addTerm(chain: ChainState, term: LogicalTerm, link: Binary, conversionError?: b.Identifier): void {
  const { result } = chain;
  const isOr = link.operator === "||";
  const hasNoResult = b.strictEquals(result, b.literal(!isOr));
  const conversionContext = chain.createConversionContext(term, conversionError);
  const truth = emitTruthValue(term, conversionContext, isOr);
  // `&&` treats null as false. For `||`, null is an error that the other operand can discard.
  if (isOr && term.operand.staticType.nullable)
    term.context.emitFailureIf(b.isNull(truth), term.context.callRuntime(createNullOperandFailure), { span: link });
  term.context.emit(b.ifStatement(isOr ? truth : b.not(truth), b.assign(result, b.literal(isOr))));
  const canSkip = isStaticBool(term) && term.node !== link.left;
  // If no earlier operand can have determined the result, the failure is recorded without testing `result`.
  const isUndecided = term.node === link.left || (canSkip && chain.hasOneOperator);
  const onFailure = (error: () => b.JsExpression): b.Statement[] =>
    isUndecided ? chain.recordFailure(error, "??=") : [b.ifStatement(hasNoResult, chain.recordFailure(error))];
  const statements = chain.finishTerm(term, onFailure, conversionContext);
  if (!canSkip) return chain.context.emit(statements.length === 1 ? statements[0] : b.block(statements));
  const isLabeled = statements[0].type === "LabeledStatement" && statements.length === 1;
  chain.context.emitIf(b.not(b.strictEquals(result, b.literal(isOr))), isLabeled ? statements[0] : statements);
}

export function lowerShortCircuitChain(
  context: Context,
  terms: readonly LogicalTerm[],
  links: readonly Binary[],
): Operand {
  const mayFail = terms.some((term) => !isStaticBool(term) || term.failures.length > 0);
  const acceptsNull = links.every((link) => link.operator === "&&");
  if (!mayFail && (acceptsNull || terms.every(({ operand }) => !operand.staticType.nullable)))
    return lowerInfallibleChain(context, terms, links);
  const [{ operator }] = links;
  const chain = new ChainState(
    context,
    b.literal(operator === "&&"),
    links.every((link) => link.operator === operator),
  );
  const [first, second] = terms;
  const conversionError = isStaticBool(first) ? undefined : context.declare("conversionError");
  addTerm(chain, first, links[0], conversionError);
  addTerm(chain, second, links[0]);
  if (conversionError)
    context.emitIf(
      conversionError,
      chain.recordFailure(() => conversionError),
    );
  links.slice(1).forEach((link, index) => addTerm(chain, terms[index + 2], link));
  // Test `failures` again: `addTerm` adds one for a nullable operand of `||`.
  if (mayFail || terms.some(({ failures }) => failures.length > 0))
    context.emitIf(
      b.isUndefined(chain.result),
      context.handler.handle(() => chain.firstError),
    );
  return { expression: chain.result, staticType: BOOL };
}
