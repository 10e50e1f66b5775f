import { quoteString } from "./message-format.js";

function isWithinEditDistance(maxDistance: number, a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > maxDistance) return false;
  let prefixLength = 0;
  while (prefixLength < a.length && a[prefixLength] === b[prefixLength]) prefixLength++;
  if (prefixLength === a.length || prefixLength === b.length) return true;
  const isWithinAfterEdit = (skipA: number, skipB: number): boolean =>
    isWithinEditDistance(maxDistance - 1, a.slice(prefixLength + skipA), b.slice(prefixLength + skipB));
  return isWithinAfterEdit(1, 1) || isWithinAfterEdit(0, 1) || isWithinAfterEdit(1, 0);
}

/** Returns ` Did you mean "x"?` for the closest of `names` within two edits of `name`, or an empty string. */
export function formatSuggestion(name: string, names: Iterable<string>): string {
  const candidates = [...names];
  const findWithin = (maxDistance: number): string | undefined =>
    name.length > maxDistance
      ? candidates.find((candidate) => isWithinEditDistance(maxDistance, name, candidate))
      : undefined;
  const nearest = findWithin(1) ?? findWithin(2);
  return nearest === undefined ? "" : ` Did you mean ${quoteString(nearest)}?`;
}
