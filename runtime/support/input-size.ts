/** What each value counts as, in addition to the length of its key and of a string. */
const CHARACTERS_PER_VALUE = 8;

/**
 * The approximate size of `input` in characters. A shared or cyclic object counts once. The input is unvalidated and
 * may be partly unread, so getters on objects are not invoked and typed arrays are not traversed.
 */
export function measureInput(input: unknown): number {
  let size = 0;
  const containers = new Set<object>();
  const addValue = (value: unknown): void => {
    size += CHARACTERS_PER_VALUE + (typeof value === "string" ? value.length : 0);
    if (typeof value === "object" && value && !ArrayBuffer.isView(value)) containers.add(value);
  };
  if (input !== undefined) addValue(input);
  // A set's iterator also visits the elements that are added during iteration.
  for (const container of containers) {
    if (Array.isArray(container)) Object.values(container).forEach(addValue);
    else if (/ (?:Map|Set)]/.test({}.toString.call(container))) (container as Set<unknown>).forEach(addValue);
    else {
      for (const key of Object.keys(container)) {
        size += key.length;
        addValue(Object.getOwnPropertyDescriptor(container, key)?.value);
      }
    }
  }
  return size;
}
