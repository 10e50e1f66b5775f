import { isRecord } from "../../../runtime/support/records.js";
import type { Value } from "../../../runtime/values/model.js";
import { getContents } from "../../../runtime/values/values.js";
import type { Declaration, ModuleConfigNode } from "../../config/index.js";
import * as b from "../../js/builders.js";
import type { CompilationUnit } from "../../js/unit.js";
import { createAnyType, getChildTypes, NULL, toBoxedType, type StaticType } from "../../types/static-type.js";
import { getStaticValue, withLargeValue } from "../core/large-constant.js";
import { boxOperand, createConstant, type Operand } from "../core/operand.js";
import { isSmallConstant } from "../core/operation.js";
import type { InstanceLayout } from "./instance-layout.js";

/** A property of a `ModuleInstance` that stores the value of one declaration. */
export interface Slot {
  readonly field: string;
  readonly staticType: StaticType;
  readonly constant?: Value;
  /** The value, if it is known at compile time but too large for `constant`. */
  readonly largeValue?: Value;
}

/** A chain of locals can nest a static type without bound, and the compiler traverses static types recursively. */
const MAX_TYPE_DEPTH = 40;
const MAX_INLINE_STRING_LENGTH = 40;

const depthCache = new WeakMap<StaticType, number>();

function getTypeDepth(staticType: StaticType): number {
  const childTypes = staticType.kind === "any" ? (staticType.unionMembers ?? []) : getChildTypes(staticType);
  if (childTypes.length === 0) return 0;
  return depthCache.getOrInsertComputed(
    staticType,
    () => 1 + childTypes.reduce((maxDepth, childType) => Math.max(maxDepth, getTypeDepth(childType)), 0),
  );
}

/** The placeholder for the outputs of a module that has no instances. */
const UNREACHABLE_SLOT: Slot = { field: "", staticType: NULL, constant: null };

/** Whether the slot holds a constant whose literal is no larger than the code that reads the slot. */
function isInlined({ constant: value }: Slot): boolean {
  const contents = value === undefined ? value : getContents(value);
  if (typeof contents === "string") return contents.length <= MAX_INLINE_STRING_LENGTH;
  if (Array.isArray(contents) || isRecord(contents)) return Object.keys(contents).length === 0;
  return contents === null || typeof contents === "number" || typeof contents === "boolean";
}

/** Returns a name for the code that all calls of the module share: the last segment of its path. */
export const getModuleName = ({ path }: ModuleConfigNode): string => path.slice(path.lastIndexOf("/") + 1);

/** The symbol table of one module in the call tree. It is filled as the module's nodes are lowered. */
export class ModuleSymbols {
  /** By declaration address. The slot of a module call stores the call's instances. */
  readonly slots = new Map<string, Slot>();
  readonly children = new Map<string, ModuleSymbols>();
  /** The slot in the caller's instance for `module.NAME` as a whole. */
  callValueSlot: Slot | undefined;
  /** The static type of `each.value` in the arguments of the module's call. */
  eachValueType: StaticType | undefined;
  /** Set if the module's call has no instances at compile time. The module's nodes are then not lowered. */
  hasNoInstances = false;
  /** Whether the module has exactly one instance. */
  readonly isSingle: boolean;

  constructor(
    readonly config: ModuleConfigNode,
    readonly index: number,
    private readonly layout: InstanceLayout<Slot>,
    readonly parent?: ModuleSymbols,
  ) {
    this.isSingle = !parent || (parent.isSingle && !config.caller!.call.expansion);
  }

  /** Returns a slot for `operand` and the assignment that initializes it. An inlined slot has no assignment. */
  createSlot(
    unit: CompilationUnit,
    moduleInstance: b.JsExpression,
    address: string,
    operand: Operand,
  ): { slot: Slot; statement?: b.Statement } {
    const isDeep = getTypeDepth(operand.staticType) > MAX_TYPE_DEPTH;
    const { expression } = isDeep ? boxOperand(unit, operand) : operand;
    const staticType = isDeep ? createAnyType(toBoxedType(operand.staticType).valueFlags) : operand.staticType;
    // Propagating large constants from local to local could make the code exponentially larger than its source.
    const isPropagated = operand.constant !== undefined && !isDeep && isSmallConstant(operand.constant);
    const field = this.layout.getField(address);
    const slot = this.layout.internSlot({
      field,
      staticType,
      ...(isPropagated ? { constant: operand.constant } : { largeValue: getStaticValue(operand) }),
    });
    return isInlined(slot) ? { slot } : { slot, statement: b.assign(b.member(moduleInstance, field), expression) };
  }

  getSlot({ address }: Declaration): Slot {
    return this.slots.get(address) ?? UNREACHABLE_SLOT;
  }
}

export function readSlot(unit: CompilationUnit, moduleInstance: b.JsExpression, slot: Slot): Operand {
  const { field, staticType, constant: value } = slot;
  if (isInlined(slot)) return createConstant(unit, value!, staticType.valueFlags);
  return withLargeValue(
    { expression: b.invariantMember(moduleInstance, field), staticType, constant: value },
    slot.largeValue,
  );
}
