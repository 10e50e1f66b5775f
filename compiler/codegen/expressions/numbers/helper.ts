// Emits a term as a top-level function of its variables, so that the engine collects separate type feedback for each.
import { serializeNumber, type HclNumber } from "../../../../runtime/numbers/index.js";
import * as b from "../../../js/builders.js";
import type { CompilationUnit } from "../../../js/unit.js";
import { getNameHint, type Operand } from "../../core/operand.js";
import { isDouble } from "./double-arithmetic.js";
import { getTermName, getTermVariables, isLeaf, type Term } from "./term.js";

export class HelperBody {
  readonly statements: b.Statement[] = [];

  constructor(
    readonly unit: CompilationUnit,
    /** Maps the expression of each variable to its parameter. */
    readonly parameters: ReadonlyMap<b.JsExpression, b.Identifier>,
  ) {}

  storeInTemporary(expression: b.JsExpression, hint: string): b.JsExpression {
    if (b.isTrivial(expression)) return expression;
    const name = b.variable(hint);
    this.statements.push(b.declare(name, expression));
    return name;
  }
}

export interface HelperDefinition {
  /** The prefix of the function's name, which also distinguishes helpers for the same terms. */
  readonly namePrefix: string;
  /** An argument that precedes the variables. */
  readonly leadingArgument?: b.Identifier;
  /** Creates the test that each variable must pass. Otherwise the function returns `fallbackResult`. */
  createGuard(parameter: b.Identifier): b.JsExpression;
  readonly fallbackResult: b.JsExpression;
  emitBody(body: HelperBody, extra: b.Identifier): b.JsExpression;
}

/** Returns a cache key that is equal for terms that differ only in their variables. */
function getTermPattern(term: Term, variables: readonly Operand[]): string {
  if (!isLeaf(term))
    return `${term.operator}(${term.operands.map((child) => getTermPattern(child, variables)).join()})`;
  if (term.sourceOperation) return getTermPattern(term.sourceOperation, variables);
  const { expression, constant } = term.operand;
  if (constant !== undefined) return serializeNumber(constant as HclNumber);
  return `${isDouble(term.operand) ? "double" : "any"} ${variables.findIndex((variable) => variable.expression === expression)}`;
}

export function callHelper(unit: CompilationUnit, terms: readonly Term[], helper: HelperDefinition): b.JsExpression {
  const { namePrefix, leadingArgument, fallbackResult } = helper;
  const variables = getTermVariables(terms);
  const key = `${namePrefix} ${terms.map((term) => getTermPattern(term, variables)).join()}`;
  const subject = getTermName(terms.find((term) => !isLeaf(term))!);
  const name = unit.defineTopLevel(key, namePrefix + subject[0].toUpperCase() + subject.slice(1), (functionName) => {
    const parameters = variables.map((operand) => b.variable(getNameHint(operand).replace(/(?<=.)Number$/, "")));
    const first = leadingArgument ? [b.variable(leadingArgument.name)] : [];
    const body = new HelperBody(
      unit,
      new Map(variables.map(({ expression }, index) => [expression, parameters[index]])),
    );
    const guardFailures = parameters
      .filter((_, index) => !isDouble(variables[index]))
      .map((p) => b.not(helper.createGuard(p)));
    if (guardFailures.length > 0) {
      const hasGuardFailure = guardFailures.reduce((any, test) => b.logical(any, "||", test));
      body.statements.push(b.ifStatement(hasGuardFailure, b.returnStatement(fallbackResult)));
    }
    const result = helper.emitBody(body, first[0]);
    return b.functionDeclaration(
      functionName,
      [...first, ...parameters],
      [...body.statements, b.returnStatement(result)],
    );
  });
  return b.call(name, ...(leadingArgument ? [leadingArgument] : []), ...variables.map(({ expression }) => expression));
}
