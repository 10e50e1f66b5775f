// Lowers attribute and index access. Each step is specialized by the static type of its target:
//
//   object, tuple      subnet.id     →    subnet.id
//   list               ids[i]        →    const idsElement = ids[i]; if (idsElement === undefined) throw ...;
//   map                tags[key]     →    getNormalizedProperty(tags, key), with the same check
//   untyped            x[0]          →    Array.isArray(x) ? x[0] : findElement(x, 0), with the same check
//   unknown, marked    x[key]        →    getIndexedValue(x, key)
import { INVALID_INDEX } from "../../../runtime/errors/catalogue.js";
import { decodeShallow, decodeUntypedFields, rejectHole } from "../../../runtime/host/decode-shallow.js";
import { findElement, getAttribute, getIndexedValue, isIndexInBounds } from "../../../runtime/operations/access.js";
import {
  createInvalidIndexFailure,
  createMissingAttributeFailure,
  createMissingMapElementFailure,
  createNullAttributeFailure,
  createNullIndexFailure,
} from "../../../runtime/operations/failures.js";
import { getOwnProperty } from "../../../runtime/support/records.js";
import type { Type } from "../../../runtime/values/model.js";
import { anyType } from "../../../runtime/values/types.js";
import type { Span } from "../../diagnostics/source-file.js";
import * as b from "../../js/builders.js";
import type { Expression } from "../../syntax/ast.js";
import { SPLAT_ITEM, splitTraversal, type TraversalStep } from "../../syntax/traversal.js";
import {
  createAnyType,
  getOwnFlags,
  MARKED,
  mayBeUnknownOrMarked,
  STRING,
  toBoxedType,
  UNKNOWN_OR_MARKED,
  type StaticType,
} from "../../types/static-type.js";
import { getChildType, withDeclarationType } from "../../types/unions.js";
import { coerceOperand } from "../core/coerce.js";
import type { Context } from "../core/context.js";
import { emitEntryRead, emitSharedFieldRead } from "../core/entry-reads.js";
import type { ErrorLocation } from "../core/failure-handler.js";
import { emitElementRead, emitInputAttributeRead } from "../core/input-reads.js";
import {
  callDecoder,
  createInputChild,
  emitDeepValidation,
  getInputType,
  isLazilyDecoded,
  isUntrustedInput,
} from "../core/input.js";
import { lowerLargeConstantChild } from "../core/large-constant.js";
import { emitContainerCheck } from "../core/null-check.js";
import { createConstant, getNameHint, isConstant, type Operand } from "../core/operand.js";
import { emitOperation, foldOperation, reportStaticTypeError } from "../core/operation.js";
import { lowerColdElementAccess } from "./cold-access.js";
import { createStructure } from "./constructors.js";
import { getControlDependencyContext, lowerControlDependency } from "./error-recovery.js";
import { lowerExpression } from "./expression.js";
import { emitHoistedValidation, hoistLoopInvariant, isLoopInvariant, lowerValidatedHoisted } from "./hoist.js";
import { deriveName } from "./variable-names.js";

/** Returns an expression for the attribute `name` of untyped input, which is undefined if it is absent. */
export function readUntypedField(context: Context, target: Operand, name: string): b.JsExpression {
  const source = context.storeInTemporary(target, getNameHint(target));
  const fields = context.getOrEmit(target, "fields", () => {
    const read = callDecoder(context, context.unit.importRuntime(decodeUntypedFields), source);
    return {
      ...source,
      expression: context.declare(
        `${getNameHint(source)}Fields`,
        b.conditional(b.isPlainObject(source.expression), source.expression, read),
      ),
    };
  });
  return emitSharedFieldRead(context, fields, name);
}

/** The type constraint of unvalidated input, or the static type of any other operand. */
type ContainerType = Type | StaticType;

const getContainerType = (operand: Operand): ContainerType => getInputType(operand) ?? operand.staticType;

function createChildOperand(
  target: Operand,
  key: string | number | b.JsExpression,
  expression: b.JsExpression,
  containerType: ContainerType,
  span: Span,
): Operand {
  return target.path
    ? createInputChild(target, key, expression, containerType as Type, span)
    : { expression, staticType: containerType as StaticType };
}

const getStepName = (step: TraversalStep): string => deriveName(step) ?? "element";

