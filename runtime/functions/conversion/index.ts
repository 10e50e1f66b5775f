import { INVALID_FUNCTION_ARGUMENT } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { convertToBool, convertToNumber, convertToString, type Conversion } from "../../operations/coerce.js";
import { ConversionFailure, convert as convertValue, resolveConstraint } from "../../values/convert.js";
import { applyDefaults } from "../../values/defaults.js";
import { formatType } from "../../values/display.js";
import { Unknown, type CollectionType, type PrimitiveType, type Type, type Value } from "../../values/model.js";
import {
  anyType,
  boolType,
  convertsToPrimitive,
  hasAny,
  numberType,
  schemaAttributeType,
  stringType,
} from "../../values/types.js";
import { box, getMarks, getType, isNull, unbox, unmark, withMarks } from "../../values/values.js";
import { createArgumentFailure, defineFunction, type HclFunction } from "../core/define.js";
import { describeExpectedType, hasUnresolvedType } from "../core/operands.js";

const VALUE_PARAMETER = { name: "value", type: anyType, nullable: true, unknown: "all", marks: "own" } as const;

/** Handles the values that `convert` rejects: null, unknown, marked, or not convertible to `targetType`. */
function convertPrimitiveSlowPath(
  value: Value,
  targetType: PrimitiveType,
  convert: Conversion,
): Value | EvaluationFailure {
  const unmarked = unmark(value);
  const marks = getMarks(value);
  if ((unmarked instanceof Unknown || isNull(unmarked)) && convertsToPrimitive(getType(unmarked), targetType)) {
    return withMarks(
      unmarked instanceof Unknown ? new Unknown(targetType) : marks ? box(targetType, null) : null,
      marks,
    );
  }
  const result = marks ? convert(unmarked, INVALID_FUNCTION_ARGUMENT) : undefined;
  if (result === undefined || result instanceof EvaluationFailure)
    return createArgumentFailure(0, describeExpectedType(`a ${targetType.kind}`, value));
  return withMarks(result, marks);
}

function convertToCollection(value: Value, targetType: CollectionType): Value | EvaluationFailure {
  const result = convertValue(value, targetType);
  if (result instanceof ConversionFailure) return createArgumentFailure(0, result.reason);
  const unmarked = unmark(value);
  if (!(unmarked instanceof Unknown)) return result;
  // As in Terraform, the result drops the refinements and the element type of an unknown argument.
  const needsSchema = unmarked.type.kind === "any" && unmarked.type.schema;
  return withMarks(
    new Unknown(needsSchema ? { ...targetType, element: schemaAttributeType } : targetType),
    getMarks(value),
  );
}

/** Converts a number or bool to a string. */
export const tostring = /* @__PURE__ */ defineFunction(
  {
    name: "tostring",
    parameters: [VALUE_PARAMETER],
    returns: stringType,
    nullable: true,
  },
  (value) => {
    const result = convertToString(value, INVALID_FUNCTION_ARGUMENT);
    return result instanceof EvaluationFailure ? convertPrimitiveSlowPath(value, stringType, convertToString) : result;
  },
);

/** Converts a string in decimal notation to a number. */
export const tonumber = /* @__PURE__ */ defineFunction(
  {
    name: "tonumber",
    parameters: [VALUE_PARAMETER],
    returns: numberType,
    nullable: true,
  },
  (value) => {
    const result = convertToNumber(value, INVALID_FUNCTION_ARGUMENT);
    return result instanceof EvaluationFailure ? convertPrimitiveSlowPath(value, numberType, convertToNumber) : result;
  },
);

/** Converts the string "true" or "false" to a bool. */
export const tobool = /* @__PURE__ */ defineFunction(
  {
    name: "tobool",
    parameters: [VALUE_PARAMETER],
    returns: boolType,
    nullable: true,
  },
  (value) => {
    const result = convertToBool(value, INVALID_FUNCTION_ARGUMENT);
    return result instanceof EvaluationFailure ? convertPrimitiveSlowPath(value, boolType, convertToBool) : result;
  },
);

/* @__NO_SIDE_EFFECTS__ */
function defineCollectionConversion(kind: CollectionType["kind"]): HclFunction {
  const targetType = { kind, element: anyType };
  return defineFunction(
    {
      name: `to${kind}`,
      parameters: [VALUE_PARAMETER],
      returns: ([value]) => (hasUnresolvedType(value) ? targetType : resolveConstraint(getType(value), targetType)),
      inferable: true,
      nullable: true,
    },
    (value) => convertToCollection(value, targetType),
  );
}

/** Converts a tuple or set to a list, whose elements have one type. */
export const tolist = /* @__PURE__ */ defineCollectionConversion("list");
/** Converts a list or tuple to a set, which is sorted and has no duplicates. */
export const toset = /* @__PURE__ */ defineCollectionConversion("set");
/** Converts an object to a map, whose elements have one type. */
export const tomap = /* @__PURE__ */ defineCollectionConversion("map");

/** Converts a value to a type constraint, and applies the defaults of its optional attributes. */
export const convert = /* @__PURE__ */ defineFunction(
  {
    name: "convert",
    parameters: [
      { name: "value", type: anyType, nullable: true },
      { name: "type", type: anyType },
    ],
    returns: anyType,
    nullable: true,
  },
  // The compiler lowers a call with a literal type constraint to `createConvertTo`, so any call to this body is
  // invalid.
  () => createArgumentFailure(1, "the argument must be a literal type constraint, such as list(string)"),
);

/** Specializes `convert` for the type constraint in its second argument. */
export function createConvertTo(constraint: Type): HclFunction {
  const returns = resolveConstraint(undefined, constraint);
  const isUnboxed = !hasAny(returns);
  return defineFunction(
    { ...convert.signature, parameters: [{ name: "value", type: anyType, nullable: true, unknown: "all" }], returns },
    (value) => {
      if (value instanceof Unknown && !value.refinement.configuredAttributes) return new Unknown(returns);
      const result = convertValue(value, constraint);
      if (result instanceof ConversionFailure) return createArgumentFailure(0, result.reason);
      const withDefaults = applyDefaults(result, constraint);
      return isUnboxed ? unbox(returns, withDefaults) : withDefaults;
    },
  );
}

/** Returns the type of a value as a string. */
export const type = /* @__PURE__ */ defineFunction(
  {
    name: "type",
    parameters: [{ name: "value", type: anyType, nullable: true, unknown: "all", marks: "own" }],
    returns: stringType,
    infallible: true,
  },
  (value) => formatType(getType(value)),
);
