import { attachLocation } from "../../runtime/errors/attach-location.js";
import { INVALID_NUMBER_LITERAL } from "../../runtime/errors/catalogue.js";
import { EvaluationFailure } from "../../runtime/errors/failure.js";
import { parseNumber, type HclNumber } from "../../runtime/numbers/index.js";
import { HclError } from "../../runtime/support/error.js";
import type { Value } from "../../runtime/values/model.js";
import { getLocation } from "../diagnostics/source-file.js";
import type { Expression, NumberLiteral } from "../syntax/ast.js";
import { evaluateAccess } from "./access.js";
import { evaluateCall } from "./call.js";
import { evaluateConditional } from "./conditional.js";
import type { EvaluationContext } from "./context.js";
import { evaluateFor } from "./for.js";
import { decodeLazyValue, type LazyValue } from "./input/host-input.js";
import { evaluateObject } from "./object.js";
import { evaluateBinary, evaluateUnary } from "./operators.js";
import { evaluateSplat } from "./splat.js";
import { evaluateTemplate } from "./template.js";

/** Throws if the literal exceeds a limit. */
export function parseNumberLiteral(node: NumberLiteral): HclNumber | EvaluationFailure {
  try {
    return (
      parseNumber(node.text) ??
      new EvaluationFailure(INVALID_NUMBER_LITERAL, "The exponent of the number literal is out of range.")
    );
  } catch (error) {
    throw error instanceof HclError ? attachLocation(error, getLocation(node)) : error;
  }
}

/** Returns the value of `node`, and appends its errors to `context.diagnostics`. */
export function evaluateNode(node: Expression, context: EvaluationContext): Value {
  switch (node.kind) {
    case "literal":
      return node.value;
    case "number": {
      const value = parseNumberLiteral(node);
      return value instanceof EvaluationFailure ? context.reportFailure(value, node) : value;
    }
    case "parentheses":
      return evaluateNode(node.expression, context);
    case "variable":
    case "splatItem":
    case "attribute":
    case "index":
      return decodeLazyValue(evaluateAccess(node, context), context);
    case "template":
      return evaluateTemplate(node, context);
    case "tuple":
      return node.items.map((item) => evaluateNode(item, context));
    case "object":
      return evaluateObject(node, context);
    case "unary":
      return evaluateUnary(node, context);
    case "binary":
      return evaluateBinary(node, context);
    case "conditional":
      return evaluateConditional(node, context);
    case "for":
      return evaluateFor(node, context);
    case "splat":
      return evaluateSplat(node, context);
    case "call":
      return evaluateCall(node, context);
  }
}

/** Like `evaluateNode`, but a reference to host input is returned without validation. */
export function evaluateLazily(node: Expression, context: EvaluationContext): LazyValue {
  switch (node.kind) {
    case "parentheses":
      return evaluateLazily(node.expression, context);
    case "variable":
    case "splatItem":
    case "attribute":
    case "index":
      return evaluateAccess(node, context);
    default:
      return evaluateNode(node, context);
  }
}

/** Evaluates `node` with `context.isSpeculative` set. */
export function evaluateSpeculatively(node: Expression, context: EvaluationContext): Value {
  const { isSpeculative } = context;
  context.isSpeculative = true;
  const value = evaluateNode(node, context);
  context.isSpeculative = isSpeculative;
  return value;
}
