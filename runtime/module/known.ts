import { INVALID_KNOWN_VALUE } from "../errors/catalogue.js";
import { HclError } from "../support/error.js";
import { quoteString } from "../support/message-format.js";
import { isRecord } from "../support/records.js";
import type { Value } from "../values/model.js";
import { parseAddress } from "./address.js";
import type { InstanceKey } from "./model.js";

export type Attributes = Readonly<Record<string, Value>>;

/** Computes attributes from the arguments of an instance. It returns null to supply none. */
export type AttributeFunction = (body: Attributes) => Value;

type Entry = Attributes | AttributeFunction;

/** A trie with one level for each instance key in an address. The child at `undefined` applies to every key. */
interface TrieNode {
  entries?: Entry[];
  readonly children: Map<InstanceKey, TrieNode>;
}

function getOrCreateChild(node: TrieNode, key: InstanceKey): TrieNode {
  if (!node.children.has(key)) node.children.set(key, { children: new Map() });
  return node.children.get(key)!;
}

/** Returns the entries that match `keys`, least specific first. */
function collectEntries(node: TrieNode | undefined, keys: readonly InstanceKey[], depth: number): Entry[] {
  if (!node || depth === keys.length) return node?.entries ?? [];
  const keyedChild = keys[depth] === undefined ? undefined : node.children.get(keys[depth]);
  return [node.children.get(undefined), keyedChild].flatMap((child) => collectEntries(child, keys, depth + 1));
}

export const createInvalidKnownError = (detail: string): HclError => new HclError(INVALID_KNOWN_VALUE, detail);

/** Matches a resource type, with the prefix of its mode. */
const TYPE_PATTERN = /^(?:(?:data|ephemeral)\.)?[^\s.[\]"]+$/;

/** Returns the type in an address that has no instance keys, with the prefix of its mode. */
const getResourceType = (address: string): string => address.replace(/^(?:module\.[^.]+\.)*|\.[^.]*$/g, "");

/** The resource attributes that the caller supplies, through the `known` option, instead of a provider. */
export class ResourceOverrides {
  readonly #root: TrieNode = { children: new Map() };
  readonly #priorEntries = new Set<Entry>();
  readonly #suppliedArrays = new Set<Value>();

  constructor(overrides: Readonly<Record<string, Value | AttributeFunction>>) {
    for (const [address, attributes] of Object.entries(overrides)) {
      const parsed = TYPE_PATTERN.test(address) ? { address, keys: [] } : parseAddress(address);
      if (!parsed) {
        throw createInvalidKnownError(
          `${quoteString(address)} is not a resource address or type, such as data.aws_region.current.`,
        );
      }
      if (typeof attributes !== "function" && !isRecord<Value>(attributes))
        throw createInvalidKnownError(`The known value for ${address} must be an object of attributes.`);
      this.setInstance(parsed.address, parsed.keys, attributes);
    }
  }

  /** Adds `attributes` for the instances of `address` that `keys` select, replacing those of the same names. */
  setInstance(address: string, keys: readonly InstanceKey[], attributes: Entry): void {
    const node = [address, ...keys].reduce(getOrCreateChild, this.#root);
    (node.entries ??= []).push(attributes);
  }

  /** Adds the `attributes` that a prior state determines. All others take precedence over them. */
  setPriorInstance(address: string, keys: readonly InstanceKey[], attributes: Attributes): void {
    this.#priorEntries.add(attributes);
    this.setInstance(address, keys, attributes);
  }

  /** Whether `value` is an array that was supplied as an attribute, and so may be a set in the provider's schema. */
  mayBeSet(value: Value): boolean {
    return this.#suppliedArrays.has(value);
  }

  /**
   * `address` has no instance keys, and `body` has the instance's arguments. If several entries match, the more specific
   * one takes precedence. `computed`, the result of a provider's rule, takes precedence only over the prior state.
   */
  getAttributes(
    address: string,
    moduleKeys: readonly InstanceKey[],
    key: InstanceKey,
    body: Attributes,
    computed?: Attributes,
  ): Attributes | undefined {
    const { children } = this.#root;
    if (children.size === 0) return computed;
    const entries = [
      ...collectEntries(children.get(getResourceType(address)), [], 0),
      ...collectEntries(children.get(address), [...moduleKeys, key], 0),
    ];
    let merged: Attributes | undefined;
    const { prior = [], known = [] } = Object.groupBy(entries, (entry) =>
      this.#priorEntries.has(entry) ? "prior" : "known",
    );
    for (const entry of [...prior, ...(computed ? [computed] : []), ...known]) {
      const attributes = typeof entry === "function" ? entry(body) : entry;
      if (attributes === null) continue;
      if (!isRecord<Value>(attributes))
        throw createInvalidKnownError(`The known function for ${address} must return an object of attributes.`);
      for (const value of Object.values(attributes)) if (Array.isArray(value)) this.#suppliedArrays.add(value);
      merged = { ...merged, ...attributes };
    }
    return merged;
  }
}