interface AccessStep {
  readonly step: TraversalStep;
  readonly location: ErrorLocation;
  /** Creates the failure for a `target` that has no such attribute or element. */
  readonly createMissingFailure: (target: b.JsExpression) => b.JsExpression;
  /** Creates the failure for a null target. */
  readonly createNullFailure: () => b.JsExpression;
}

/** Lowers access to an object or tuple with a constant key. Undefined if the type has no such child. */
function lowerFixedAccess(context: Context, source: Operand, key: Operand, access: AccessStep): Operand | undefined {
  const containerType = getContainerType(source);
  const name = key.constant;
  const child =
    containerType.kind === "object" && typeof name === "string"
      ? getOwnProperty<ContainerType>(containerType.attributes, name)
      : containerType.kind === "tuple" && typeof name === "number" && containerType.elements[name];
  if (!child) return undefined;
  const target = emitContainerCheck(context, source, access.createNullFailure(), access.location);
  const isTypedObject = target.path && containerType.kind === "object";
  const expression = isTypedObject
    ? emitInputAttributeRead(context.unit, target.expression, containerType as never, name as string)
    : b.member(target.expression, name as string);
  return createChildOperand(target, name as string, expression, child, access.step);
}

/** Whether `key` is statically a non-negative integer. */
const isArrayIndex = ({ staticType, constant }: Operand): boolean =>
  staticType.kind === "number" &&
  (typeof constant === "number" ? constant >>> 0 === constant : Boolean(staticType.isCount));

/** Throws an input error, which `try` does not catch, if `element` is undefined although its index is in bounds. */
function emitHoleCheck(context: Context, element: Operand, isInBounds: b.JsExpression): void {
  const reject = b.expressionStatement(callDecoder(context, context.unit.importRuntime(rejectHole), element));
  context.emitIf(b.logical(b.isUndefined(element.expression), "&&", isInBounds), reject);
}

/** Lowers access to a list, map, array or record. Undefined for other types. */
function lowerElementAccess(
  context: Context,
  source: Operand,
  sourceKey: Operand,
  { step, location, createMissingFailure, createNullFailure }: AccessStep,
): Operand | undefined {
  const containerType = getContainerType(source);
  if (!("element" in containerType) || containerType.kind === "set") return undefined;
  const isSequence = containerType.kind === "list" || containerType.kind === "array";
  if (isSequence && step.kind === "attribute") return undefined;
  const coldAccess =
    step.kind === "index" &&
    lowerColdElementAccess(context, source, sourceKey, isArrayIndex(sourceKey), getStepName(step), location);
  if (coldAccess) return coldAccess;
  const target = emitContainerCheck(context, source, createNullFailure(), location);
  const key = context.storeInTemporary(
    coerceOperand(context, sourceKey, isSequence ? "number" : "string", INVALID_INDEX, location.span),
    "key",
  );
  const isDirect = isArrayIndex(key);
  let expression: b.JsExpression;
  if (isSequence)
    expression = isDirect
      ? emitElementRead(target.expression, key.expression)
      : context.callRuntime(findElement, target.expression, key.expression);
  else expression = emitEntryRead(context, target, key);
  const element = context.declare(getStepName(step), expression);
  const child = createChildOperand(target, getPathKey(key), element, containerType.element, step);
  if (isSequence && isUntrustedInput(target)) {
    const isInBounds = isDirect
      ? b.binary(key.expression, "<", b.lengthProperty(target.expression))
      : context.callRuntime(isIndexInBounds, target.expression, key.expression);
    emitHoleCheck(context, child, isInBounds);
  }
  const failure =
    step.kind === "attribute" && containerType.kind === "map"
      ? context.callRuntime(createMissingMapElementFailure, target.expression, key.expression)
      : undefined;
  context.emitFailureIf(
    b.isUndefined(element),
    failure ??
      (step.kind === "index"
        ? context.callRuntime(createInvalidIndexFailure, target.expression, key.expression)
        : createMissingFailure(target.expression)),
    location,
  );
  return child;
}

function getPathKey(key: Operand): string | number | b.JsExpression {
  return typeof key.constant === "string" || typeof key.constant === "number" ? key.constant : key.expression;
}

