// The order in which a provider on the legacy SDK iterates over a set: by the decimal text of each element's checksum.
import { encodeUtf8 } from "../../functions/core/bytes.js";
import { consumeBudget } from "../../support/budget.js";
import { sortStrings } from "../../support/sort.js";

/** CRC-32 with the IEEE polynomial, in decimal. */
export function computeChecksum(text: string): string {
  consumeBudget(text.length >> 2);
  let checksum = -1;
  for (const byte of encodeUtf8(text)) {
    checksum ^= byte;
    for (let bit = 0; bit < 8; bit++) checksum = (checksum >>> 1) ^ (checksum & 1 ? 0xedb88320 : 0);
  }
  return `${~checksum >>> 0}`;
}

/** Returns the distinct `elements` in the SDK's order. `serialize` returns the text that the SDK hashes. */
export function sortByChecksum<Element>(
  elements: readonly Element[],
  serialize: (element: Element) => string,
): Element[] {
  const elementsByChecksum = new Map(elements.map((element) => [computeChecksum(serialize(element)), element]));
  return sortStrings([...elementsByChecksum.keys()]).map((checksum) => elementsByChecksum.get(checksum)!);
}

const serializeString = (text: string): string => `${text};`;

export const serializeList = (items: readonly string[]): string => `(${items.map(serializeString).join("")})`;

export const serializeSet = (items: readonly string[]): string =>
  `{${sortByChecksum(items, serializeString).map(serializeString).join("")}}`;
