// Evaluates the constants that the compiler needs: defaults, variables files, and the settings of blocks.
import { attachLocation } from "../../runtime/errors/attach-location.js";
import { VARIABLES_NOT_ALLOWED } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { COUNT_PRECISION } from "../../runtime/numbers/convert.js";
import { ArbitraryPrecisionNumber, deserializeNumber, serializeNumber } from "../../runtime/numbers/index.js";
import { LowPrecisionNumber } from "../../runtime/numbers/lazy.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import { isRecord, updateArray, updateRecord } from "../../runtime/support/records.js";
import { BoxedValue, Marked, type Value } from "../../runtime/values/model.js";
import { enterNestedValue } from "../../runtime/values/values.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { Expression } from "../syntax/ast.js";
import { evaluateExpression, unwrapResult, type EvaluationEnvironment } from "./index.js";

const CLOSED_ENVIRONMENT: EvaluationEnvironment = {
  // The detail omits the name, which may be a sensitive string that lacks its quotes.
  resolve: () => ({
    value: new EvaluationFailure(VARIABLES_NOT_ALLOWED, "A constant expression must not contain references."),
    consumedStepCount: 0,
  }),
};

/** The work of emitting one element, or eight characters, as code. Shared elements are emitted once per use. */
const EMIT_COST = 5;

/** Replaces counts and deferred arithmetic with doubles where possible, so that the value is emitted as a literal. */
function normalizeConstant(value: Value, depth: number): Value {
  consumeBudget(EMIT_COST * (typeof value === "string" ? 1 + (value.length >> 3) : 1));
  if (value instanceof LowPrecisionNumber && value.precision === COUNT_PRECISION) return value.toFullPrecision();
  if (value instanceof ArbitraryPrecisionNumber) return deserializeNumber(serializeNumber(value));
  if (value instanceof Marked) return new Marked(normalizeConstant(value.value, depth), value.marks);
  if (value instanceof BoxedValue)
    return new BoxedValue(value.type, normalizeConstant(value.contents, depth) as BoxedValue["contents"]);
  const normalizeChild = (child: Value): Value => normalizeConstant(child, enterNestedValue(0, depth));
  if (Array.isArray(value)) return updateArray(value, normalizeChild);
  return isRecord<Value>(value) ? updateRecord(value, normalizeChild) : value;
}

/** Returns the value of `node` or throws its first error. The default environment has no names and no functions. */
export function evaluateConstant(node: Expression, environment = CLOSED_ENVIRONMENT): Value {
  const value = unwrapResult(evaluateExpression(node, environment));
  try {
    return normalizeConstant(value, 0);
  } catch (error) {
    throw attachLocation(error, getLocation(node));
  }
}
