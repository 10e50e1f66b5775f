// Stores the state in the URL of the current history entry. Browsers limit how often a URL changes, so each keystroke
// is first stored as a draft in `sessionStorage`, under an ID that the entry keeps in `history.state`.
import { decodeState, encodeState } from "./link.js";
import type { State } from "./protocol.js";

const createEntryId = (): string => `draft-${crypto.getRandomValues(new BigUint64Array(1))}`;

/** Storage may be disabled or full, and a URL may be too long. The other store then still has the state. */
function ignoreStorageErrors<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

export function restoreState(): State | undefined {
  if (!history.state) history.replaceState(createEntryId(), "");
  return decodeState(ignoreStorageErrors(() => sessionStorage.getItem(history.state)) ?? location.hash);
}

export function saveDraft(state: State): void {
  ignoreStorageErrors(() => sessionStorage.setItem(history.state, encodeState(state)));
}

export function saveToUrl(state: State): void {
  const hash = encodeState(state);
  ignoreStorageErrors(() => {
    history.replaceState(history.state, "", hash);
    if (location.hash === hash) sessionStorage.removeItem(history.state);
  });
}

/** Adds a history entry for `state`, so that Back returns to the current one. */
export function pushState(state: State): void {
  history.pushState(createEntryId(), "", encodeState(state));
}
