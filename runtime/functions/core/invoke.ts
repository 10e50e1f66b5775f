// The generic call protocol: checks arity, converts arguments, and propagates unknown values and marks.
import { NOT_ENOUGH_FUNCTION_ARGUMENTS, TOO_MANY_FUNCTION_ARGUMENTS } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import { redactError, UncatchableCallError } from "../../errors/uncatchable.js";
import { createNullArgumentFailure } from "../../operations/coerce.js";
import { evaluationState } from "../../support/evaluation-state.js";
import { ConversionFailure, convert } from "../../values/convert.js";
import { Unknown, type Type, type Value } from "../../values/model.js";
import { anyType, hasAny, isSequenceKind, schemaAttributeType } from "../../values/types.js";
import {
  box,
  DYNAMIC,
  getElements,
  getKind,
  getMarks,
  getType,
  isNull,
  NOT_NULL,
  unbox,
  unmark,
  withMarks,
} from "../../values/values.js";
import { getContentFlags, HAS_UNKNOWN, MARKS, unmarkDeep } from "../../values/walk.js";
import { createArgumentFailure, getParameter, type HclFunction, type Parameter, type Signature } from "./define.js";
import { createNotExpandableFailure } from "./operands.js";

export function checkArity({ parameters, rest, restLimit }: Signature, count: number): EvaluationFailure | undefined {
  const missingParameter = parameters.at(count);
  if (missingParameter)
    return new EvaluationFailure(NOT_ENOUGH_FUNCTION_ARGUMENTS, `the "${missingParameter.name}" argument is required`);
  const maxCount = parameters.length + (rest ? (restLimit ?? Infinity) : 0);
  if (count <= maxCount) return undefined;
  return new EvaluationFailure(
    TOO_MANY_FUNCTION_ARGUMENTS,
    `expected at most ${maxCount} argument${maxCount === 1 ? "" : "s"}; received ${count}`,
    maxCount,
  );
}

function convertArgument(
  value: Value,
  { type, nullable }: Parameter,
  index: number,
  skipsNullCheck = false,
): Value | EvaluationFailure {
  if (typeof value === "number" && type.kind === "number") return value;
  const converted = convert(value, type);
  if (converted instanceof ConversionFailure) return createArgumentFailure(index, converted.reason);
  return !nullable && !skipsNullCheck && isNull(converted) ? createNullArgumentFailure(index) : converted;
}

/** Converts a wholly known, unmarked argument to the representation that the body expects, without `prepare`. */
export function toParameterValue({ signature }: HclFunction, index: number, value: Value): Value | EvaluationFailure {
  const parameter = getParameter(signature, index)!;
  const converted = convertArgument(value, parameter, index);
  return converted instanceof EvaluationFailure || hasAny(parameter.type)
    ? converted
    : unbox(parameter.type, converted);
}

/** Applies a parameter's `prepare`. */
export function prepareArgument({ signature }: HclFunction, index: number, value: Value): unknown {
  return getParameter(signature, index)!.prepare!(value as never);
}

/**
 * Runs `prepareArgument` while a generated module loads. The budget is suspended, because the remaining budget belongs
 * to an unrelated evaluation and the compiler has already prepared `value` within the limits.
 */
export function prepareConstantArgument(callee: HclFunction, index: number, value: Value): unknown {
  const { remainingBudget } = evaluationState;
  evaluationState.remainingBudget = Infinity;
  const result = prepareArgument(callee, index, value);
  evaluationState.remainingBudget = remainingBudget;
  return result;
}

export function getResultType({ returns }: Signature, args: Value[]): Type | EvaluationFailure {
  return typeof returns === "function" ? returns(args) : returns;
}

/** Unboxes and prepares `args`, mutating the array, then calls the body and boxes its result. */
function callBody(callee: HclFunction, args: Value[]): Value | EvaluationFailure {
  const { signature } = callee;
  const { parameters, rest, returns } = signature;
  let bodyArguments: unknown[] = args;
  for (let index = 0; index < args.length; index++) {
    const { type, prepare } = getParameter(signature, index)!;
    if (typeof args[index] === "object" && !hasAny(type)) bodyArguments[index] = unbox(type, args[index]);
    if (prepare && (bodyArguments[index] = prepare(args[index] as never)) instanceof EvaluationFailure)
      return bodyArguments[index] as EvaluationFailure;
  }
  if (rest && parameters.length === 0) bodyArguments = [bodyArguments];
  else if (rest) bodyArguments.push(bodyArguments.splice(parameters.length));
  const result = callee(...(bodyArguments as never[]));
  if (typeof result !== "object" || result instanceof EvaluationFailure || typeof returns === "function") return result;
  return hasAny(returns) ? result : box(returns, result);
}

const containsMarks = (values: readonly Value[]): boolean => values.some((value) => getContentFlags(value) & MARKS);

