import { consumeStringBudget } from "./budget.js";
import { evaluationState } from "./evaluation-state.js";

const MAX_ENTRY_COUNT = 256;
const MAX_CACHE_SIZE = 100_000;

/**
 * Caches the results of `compute` across calls, and clears the cache when it is full. Results are shared, so they must
 * not be mutated or returned to the host. Pass `getSize` if a result can be much larger than its key.
 */
export function memoizeByString<Result>(
  compute: (key: string) => Result,
  getSize?: (result: Result) => number,
): (key: string) => Result {
  const results = new Map<string, Result>();
  let size = 0;
  return (key) => {
    if (key.length > 256) consumeStringBudget(key.length);
    let result = results.get(key);
    if (result !== undefined) return result;
    result = compute(key);
    if (results.size >= MAX_ENTRY_COUNT || size > MAX_CACHE_SIZE) {
      results.clear();
      size = 0;
    }
    results.set(key, result);
    size += key.length + (getSize?.(result) ?? 0);
    return result;
  };
}

/** Runs `compute` at most once per `key` in one call. All callers with the same `key` must pass the same `compute`. */
export function memoizeForCall<Key extends object, Result>(key: Key, compute: (key: Key) => Result): Result {
  const memo = (evaluationState.memo ??= new WeakMap());
  if (!memo.has(key)) memo.set(key, compute(key));
  return memo.get(key) as Result;
}
