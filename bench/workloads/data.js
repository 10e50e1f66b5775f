// Seeded input for the workloads.

const WORDS = [
  "api",
  "auth",
  "batch",
  "cache",
  "core",
  "data",
  "edge",
  "gateway",
  "index",
  "logs",
  "mail",
  "metrics",
  "proxy",
  "queue",
  "search",
  "web",
];

// In NFC, with one code unit per grapheme cluster, so that JavaScript string methods match Terraform.
const UNICODE_WORDS = [
  "Zürich",
  "São Paulo",
  "Kraków",
  "Montréal",
  "Москва",
  "Київ",
  "Αθήνα",
  "東京",
  "서울",
  "Hà Nội",
  "Oslo",
];

/** Seeded random source (mulberry32). */
function createRandom(seed) {
  const nextFloat = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const nextInt = (bound) => Math.floor(nextFloat() * bound);
  const nextElement = (items) => items[nextInt(items.length)];
  /** A name that is unique for each i, such as "cache-17". */
  const nextName = (i) => `${nextElement(WORDS)}-${i}`;
  /** Like `nextName`, but mostly non-ASCII, such as "Kraków 17". */
  const nextUnicodeName = (i) => `${nextElement(UNICODE_WORDS)} ${i}`;
  /** A map of `count` entries whose keys come in shuffled order. */
  const nextMap = (count, createValue, createKey = nextName) => {
    const keys = createList(count, createKey);
    for (let i = keys.length - 1; i > 0; i--) {
      const j = nextInt(i + 1);
      [keys[i], keys[j]] = [keys[j], keys[i]];
    }
    return Object.fromEntries(keys.map((key) => [key, createValue(key)]));
  };
  const nextBoolean = (probability) => nextFloat() < probability;
  /** Returns `value`, or with probability 0.5 `undefined`, which omits the attribute from the input. */
  const nextOptional = (value) => (nextBoolean(0.5) ? value : undefined);
  return {
    nextInt,
    nextElement,
    nextWord: () => nextElement(WORDS),
    nextName,
    nextUnicodeName,
    nextMap,
    nextBoolean,
    nextOptional,
  };
}

/** Returns a list of `count` elements; `count` is rounded and raised to at least 1. */
export const createList = (count, createElement) =>
  Array.from({ length: Math.max(1, Math.round(count)) }, (_, i) => createElement(i));

/** Returns a `createInput` function. The JSON round trip produces the V8 representations of parsed input. */
export const defineInput =
  (createVariables) =>
  (size, seed = 1) =>
    JSON.parse(JSON.stringify({ var: createVariables(size, createRandom(seed)) }));
