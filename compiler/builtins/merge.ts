// `merge(a, { b = 1 })` lowers to an object literal if all attribute names are static, and else to assignments to one
// new object.
import { assignEntries } from "../../runtime/operations/fast-paths.js";
import { setOwnProperty } from "../../runtime/support/records.js";
import type { Context } from "../codegen/core/context.js";
import type { Demand } from "../codegen/core/demand.js";
import { isUntyped } from "../codegen/core/fast-path.js";
import type { Operand } from "../codegen/core/operand.js";
import type { FunctionRule, Intrinsic } from "../codegen/expressions/calls/rule.js";
import * as b from "../js/builders.js";
import { createCollectionType, createObjectType, isMappingType, NULL, type StaticType } from "../types/static-type.js";
import { createUnionType, getChildType, getUnionMembers } from "../types/unions.js";
import {
  createUntypedGuards,
  emitGuardedResult,
  haveSameCollectionType,
  isInlinable,
  joinElementTypes,
} from "./shared/collections.js";
import { fuseExpandedMerge } from "./shared/merge-fusion.js";
import { createRecordType } from "./shared/type-rules.js";

/** An object with more attributes is copied by a loop, whose code is shorter. */
const MAX_INLINE_ATTRIBUTE_COUNT = 24;

/** The attributes of a literal are added one by one, so the literal is never allocated. */
const isObjectLiteral = ({ expression, staticType }: Operand): boolean =>
  expression.type === "ObjectExpression" && staticType.kind === "object";

/** The attributes of `operand` with their expressions, or undefined if it must be copied by a loop. */
function getInlineEntries(operand: Operand): [string, b.JsExpression][] | undefined {
  if (isObjectLiteral(operand)) return b.getObjectEntries(operand.expression);
  const names = operand.staticType.kind === "object" ? Object.keys(operand.staticType.attributes) : undefined;
  return names && names.length <= MAX_INLINE_ATTRIBUTE_COUNT
    ? names.map((name) => [name, b.member(operand.expression, name)])
    : undefined;
}

/** The type of the unboxed result, or undefined if it depends on the values. */
function inferUnboxedType(operands: readonly Operand[], demand: Demand): StaticType | undefined {
  const staticTypes = operands.map(({ staticType }) => staticType);
  if (!staticTypes.every((staticType) => isUntyped(staticType) || isMappingType(staticType))) return undefined;
  if (staticTypes.every((staticType) => staticType.kind === "object"))
    return createObjectType(Object.fromEntries(staticTypes.flatMap(({ attributes }) => Object.entries(attributes))));
  const areMaps = haveSameCollectionType(operands, "map");
  // If a map may be null, only the values determine whether the result is a map or an object.
  const isObject =
    staticTypes.every(isUntyped) ||
    staticTypes.some((staticType) => staticType.kind !== "map" && !isUntyped(staticType));
  const elementType = demand !== "exactType" || areMaps || isObject ? joinElementTypes(operands, demand) : undefined;
  return elementType && createCollectionType(areMaps ? "map" : "record", elementType);
}

function createAssignment(context: Context, target: b.Identifier, name: string, value: b.JsExpression): b.Statement {
  return name === "__proto__"
    ? b.expressionStatement(context.callRuntime(setOwnProperty, target, b.literal(name), value))
    : b.assign(b.member(target, name), value);
}

function emitMerge(context: Context, operands: readonly Operand[]): b.JsExpression {
  const entryLists = operands.map(getInlineEntries);
  if (entryLists.every((entries) => entries !== undefined)) return b.object(new Map(entryLists.flat()));
  const merged = context.declare("merged", b.object([]));
  for (const [index, entries] of entryLists.entries()) {
    if (entries) for (const [name, value] of entries) context.emit(createAssignment(context, merged, name, value));
    else context.emit(b.expressionStatement(context.callRuntime(assignEntries, merged, operands[index].expression)));
  }
  return merged;
}

/** The fast path needs each untyped operand to be a plain object, and each nullable object to be non-null. */
function createGuards(operands: readonly Operand[]): b.JsExpression[] {
  const nullChecks = operands
    .filter(({ staticType }) => staticType.kind === "object" && staticType.nullable)
    .map(({ expression }) => b.not(b.isNull(expression)));
  return [...createUntypedGuards(operands, b.isPlainObject), ...nullChecks];
}

const intrinsic: Intrinsic = {
  getArgumentDemand: (_, demand) => (demand === "exactType" ? demand : "valueOnly"),
  lower(context, args, _, demand, helpers) {
    if (!isInlinable(args)) return undefined;
    const operands = args.map((operand, index) =>
      isObjectLiteral(operand)
        ? operand
        : context.storeInTemporary(helpers.validateArgument(index, context), "entries"),
    );
    const staticType = inferUnboxedType(operands, demand);
    if (!staticType) return undefined;
    const emitFastPath = (inner: Context): Operand => ({ expression: emitMerge(inner, operands), staticType });
    return emitGuardedResult(context, createGuards(operands), emitFastPath, demand, helpers);
  },
};

/** The result is an object type only if every argument is a non-null object with static attributes. */
function inferType(maps: readonly StaticType[]): StaticType {
  const attributes: Record<string, StaticType> = {};
  for (const map of maps) {
    const members = getUnionMembers(map);
    if (members?.length !== 1 || members[0].kind !== "object" || createUnionType([map]).nullable === true)
      return createRecordType(createUnionType(maps.map((mapType) => getChildType(mapType))));
    for (const [name, type] of Object.entries(members[0].attributes)) setOwnProperty(attributes, name, type);
  }
  return createObjectType(attributes);
}

export const mergeRule: FunctionRule = {
  // An expanded argument may be empty, so no attribute is certain to exist.
  inferType: (maps, _, expandsLast) => inferType(expandsLast ? [...maps, NULL] : maps),
  isUniformlyVariadic: true,
  fuseExpanded: fuseExpandedMerge,
  intrinsic,
};
