// The interface between call lowering and compiler/builtins/, which has one rule per function.
import type { HclFunction } from "../../../../runtime/functions/core/define.js";
import type { Value } from "../../../../runtime/values/model.js";
import type { BuiltIn, FunctionGroup } from "../../../signatures/registry.js";
import type { FunctionTraits } from "../../../signatures/traits.js";
import type { Call } from "../../../syntax/ast.js";
import type { TypeRules } from "../../../types/call-results.js";
import type { StaticType } from "../../../types/static-type.js";
import type { Context } from "../../core/context.js";
import type { Demand } from "../../core/demand.js";
import type { ExternalResources } from "../../core/external-resources.js";
import type { ErrorLocation } from "../../core/failure-handler.js";
import type { GenericPath } from "../../core/fast-path.js";
import type { Operand } from "../../core/operand.js";
import type { Producer } from "../fusion/producer.js";

/** The hooks are tried in the order listed. A call that none handles is lowered from its signature. */
export interface FunctionRule extends FunctionTraits, TypeRules {
  /** Replaces all other lowering. */
  readonly lowerCall?: CallLowering;
  /** Lets a consumer iterate over the result of a call without allocating it. */
  readonly matchProducer?: ProducerMatcher;
  readonly fuse?: Fusion;
  /** Replaces `fuse` for a call whose last argument is expanded with `...`. */
  readonly fuseExpanded?: Fusion;
  readonly intrinsic?: Intrinsic;
  readonly specialize?: Specializer;
}

export type BuiltInGroup = FunctionGroup<FunctionRule>;

export type CallLowering = (
  node: Call,
  context: Context,
  definition: HclFunction,
  externalResources: ExternalResources,
) => Operand;

/**
 * Lowers a call together with its argument, so that no intermediate collection is allocated. `node` is known and
 * unmarked. Returns undefined, having emitted nothing, if the pattern does not match.
 */
export type Fusion = (node: Call, context: Context, demand: Demand, genericPath: GenericPath) => Operand | undefined;

/** `node` is known and unmarked, and has no `...`. Emits nothing. */
export type ProducerMatcher = (node: Call, context: Context) => Producer | undefined;

export interface IntrinsicHelpers {
  /** Deeply validates the argument at `index`, hoisted out of any loop in which it is invariant. */
  validateArgument(index: number, context: Context): Operand;
  /** Whether the argument at `index` is unvalidated input that no loop rereads, so that partial validation is cheaper. */
  isReadOnce(index: number): boolean;
  readonly genericPath: GenericPath;
}

/** Lowers a call to inline JavaScript, selected by the static types of its arguments. */
export interface Intrinsic {
  /** What the call can observe of the argument at `index`. The default is its exact type. */
  getArgumentDemand?(index: number, demand: Demand): Demand;
  /**
   * `operands` are known and unmarked, but may be unvalidated input, and their count is unchecked. Returns undefined,
   * having emitted nothing that affects the generic call, if their types are unsupported.
   */
  lower(
    context: Context,
    operands: readonly Operand[],
    site: ErrorLocation,
    demand: Demand,
    helpers: IntrinsicHelpers,
  ): Operand | undefined;
}

/** A smaller or faster variant of a function, which generated code creates once with `factory(...args)`. */
export interface Specialization {
  /** An export of the function's group. Its result has its own signature, which the call must follow. */
  readonly factory: (...args: never[]) => HclFunction;
  readonly args: readonly (string | number | boolean | null | RegExp | readonly (string | null)[])[];
}

/** `constants` has the value of each constant argument. `argumentTypes` is absent if any may be unknown or marked. */
export type Specializer = (
  constants: readonly (Value | undefined)[],
  argumentTypes?: readonly StaticType[],
) => Specialization | undefined;

/** Returns the built-in function called `name`, or undefined for a special form, a host function or an unknown name. */
export function getBuiltIn(context: Context, { name }: { readonly name: string }): BuiltIn<FunctionRule> | undefined {
  return context.unit.builtIns.get(name);
}

export function getFunctionRule(context: Context, callee: { readonly name: string }): FunctionRule | undefined {
  return getBuiltIn(context, callee)?.rule;
}
