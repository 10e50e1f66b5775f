const RESERVED_NAMES = new Set(
  `arguments async await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null of package private protected
  public require return static super switch this throw true try typeof undefined var void while with yield
  Array Infinity JSON Math NaN Number Object exports module`.split(/\s+/),
);

export function isReserved(name: string): boolean {
  return RESERVED_NAMES.has(name);
}

const MAX_HINT_LENGTH = 40;

/**
 * Derives an ASCII identifier from `hint`, which is usually a name in the source, and retains its spelling where
 * possible: `web-server` becomes `web_server`, `région` becomes `region`, and `2nd` becomes `value2nd`.
 */
export function toIdentifierName(hint: string): string {
  let name = hint.slice(0, MAX_HINT_LENGTH);
  if (/\W/.test(name)) {
    const words = name.normalize("NFD").replace(/\p{M}/gu, "").match(/\w+/g) ?? [];
    name = words.join("_");
  }
  return /^[A-Za-z]/.test(name) ? name : `value${name}`;
}

/** Allocates names that are unique among the open scopes of the generated code. */
export class NameAllocator {
  /** Entries are never deleted: repeated deletion and insertion is slow in a large table. */
  readonly #isInUse = new Map<string, boolean>();
  /** By hint, the suffix at which the search for a free name starts. It keeps allocation linear. */
  readonly #nextSuffix = new Map<string, number>();
  readonly #scopes: [name: string, hint: string, suffix: number][][] = [[]];

  /** Returns `hint`, with a suffix if it is reserved or in use. A top-level name outlives the open scopes. */
  allocate(hint: string, isTopLevel = false): string {
    if (isReserved(hint)) hint += "Value";
    const firstSuffix = this.#nextSuffix.get(hint) ?? 1;
    const formatName = (suffix: number): string =>
      suffix === 1 ? hint : `${hint}${/\d$/.test(hint) ? "_" : ""}${suffix}`;
    let suffix = firstSuffix;
    while (this.#isInUse.get(formatName(suffix))) suffix++;
    const name = formatName(suffix);
    this.#isInUse.set(name, true);
    this.#nextSuffix.set(hint, suffix + 1);
    this.#scopes.at(isTopLevel ? 0 : -1)!.push([name, hint, firstSuffix]);
    return name;
  }

  enterScope(): void {
    this.#scopes.push([]);
  }

  leaveScope(): void {
    for (const [name, hint, suffix] of this.#scopes.pop()!.reverse()) {
      this.#isInUse.set(name, false);
      this.#nextSuffix.set(hint, suffix);
    }
  }
}
