/** A xorshift generator. Equal seeds give equal sequences, so that runs repeat. */
export class SeededRandom {
  #state = 0x811c9dc5;

  constructor(seed: string) {
    // FNV-1a. The state of a xorshift generator must not be zero.
    for (let index = 0; index < seed.length; index++)
      this.#state = Math.imul(this.#state ^ seed.charCodeAt(index), 0x01000193) || 1;
  }

  /** Returns an integer that is at least 0 and less than `bound`. */
  nextInteger(bound: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((Math.imul(this.#state, 0x9e3779b1) >>> 0) / 2 ** 32) * bound);
  }

  nextString(length: number, alphabet: string): string {
    return Array.from({ length }, () => alphabet[this.nextInteger(alphabet.length)]).join("");
  }

  nextBytes(length: number): Uint8Array {
    return Uint8Array.from({ length }, () => this.nextInteger(256));
  }

  nextUuid(): string {
    return [4, 2, 2, 2, 6].map((length) => this.nextBytes(length).toHex()).join("-");
  }

  shuffle<Element>(elements: readonly Element[]): Element[] {
    const shuffled = [...elements];
    for (let index = shuffled.length - 1; index > 0; index--) {
      const other = this.nextInteger(index + 1);
      [shuffled[index], shuffled[other]] = [shuffled[other], shuffled[index]];
    }
    return shuffled;
  }
}