/** Lowers access to untyped data, validated or not. */
function lowerUntypedAccess(
  context: Context,
  source: Operand,
  key: Operand,
  { step, location, createMissingFailure }: AccessStep,
): Operand {
  const target = context.storeInTemporary(source, getNameHint(source));
  const { unit } = context;
  const hint = typeof key.constant === "string" ? key.constant : getStepName(step);
  const isIndex = isArrayIndex(key);
  const decodeTarget = (): b.JsExpression =>
    target.path ? callDecoder(context, unit.importRuntime(decodeShallow), target) : target.expression;
  let expression: b.JsExpression;
  if (step.kind === "attribute" && target.path) expression = readUntypedField(context, source, step.name);
  else {
    const fallback =
      step.kind === "index" && target.path
        ? context.callRuntime(findElement, decodeTarget(), key.expression)
        : b.undefinedLiteral;
    const field = emitEntryRead(context, target, key);
    if (isIndex)
      expression = b.conditional(
        b.isArray(target.expression),
        emitElementRead(target.expression, key.expression),
        fallback,
      );
    else if (key.staticType.kind === "string" && !key.staticType.nullable)
      expression = b.conditional(b.isPlainObject(target.expression), field, fallback);
    else
      expression = b.conditional(
        b.logical(b.hasTypeof(key.expression, "string"), "&&", b.isPlainObject(target.expression)),
        field,
        fallback,
      );
  }
  const child = context.declare(hint, expression);
  if (target.path) {
    const element = createInputChild(target, getPathKey(key), child, anyType, step);
    if (step.kind === "index")
      emitHoleCheck(context, element, context.callRuntime(isIndexInBounds, target.expression, key.expression));
    context.emitFailureIf(b.isUndefined(child), createMissingFailure(target.expression), location);
    return element;
  }
  const genericAccess = context.callRuntime(
    step.kind === "attribute" ? getAttribute : getIndexedValue,
    target.expression,
    key.expression,
  );
  return {
    expression: context.emitFallibleCall(hint, genericAccess, location, [b.not(b.isUndefined(child)), child]),
    staticType: withDeclarationType(
      createAnyType(target.staticType.valueFlags),
      getChildType(target.staticType, key.constant),
    ),
  };
}

const getAccessCacheKey = (kind: TraversalStep["kind"], key: unknown): string => `${kind} ${typeof key} ${key}`;

/**
 * Creates an object whose attribute reads resolve to `attributes` at compile time, so that it is allocated only if it
 * is used as a whole.
 */
export function createVirtualObject(context: Context, attributes: Record<string, Operand>): Operand {
  const container = createStructure(context, attributes);
  for (const [name, child] of Object.entries(attributes))
    context.block.cacheOperand(container, getAccessCacheKey("attribute", name), child);
  return container;
}

/** Applies `step` to `source`, the lowered value of `step.target`. */
export function lowerStep(context: Context, source: Operand, step: TraversalStep): Operand {
  const location: ErrorLocation = { span: { file: step.file, start: step.stepStart, end: step.end } };
  const operation = step.kind === "attribute" ? getAttribute : getIndexedValue;
  // If the key fails, the result still has the target's marks.
  const lowerKey = source.staticType.valueFlags & MARKED ? lowerExpression : lowerControlDependency;
  const loweredKey = step.kind === "attribute" ? createConstant(context.unit, step.name) : lowerKey(step.key, context);
  const run = ([target, key]: never[]): ReturnType<typeof getIndexedValue> => operation(target, key);
  const folded = foldOperation(context, run as never, [source, loweredKey], location);
  if (folded) return folded;

  const emitAccess = (): Operand => {
    reportStaticTypeError(context, run as never, [source, loweredKey], location);
    const inputType = getInputType(source);
    const needsGenericAccess = mayBeUnknownOrMarked(source.staticType) || mayBeUnknownOrMarked(loweredKey.staticType);
    const target =
      inputType && (needsGenericAccess || !isLazilyDecoded(inputType))
        ? emitHoistedValidation(step.target, context, source)
        : source;
    const key = context.storeInTemporary(emitDeepValidation(context, loweredKey), "key");
    const createMissingFailure = (expression: b.JsExpression): b.JsExpression =>
      context.callRuntime(
        step.kind === "attribute" ? createMissingAttributeFailure : createInvalidIndexFailure,
        expression,
        key.expression,
      );
    const createNullFailure = (): b.JsExpression =>
      step.kind === "attribute"
        ? context.callRuntime(createNullAttributeFailure, key.expression)
        : context.callRuntime(createNullIndexFailure);
    const access = { step, location, createMissingFailure, createNullFailure };
    if (!needsGenericAccess) {
      if (
        getContainerType(target).kind === "any" &&
        (target.path || key.staticType.kind !== "any" || !(key.staticType.valueFlags & UNKNOWN_OR_MARKED))
      ) {
        return lowerUntypedAccess(context, target, key, access);
      }
      const child = lowerFixedAccess(context, target, key, access) ?? lowerElementAccess(context, target, key, access);
      if (child) return child;
    }
    const container = emitHoistedValidation(step.target, context, target);
    const staticType = withDeclarationType(
      createAnyType(toBoxedType(container.staticType).valueFlags | (key.staticType.valueFlags & UNKNOWN_OR_MARKED)),
      getChildType(container.staticType, key.constant),
      getOwnFlags(container.staticType) | getOwnFlags(key.staticType),
    );
    return emitOperation(context, operation, [container, key], {
      ...location,
      staticType,
      hint: getStepName(step),
    });
  };
  const hasConstantKey = isConstant(loweredKey) && typeof loweredKey.constant !== "object";
  if (!hasConstantKey) return context.getOrEmitForPair(source, loweredKey, emitAccess);
  return context.getOrEmit(source, getAccessCacheKey(step.kind, loweredKey.constant), () =>
    lowerLargeConstantChild(
      context,
      source,
      (container) => operation(container, loweredKey.constant as never),
      emitAccess,
    ),
  );
}

