import { parseAddress } from "../../runtime/module/address.js";
import type { Body } from "../../runtime/module/arguments.js";
import type { ModuleConfigNode, Resource } from "../config/index.js";
import { resolveMoves } from "../planner/moves.js";

export type Action = "create" | "update" | "replace" | "no-op";

/** A managed resource instance after a plan or an apply. */
export interface InstanceState {
  readonly resource: Resource;
  readonly attributes: Body;
  /** The action that led to `attributes`. */
  readonly action: Action;
}

/** By the address of the instance. */
export type State = ReadonlyMap<string, InstanceState>;

/** Returns `state` at the addresses of `root`, which may be another module than the one that created it. */
export function applyMoves(state: State, root: ModuleConfigNode): State {
  const instances = Array.from(state, ([source, instance]) => {
    const { address, keys } = parseAddress(source)!;
    const steps = address.match(/[^.]+\.[^.]+/g)!.map((name, index) => ({ name, key: keys[index] }));
    return { ...instance, steps, isTainted: false };
  });
  return resolveMoves(instances, root) as ReadonlyMap<string, (typeof instances)[number]>;
}
