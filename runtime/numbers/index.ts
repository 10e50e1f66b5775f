export { abs, add, divide, modulo, multiply, negate, subtract } from "./arithmetic.js";
export { compareNumbers, isAtMost, numbersEqual, getSign } from "./compare.js";
export { fromInteger, simplifyNumber } from "./convert.js";
export { formatNumber } from "./format.js";
export {
  getCommonScale,
  addExactly,
  getMaximum,
  getMinimum,
  fractionToDouble,
  scaleToInteger,
  getDecimalScale,
} from "./fraction.js";
export { fromFloat64, toInt64Precision, toFloat64 } from "./lazy.js";
export {
  ArbitraryPrecisionNumber,
  fromHostNumber,
  toHostNumber,
  isNumber,
  type HclNumber,
  numberToString,
} from "./hcl-number.js";
export { parseNumber } from "./parse.js";
export { filterSign, filterRounding, isUnderflowSafe } from "./floating-point-filter.js";
export { deserializeNumber, serializeNumber } from "./serialize.js";
export { trySumInput, sumNumbers } from "./sum.js";
export { createSumAccumulator } from "./sum-accumulator.js";
export { ceil, floor, isInfinite, isInteger, getNumberKey, toBigInt, toSafeInteger } from "./integer.js";
