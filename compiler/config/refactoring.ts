// Checks `moved` and `removed` blocks.
import type { HclError } from "../../runtime/support/error.js";
import * as messages from "../diagnostics/messages/refactoring.js";
import type { Block } from "../syntax/ast.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import { findDeclaration, formatSteps, isModuleStep, listModuleNodes } from "./addresses.js";
import type { ModuleConfigNode, Move, Removal } from "./model.js";
import { checkProvisioners, isDestroyProvisioner } from "./provisioners.js";
import { decodeBoolSetting, getArgument, getBlocks, type Evaluator } from "./settings.js";
import { decodeEndpoint } from "./traversals.js";

export function decodeRemoval(block: Block, evaluate: Evaluator | undefined): Removal {
  const argument = getArgument(block, "from")!;
  const from = decodeEndpoint(argument);
  const keyedStep = from.find(({ key }) => key !== undefined);
  if (keyedStep) throw messages.createRemovedKeyError(argument, isModuleStep(keyedStep));
  if (from.at(-1)!.name.startsWith("data.")) throw messages.createRemovedDataSourceError(argument);
  for (const lifecycle of getBlocks(block, "lifecycle")) decodeBoolSetting(lifecycle, "destroy", evaluate);
  for (const provisioner of getBlocks(block, "provisioner")) {
    if (isModuleStep(from.at(-1)!) || !isDestroyProvisioner(provisioner))
      throw messages.createRemovedProvisionerError(getHeaderSpan(provisioner));
  }
  checkProvisioners(block);
  return { from, span: getHeaderSpan(block) };
}

export function* findRemovalErrors(scope: ModuleConfigNode): Generator<HclError> {
  for (const { from, span } of scope.module.removals) {
    if (findDeclaration(scope, from))
      yield messages.createRemovedDeclaredError(span, formatSteps(from), isModuleStep(from.at(-1)!));
  }
}

/** If neither endpoint ends in an instance key, the move applies to all instances. */
const movesAllInstances = ({ from, to }: Move): boolean =>
  from.at(-1)!.key === undefined && to.at(-1)!.key === undefined;

/** Returns the first conflict among the `moves` of one module. */
function findMoveConflict(moves: readonly Move[]): HclError | undefined {
  // An endpoint without a key is either all instances or the one that has no key. Those are different objects.
  const targets = new Map<string, { target: string; move: Move }>();
  const sources = new Map<string, string>();
  for (const move of moves) {
    const [from, to] = [formatSteps(move.from), formatSteps(move.to)];
    const [source, target] = movesAllInstances(move) ? [`${from}[*]`, `${to}[*]`] : [from, to];
    if (from === to) return messages.createRedundantMoveError(move.span, from);
    if (targets.getOrInsert(source, { target, move }).target !== target)
      return messages.createAmbiguousMoveError(move.span, "from", from);
    if (sources.getOrInsert(target, source) !== source) return messages.createAmbiguousMoveError(move.span, "to", to);
  }
  // Each object has at most one source and one target, so only cycles remain once every chain is deleted from its start.
  for (const start of new Set(targets.keys()).difference(sources)) {
    for (let source = start, link; (link = targets.get(source)); source = link.target) targets.delete(source);
  }
  const [link] = targets.values();
  return link && messages.createMoveCycleError(link.move.span, formatSteps(link.move.from));
}

/** The instances that are known to exist. */
export interface InstanceSet {
  /** Returns the address prefix of each instance of `scope`. */
  getPrefixes(scope: ModuleConfigNode): readonly string[];
  /** Whether `address` is the absolute address of a resource instance. */
  hasResource(address: string): boolean;
}

/** The instances that exist for all inputs. */
export function createStaticInstanceSet(root: ModuleConfigNode): InstanceSet {
  const isSingle = ({ caller }: ModuleConfigNode): boolean =>
    !caller || (!caller.call.expansion && isSingle(caller.scope));
  let addresses: Set<string> | undefined;
  const listAddresses = ({ prefix, module }: ModuleConfigNode): string[] =>
    [...module.resources.values()].flatMap(({ address, expansion }) => (expansion ? [] : prefix + address));
  return {
    getPrefixes: (scope) => (isSingle(scope) ? [scope.prefix] : []),
    hasResource: (address) =>
      (addresses ??= new Set(listModuleNodes(root).filter(isSingle).flatMap(listAddresses))).has(address),
  };
}

/** Whether the source of `move` exists in the instance of `scope` that has the address prefix `prefix`. */
function hasSource(move: Move, scope: ModuleConfigNode, prefix: string, instances: InstanceSet): boolean {
  const found = findDeclaration(scope, move.from);
  if (!found) return false;
  const address = prefix + formatSteps(move.from);
  if (movesAllInstances(move))
    return instances.getPrefixes(found.scope).includes(address.slice(0, -found.declaration.address.length));
  if (!isModuleStep(move.from.at(-1)!)) return instances.hasResource(address);
  return instances.getPrefixes(found.scope.children.get(found.declaration.name)!).includes(`${address}.`);
}

export function* findMoveErrors(scope: ModuleConfigNode, instances: InstanceSet): Generator<HclError> {
  const { moves } = scope.module;
  const prefixes = moves.length > 0 ? instances.getPrefixes(scope) : [];
  if (prefixes.length === 0) return;
  const conflict = findMoveConflict(moves);
  if (conflict) yield conflict;
  for (const move of moves) {
    if (prefixes.some((prefix) => hasSource(move, scope, prefix, instances)))
      yield messages.createMoveSourceDeclaredError(move.span, formatSteps(move.from));
  }
}
