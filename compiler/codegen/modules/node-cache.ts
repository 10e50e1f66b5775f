// Shares code among the calls of a module. The code for a node depends only on its declaration and on the slots that it
// reads, so a node is lowered once for each distinct combination of them.
import { getDeferralInfo } from "../../config/data-dependencies.js";
import type { GraphNode } from "../../config/index.js";
import type * as b from "../../js/builders.js";
import type { StaticType } from "../../types/static-type.js";
import { observesDeferral } from "./providers.js";
import type { ModuleSymbols } from "./symbols.js";

/** The result of lowering a node. */
export interface NodeCode {
  /** The function that evaluates the node. Undefined if the node has no run-time work. */
  readonly functionName: b.Identifier | undefined;
  /** For a resource that has instances, the static type of its arguments. */
  readonly argumentsType: StaticType | undefined;
}

interface TrieNode {
  readonly children: Map<unknown, TrieNode>;
  entry?: { readonly code: NodeCode; readonly origin: GraphNode };
}

export class NodeCache {
  readonly #root: TrieNode = { children: new Map() };

  constructor(private readonly symbolTables: ReadonlyMap<GraphNode["scope"], ModuleSymbols>) {}

  /**
   * Returns the code of an equivalent node of another call, and copies its symbols to the module of `node`. If there
   * is no such node, returns the result of `lower`.
   */
  getOrLower(node: GraphNode, isRead: boolean, lower: () => NodeCode): NodeCode {
    let trieNode = this.#root;
    for (const key of this.#listKeys(node, isRead))
      trieNode = trieNode.children.getOrInsertComputed(key, () => ({ children: new Map() }));
    if (trieNode.entry) this.#copySymbols(trieNode.entry.origin, node);
    return (trieNode.entry ??= { code: lower(), origin: node }).code;
  }

  #getSymbols(scope: GraphNode["scope"]): ModuleSymbols {
    return this.symbolTables.get(scope)!;
  }

  /** Returns everything that the code for `node` depends on. */
  #listKeys(node: GraphNode, isRead: boolean): unknown[] {
    const { kind, declaration, scope, dependencies } = node;
    const symbols = this.#getSymbols(scope);
    const keys: unknown[] = [declaration, kind, scope.module, scope.path, symbols.isSingle, isRead];
    const argument = kind === "variable" && scope.caller?.call.arguments.get(declaration.name);
    if (argument) keys.push(argument, symbols.eachValueType, symbols.parent!.config.path);
    if (kind === "expansion") keys.push(this.#getSymbols(node.child).index - symbols.index);
    // The code for a `provider` block names the modules that use it.
    if (kind === "provider") keys.push(node);
    if (observesDeferral(node)) keys.push(JSON.stringify(getDeferralInfo(node)));
    for (const dependency of dependencies) {
      if (dependency.kind === "provider") continue;
      // The expansion of the node's own module only orders it.
      if (dependency.kind === "expansion" && dependency.child === scope) continue;
      keys.push(
        dependency.kind === "module"
          ? this.#getSymbols(dependency.child).callValueSlot
          : this.#getSymbols(dependency.scope).slots.get(dependency.declaration.address),
      );
    }
    return keys;
  }

  #copySymbols(source: GraphNode, target: GraphNode): void {
    const { address } = target.declaration;
    const slot = this.#getSymbols(source.scope).slots.get(address);
    if (slot && target.kind !== "validation" && target.kind !== "module")
      this.#getSymbols(target.scope).slots.set(address, slot);
    if (!("child" in source && "child" in target)) return;
    const { callValueSlot, eachValueType, hasNoInstances } = this.#getSymbols(source.child);
    Object.assign(
      this.#getSymbols(target.child),
      target.kind === "module" ? { callValueSlot } : { eachValueType, hasNoInstances },
    );
  }
}
