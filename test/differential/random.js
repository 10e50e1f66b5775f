/** A seeded pseudorandom number generator (mulberry32). */
export class Random {
  #state;

  constructor(seed) {
    this.#state = seed | 0;
  }

  nextFloat() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  nextInteger(limit) {
    return Math.floor(this.nextFloat() * limit);
  }

  nextBoolean(probability) {
    return this.nextFloat() < probability;
  }

  pick(items) {
    return items[this.nextInteger(items.length)];
  }

  /** Picks from `[weight, item]` pairs. */
  pickWeighted(pairs) {
    let rest = this.nextFloat() * pairs.reduce((sum, [weight]) => sum + weight, 0);
    return (pairs.find(([weight]) => (rest -= weight) < 0) ?? pairs.at(-1))[1];
  }

  generateArray(minCount, maxCount, generateItem) {
    return Array.from({ length: minCount + this.nextInteger(maxCount - minCount + 1) }, (_, index) =>
      generateItem(index),
    );
  }
}