/** Whether the key of `step` needs no temporary, which the input path of a hoisted read could not refer to. */
function hasDirectKey(context: Context, step: TraversalStep): boolean {
  if (step.kind === "attribute" || step.key.kind === "literal") return true;
  const key = step.key.kind === "variable" ? context.findBinding(step.key.name)?.operand : undefined;
  return key?.staticType === STRING && b.isTrivial(key.expression);
}

/** Returns the number of leading `steps` that are loop-invariant, if they search the keys of input, and otherwise 0. */
function countHoistedSteps(context: Context, source: Operand, steps: readonly TraversalStep[]): number {
  const type = getInputType(source);
  if (!type) return 0;
  const end = steps.findIndex((step) => !isLoopInvariant(step, context) || !hasDirectKey(context, step));
  const invariantSteps = end < 0 ? steps : steps.slice(0, end);
  const hasComputedKey = invariantSteps.some((step) => step.kind === "index" && step.key.kind === "variable");
  return type.kind === "any" || hasComputedKey ? invariantSteps.length : 0;
}

function lowerSteps(context: Context, source: Operand, steps: readonly TraversalStep[]): Operand {
  const hoistedCount = countHoistedSteps(context, source, steps);
  let operand = source;
  if (hoistedCount > 0)
    operand = hoistLoopInvariant(steps[hoistedCount - 1], context, (inner) =>
      lowerSteps(inner, source, steps.slice(0, hoistedCount)),
    );
  for (const step of steps.slice(hoistedCount)) {
    const hasUnknownLength = operand.staticType.kind === "array";
    const startIndex = context.statements.length;
    operand = lowerStep(context, operand, step);
    b.withLocation(step, operand.expression);
    b.setLocations(context.statements, startIndex, step);
    // An index out of range must be reported before an error in a later step, so that error is left to run time.
    if (hasUnknownLength) context = context.with({ isUnconditional: false });
  }
  return operand;
}

/** Lowers a traversal such as `a.b[c]`: resolves its base, then applies each step. */
export function lowerAccess(node: Expression, context: Context): Operand {
  const { base, steps } = splitTraversal(node);
  const binding =
    base.kind === "variable" || base.kind === "splatItem"
      ? context.findBinding(base.kind === "variable" ? base.name : SPLAT_ITEM)
      : undefined;
  let operand: Operand;
  let consumedStepCount = 0;
  if (binding) operand = binding.operand;
  else if (base.kind === "variable") {
    // The environment may emit its reads at the top of the function.
    const blocks = [context.statements, context.getOutermost().statements];
    const startIndexes = blocks.map(({ length }) => length);
    ({ operand, consumedStepCount } = context.environment.resolve(base, steps, context));
    const span = { file: base.file, start: base.start, end: (steps[consumedStepCount - 1] ?? base).end };
    b.withLocation(span, operand.expression);
    blocks.forEach((statements, index) => b.setLocations(statements, startIndexes[index], span));
  } else operand = lowerValidatedHoisted(base, getControlDependencyContext(base, context));
  return lowerSteps(context, operand, steps.slice(consumedStepCount));
}
