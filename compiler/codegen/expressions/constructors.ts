// Lowers tuple and object constructors.
//
//   [a, b]                →    [a, b]
//   { name = a }          →    { name: a }
//   { (key) = a }         →    const object = {}; setOwnProperty(object, key, a);
import { INCORRECT_KEY_TYPE, NULL_VALUE_AS_KEY } from "../../../runtime/errors/catalogue.js";
import { ControlDependencies } from "../../../runtime/operations/loops.js";
import { setOwnProperty } from "../../../runtime/support/records.js";
import { Unknown, type Value } from "../../../runtime/values/model.js";
import { DYNAMIC, unmark } from "../../../runtime/values/values.js";
import { checkKeySyntax } from "../../evaluate/object.js";
import * as b from "../../js/builders.js";
import type { Expression, ObjectLiteral, Tuple } from "../../syntax/ast.js";
import { getLargeLiteral, MAX_STATIC_TYPE_SIZE } from "../../syntax/large-literal.js";
import {
  combineValueFlags,
  createAnyType,
  createCollectionType,
  createObjectType,
  createTupleType,
  mayBeUnknownOrMarked,
} from "../../types/static-type.js";
import { coerceOperand } from "../core/coerce.js";
import type { Context } from "../core/context.js";
import { getElementDemand, type Demand } from "../core/demand.js";
import { boxOperand, createConstant, emitLiteral, isConstant, type Operand } from "../core/operand.js";
import { isSmallConstant } from "../core/operation.js";
import { unifyRepresentations } from "../core/representations.js";
import { ControlDependencyEmitter } from "./control-dependencies.js";
import { withoutRecovery } from "./error-recovery.js";
import { lowerExpression, lowerValue } from "./expression.js";

type Children = Operand[] | Record<string, Operand>;

/** Creates a tuple or object from validated operands. */
export function createStructure(context: Context, children: Children): Operand {
  const names = Array.isArray(children) ? undefined : Object.keys(children);
  const childList = names ? names.map((name) => (children as Record<string, Operand>)[name]) : (children as Operand[]);
  const toEntries = <T>(values: T[]): [string, T][] => values.map((value, index) => [names![index], value]);
  const createExpression = (operands: Operand[]): b.JsExpression => {
    const expressions = operands.map(({ expression }) => expression);
    return names ? b.object(toEntries(expressions)) : b.array(expressions);
  };
  const constants = childList.every(isConstant) ? childList.map((child) => child.constant!) : undefined;
  const value: Value | undefined = constants && names ? Object.fromEntries(toEntries(constants)) : constants;
  const staticTypes = childList.map(({ staticType }) => staticType);
  if (staticTypes.reduce((size, staticType) => size + staticType.size, 1) <= MAX_STATIC_TYPE_SIZE) {
    return {
      expression: createExpression(childList),
      staticType: names ? createObjectType(Object.fromEntries(toEntries(staticTypes))) : createTupleType(staticTypes),
      constant: value,
    };
  }

  // A constant assembled from variables can be exponentially larger than its source, so it is not propagated.
  const isInlined = childList.every(({ expression }) => expression.type !== "Identifier");
  const values = childList.map((child) => boxOperand(context.unit, child));
  const boxedType = createAnyType(combineValueFlags(values.map((child) => child.staticType)), undefined, false);
  return { expression: createExpression(values), staticType: boxedType, constant: isInlined ? value : undefined };
}

function lowerLargeLiteral(node: Expression, context: Context): Operand | undefined {
  const value = getLargeLiteral(node);
  if (value === undefined) return undefined;
  return {
    expression: emitLiteral(context.unit, value),
    staticType: createAnyType(0, undefined, false),
    constant: value,
  };
}

export function lowerTuple(node: Tuple, context: Context, demand: Demand): Operand {
  return (
    lowerLargeLiteral(node, context) ??
    createStructure(
      context,
      node.items.map((item) => lowerValue(item, context, getElementDemand(demand))),
    )
  );
}

export function lowerKey(key: Expression, context: Context): Operand {
  const syntaxFailure = checkKeySyntax(key);
  if (syntaxFailure) context.emitStaticFailure(syntaxFailure, { span: key });
  const operand = lowerExpression(key, context);
  return coerceOperand(
    context,
    operand,
    "string",
    operand.constant === null ? NULL_VALUE_AS_KEY : INCORRECT_KEY_TYPE,
    key,
  );
}

/** Emits an object literal, or assignments if a key is not constant. The last duplicate key takes precedence. */
export function lowerObject(node: ObjectLiteral, context: Context, demand: Demand): Operand {
  const literal = lowerLargeLiteral(node, context);
  if (literal) return literal;
  const keys = node.items.map(({ key }) => lowerKey(key, withoutRecovery(context)));
  const values = node.items.map(({ value }, index) => {
    const { constant: name } = keys[index];
    return lowerValue(value, context, getElementDemand(demand), typeof name === "string" ? name : undefined);
  });
  if (keys.every((key) => typeof key.constant === "string")) {
    const attributes: Record<string, Operand> = {};
    keys.forEach((key, index) => setOwnProperty(attributes, key.constant as string, values[index]));
    return createStructure(context, attributes);
  }

  if (keys.some(({ constant: key }) => key !== undefined && unmark(key) instanceof Unknown))
    return createConstant(context.unit, DYNAMIC);

  if ([...keys, ...values].every((child) => isConstant(child) && isSmallConstant(child.constant))) {
    // All keys are constant and known, but at least one is marked.
    const dependencies = new ControlDependencies();
    const entries: Record<string, Value> = {};
    keys.forEach((key, index) =>
      setOwnProperty(entries, dependencies.trackValue(key.constant!) as string, values[index].constant!),
    );
    return createConstant(context.unit, dependencies.applyToObject(entries));
  }

  const { staticType, expressions } = unifyRepresentations(context, values);
  const controlDependencies = new ControlDependencyEmitter(context);
  const result = context.declare("object", b.object([]));
  keys.forEach((key, index) => {
    const name = mayBeUnknownOrMarked(key.staticType)
      ? b.logical(controlDependencies.track(key), "??", b.literal(""))
      : key.expression;
    context.emit(b.expressionStatement(context.callRuntime(setOwnProperty, result, name, expressions[index])));
  });
  return controlDependencies.applyTo(
    { expression: result, staticType: createCollectionType("record", staticType) },
    "applyToObject",
  );
}
