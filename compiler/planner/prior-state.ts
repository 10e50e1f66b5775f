import type { Attributes } from "../../runtime/module/known.js";

/** A resource instance in the state file. */
export interface PriorInstance {
  readonly attributes: Attributes;
  /** A tainted instance is always replaced. */
  readonly isTainted: boolean;
}

/** By instance address in the current configuration, that is, after `moved` blocks are applied. */
export type PriorState = ReadonlyMap<string, PriorInstance>;
