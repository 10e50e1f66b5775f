// V8 hashes a string above a fixed length by its length alone. Long keys of one length therefore collide in every
// object, Map and Set, and each insertion compares the key with all earlier ones.
import { consumeBudget, createLimitError } from "./budget.js";
import { evaluationState } from "./evaluation-state.js";
import { memoizeForCall } from "./memoize.js";

const MAX_HASHED_LENGTH = 16_383;

const createKeyTable = (): Set<string>[] => [];

function trackLongKey(key: string): void {
  const keys = (memoizeForCall(createKeyTable, createKeyTable)[key.length] ??= new Set());
  consumeBudget(keys.size * (key.length >> 10));
  if (keys.add(key).size > evaluationState.limits.longKeys) throw createLimitError("longKeys");
}

/** Applies the `longKeys` limit to `key` and returns it. Call it before `key` is hashed. */
export function checkKey<Key>(key: Key): Key {
  if (typeof key === "string" && key.length > MAX_HASHED_LENGTH) trackLongKey(key);
  return key;
}

/** `new Set(items)` under the `longKeys` limit. */
export function createSet<Item>(items: readonly Item[]): Set<Item> {
  const set = new Set<Item>();
  for (let index = 0; index < items.length; index++) set.add(checkKey(items[index]));
  return set;
}
