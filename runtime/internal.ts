// `hcl2js/runtime/internal`: the exports for generated code, which must be rebuilt when they change.
export { convert } from "./values/convert.js";
export { areEqual, evaluateEquals } from "./values/equality.js";
export { throwFailure, EvaluationFailure, unwrapOrThrow, createError } from "./errors/failure.js";
export * from "./operations/failures.js";
export { expandPrimitives, expandValues, convertListArgument } from "./functions/core/arguments.js";
export { addFunctionContext, createFunctionNames, unwrapCallResult } from "./functions/core/call-errors.js";
export {
  toParameterValue,
  expandArgument,
  invokeFunction,
  invokeExpanded,
  prepareArgument,
  prepareConstantArgument,
} from "./functions/core/invoke.js";
export { createVariableDecoder } from "./host/decode-variable.js";
export * from "./host/decode-converting.js";
export { createRedactingDecoder } from "./host/decode-redacting.js";
export * from "./host/guards.js";
export { decodeInput, decodeChild } from "./host/input-error.js";
export * from "./host/decode-shallow.js";
export * from "./host/fast-paths.js";
export * from "./host/decode-deep.js";
export * from "./values/boxing-descriptor.js";
export { resetEvaluationState, enterCall, exitCall } from "./support/evaluation-state.js";
export { attachLocation } from "./errors/attach-location.js";
export { decodeLocations } from "./errors/location-table.js";
export { consumeBudget } from "./support/budget.js";
export {
  add,
  compareNumbers,
  deserializeNumber,
  divide,
  toHostNumber,
  modulo,
  multiply,
  negate,
} from "./numbers/index.js";
export { filterSign, filterRounding, isUnderflowSafe } from "./numbers/index.js";
export {
  getCommonScale,
  addExactly,
  getMaximum,
  getMinimum,
  fractionToDouble,
  scaleToInteger,
  getDecimalScale,
} from "./numbers/index.js";
export {
  isAtMost,
  numbersEqual,
  numberToString,
  trySumInput,
  subtract,
  createSumAccumulator,
} from "./numbers/index.js";
export * from "./operations/access.js";
export * from "./operations/element-reads.js";
export * from "./operations/try.js";
export * from "./operations/coerce.js";
export * from "./operations/conditional.js";
export * from "./operations/logical.js";
export * from "./operations/loops.js";
export * from "./operations/operators.js";
export * from "./operations/fast-paths.js";
export * from "./operations/splat.js";
export * from "./operations/template.js";
export * from "./operations/validation.js";
export { toHostValue } from "./host/output.js";
export { isRecord, getOwnProperty, setOwnProperty } from "./support/records.js";
export { UncatchableCallError, attachCallLocation } from "./errors/uncatchable.js";
export { getSortedKeys } from "./support/sort.js";
export { mayCompose } from "./support/strings.js";
export { anyType, boolType, listOf, mapOf, numberType, objectOf, setOf, stringType, tupleOf } from "./values/types.js";
export { schemaAttributeType, schemaBlockType } from "./values/types.js";
export { getSharedElementType } from "./values/uniform.js";
export { box, DYNAMIC, isNull, unbox, getMarks, unmark, withMarks } from "./values/values.js";
export { Unknown } from "./values/model.js";
export * from "./errors/catalogue.js";

export { getBlockAttribute } from "./values/blocks.js";
export { describeValue } from "./values/describe.js";