/** Reads only an own property: a mode inherited from a polluted prototype would drop the marks. */
function getMarkMode(parameter: Parameter): Parameter["marks"] {
  return Object.hasOwn(parameter, "marks") ? parameter.marks : undefined;
}

/** Returns the mark and unknown flags of `value`. Skips the traversal if `parameter` accepts both when nested. */
function getArgumentFlags(parameter: Parameter, value: Value): number {
  if (!parameter.unknown || !getMarkMode(parameter)) return getContentFlags(value);
  return getMarks(value) | (unmark(value) instanceof Unknown ? HAS_UNKNOWN : 0);
}

function createUnknownResult(signature: Signature, args: Value[]): Value | EvaluationFailure {
  // An unknown argument of unknown type makes the result type unknown too, unless its parameter accepts it.
  const untyped = args.find(
    (value, index) =>
      value instanceof Unknown && value.type.kind === "any" && getParameter(signature, index)!.unknown !== "all",
  ) as Unknown | undefined;
  if (untyped?.type === anyType) return DYNAMIC;
  const type =
    untyped && typeof signature.returns === "function" ? schemaAttributeType : getResultType(signature, args);
  if (type instanceof EvaluationFailure) return type;
  const isNotNull = !signature.nullable && type !== anyType;
  return new Unknown(type, isNotNull ? NOT_NULL : {});
}

/** Calls `callee` with arbitrary values, enforcing its signature. */
export function invokeFunction(callee: HclFunction, argumentValues: readonly Value[]): Value | EvaluationFailure {
  const { signature } = callee;
  const arityFailure = checkArity(signature, argumentValues.length);
  if (arityFailure) return arityFailure;

  const args: Value[] = [];
  let marks = 0;
  let bodyMarks = 0;
  let isUnknown = false;
  let isShortCircuited = false;
  // Terraform stops checking for null after the first argument of unknown type.
  let hasUntypedArgument = false;
  for (let index = 0; index < argumentValues.length; index++) {
    const parameter = getParameter(signature, index)!;
    let value = convertArgument(argumentValues[index], parameter, index, hasUntypedArgument);
    if (value instanceof EvaluationFailure) return value;
    const flags = typeof value === "object" ? getArgumentFlags(parameter, value) : 0;
    if (flags & HAS_UNKNOWN && parameter.unknown !== "all") {
      const isUntyped = unmark(value) instanceof Unknown && getType(value) === anyType;
      hasUntypedArgument ||= isUntyped;
      isShortCircuited ||= parameter.unknown === "typed" ? isUntyped : unmark(value) instanceof Unknown;
      isUnknown ||= !parameter.unknown || isShortCircuited;
    }
    const markMode = flags & MARKS ? getMarkMode(parameter) : undefined;
    if (flags & MARKS && markMode !== "own") {
      const isOuter = markMode === "outer";
      if (markMode) bodyMarks |= isOuter ? getMarks(value) : flags & MARKS;
      else marks |= flags & MARKS;
      value = isOuter ? unmark(value) : unmarkDeep(value);
    }
    args.push(value);
  }

  let result;
  try {
    result = isUnknown ? createUnknownResult(signature, args.map(unmarkDeep)) : callBody(callee, args);
  } catch (thrown) {
    // The error's detail may quote a sensitive argument.
    throw thrown instanceof UncatchableCallError && containsMarks(argumentValues) ? redactError(thrown) : thrown;
  }
  if (!(result instanceof EvaluationFailure)) return withMarks(result, isShortCircuited ? marks : marks | bodyMarks);
  // The failure's reason may quote a sensitive argument.
  return containsMarks(argumentValues)
    ? new EvaluationFailure(result.errorKind, "the cause is redacted because an argument is sensitive", result.operand)
    : result;
}

/** Expands `lastArgument...`, the argument at `index`. Returns an `Unknown` if the element count is unknown. */
export function expandArgument(lastArgument: Value, index: number): Value[] | Unknown | EvaluationFailure {
  const sequence = unmark(lastArgument);
  const kind = getKind(sequence);
  if (isNull(sequence) || (kind !== "any" && !isSequenceKind(kind)))
    return createNotExpandableFailure(lastArgument, index);
  if (sequence instanceof Unknown) return sequence.type.kind === "any" ? new Unknown(sequence.type) : DYNAMIC;
  const marks = getMarks(lastArgument);
  return marks ? getElements(sequence).map((item) => withMarks(item, marks)) : getElements(sequence);
}

/** `invokeFunction` for a call whose last argument is followed by `...`. */
export function invokeExpanded(
  callee: HclFunction,
  argumentValues: readonly Value[],
  lastArgument: Value,
): Value | EvaluationFailure {
  const expanded = expandArgument(lastArgument, argumentValues.length);
  return Array.isArray(expanded) ? invokeFunction(callee, argumentValues.concat(expanded)) : expanded;
}
