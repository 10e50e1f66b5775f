import { checkLengthLimit } from "../../runtime/support/budget.js";

/** Formats each of `items`, and throws as soon as their total length exceeds the `stringLength` limit. */
export function formatWithinLimit<Item>(items: readonly Item[], print: (item: Item) => string): string[] {
  let length = 0;
  return items.map((item) => {
    const text = print(item);
    checkLengthLimit((length += text.length));
    return text;
  });
}
