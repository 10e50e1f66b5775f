// Maps the addresses in a state to those of the current configuration.
import { formatInstanceKey } from "../../runtime/module/address.js";
import type { InstanceKey } from "../../runtime/module/model.js";
import { consumeBudget } from "../../runtime/support/budget.js";
import type { AddressStep, Expansion, ModuleConfigNode, Move } from "../config/index.js";
import type { PriorInstance, PriorState } from "./prior-state.js";

export interface StoredInstance extends PriorInstance {
  /** The module calls, then the resource. */
  readonly steps: readonly AddressStep[];
}

const formatAddress = (steps: readonly AddressStep[]): string =>
  steps.map(({ name, key }) => name + formatInstanceKey(key)).join(".");

const getResourceType = (steps: readonly AddressStep[]): string => steps.at(-1)!.name.replace(/\.[^.]*$/, "");

/** A `moved` block, which applies in every instance of the module at the call depth `depth`. */
interface ScopedMove extends Move {
  readonly depth: number;
}

/** Indexes the moves by their `from` address from the root, without instance keys. */
function indexMoves(
  scope: ModuleConfigNode,
  depth = 0,
  index = new Map<string, ScopedMove[]>(),
): Map<string, ScopedMove[]> {
  for (const move of scope.module.moves) {
    const address = scope.prefix + move.from.map(({ name }) => name).join(".");
    index.getOrInsert(address, []).push({ ...move, depth });
  }
  for (const child of scope.children.values()) indexMoves(child, depth + 1, index);
  return index;
}

/** If neither endpoint ends in an instance key, the move applies to all instances, which keep their keys. */
function applyMove(steps: readonly AddressStep[], { from, to, depth }: ScopedMove): AddressStep[] | undefined {
  consumeBudget(from.length);
  const lastIndex = depth + from.length - 1;
  const keepsKey = from.at(-1)!.key === undefined && to.at(-1)!.key === undefined;
  const matchesKey = ({ key }: AddressStep, index: number): boolean =>
    key === steps[depth + index].key || (keepsKey && depth + index === lastIndex);
  if (!from.every(matchesKey)) return undefined;
  const target = keepsKey ? to.with(-1, { name: to.at(-1)!.name, key: steps[lastIndex].key }) : to;
  return steps.toSpliced(depth, from.length, ...target);
}

/** Follows a chain of moves, using each at most once. A move of a resource precedes a move of its module. */
function followMoves(
  steps: readonly AddressStep[],
  moves: ReadonlyMap<string, ScopedMove[]>,
  usedMoves = new Set<Move>(),
): readonly AddressStep[] {
  const names = steps.map(({ name }) => name);
  for (let length = steps.length; length > 0; length--) {
    for (const move of moves.get(names.slice(0, length).join(".")) ?? []) {
      const moved = usedMoves.has(move) ? undefined : applyMove(steps, move);
      if (moved) return followMoves(moved, moves, usedMoves.add(move));
    }
  }
  return steps;
}

/** Adding `count` moves the single instance to index 0, and removing it does the reverse. */
function getImpliedKey(key: InstanceKey, expansion: Expansion | undefined): InstanceKey {
  if (key === undefined && expansion?.kind === "count") return 0;
  return key === 0 && !expansion ? undefined : key;
}

function applyImpliedMoves(steps: readonly AddressStep[], root: ModuleConfigNode): AddressStep[] {
  let scope: ModuleConfigNode | undefined = root;
  return steps.map(({ name, key }) => {
    const resource = scope?.module.resources.get(name);
    scope = scope?.children.get(name.slice("module.".length));
    return { name, key: getImpliedKey(key, (resource ?? scope?.caller!.call)?.expansion) };
  });
}

/** An instance that is at an address already takes precedence over one that would move there. */
export function resolveMoves(instances: readonly StoredInstance[], root: ModuleConfigNode): PriorState {
  const moves = indexMoves(root);
  const state = new Map<string, PriorInstance>();
  for (const instance of instances) {
    const steps = applyImpliedMoves(followMoves(instance.steps, moves), root);
    // Only the provider can translate attributes to another resource type.
    if (getResourceType(steps) !== getResourceType(instance.steps)) continue;
    const address = formatAddress(steps);
    if (!state.has(address) || address === formatAddress(instance.steps)) state.set(address, instance);
  }
  return state;
}
