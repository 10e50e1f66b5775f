// The generator's types. Tuples and objects both store `parts` by key, so that one traversal serves both.
export const STRING = { kind: "string" };
export const NUMBER = { kind: "number" };
export const BOOL = { kind: "bool" };
export const ANY = { kind: "any" };

export const listOf = (element) => ({ kind: "list", element });
export const setOf = (element) => ({ kind: "set", element });
export const mapOf = (element) => ({ kind: "map", element });
export const tupleOf = (parts) => ({ kind: "tuple", parts });
export const objectOf = (parts) => ({ kind: "object", parts });

export const NAMES = ["a", "b", "c"];

export const mapValues = (object, transform) =>
  Array.isArray(object)
    ? object.map(transform)
    : Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value, key)]));

export function generateType(random, depth = 2) {
  if (depth <= 0 || random.nextBoolean(0.45)) return random.pick([STRING, STRING, NUMBER, NUMBER, BOOL]);
  const part = () => generateType(random, depth - 1);
  return random.pickWeighted([
    [4, () => listOf(part())],
    [2, () => setOf(part())],
    [3, () => mapOf(part())],
    [1, () => tupleOf(random.generateArray(0, 3, part))],
    [3, () => objectOf(Object.fromEntries(random.generateArray(0, 3, (index) => [NAMES[index], part()])))],
  ])();
}

/** Returns a variant of `type` that unifies with it only by conversion, or narrowly fails to. */
export function generateSimilarType(random, type) {
  const mutateType = (part) => (random.nextBoolean(0.5) ? generateSimilarType(random, part) : part);
  if (!type.element && !type.parts) return random.pick([STRING, STRING, NUMBER, BOOL]);
  if (type.parts) {
    const [first = STRING] = Object.values(type.parts);
    const collection = type.kind === "object" ? mapOf : random.pick([listOf, setOf]);
    return random.nextBoolean(0.4) ? collection(first) : { ...type, parts: mapValues(type.parts, mutateType) };
  }
  const element = mutateType(type.element);
  if (type.kind === "map")
    return random.nextBoolean(0.5) ? mapOf(element) : objectOf({ a: element, b: mutateType(element) });
  return random.pick([listOf(element), setOf(element), tupleOf([element, mutateType(element)])]);
}

/** Tests whether a value of `actualType` is usually valid where `targetType` is expected. */
export function isCompatibleType(actualType, targetType) {
  if (actualType.element && targetType.element)
    return (
      (actualType.kind === "map") === (targetType.kind === "map") &&
      isCompatibleType(actualType.element, targetType.element)
    );
  return formatType(actualType) === formatType(targetType);
}

/** Returns the type constraint's source. `optional` maps an attribute to its default's source, or "" for none. */
export function formatType({ kind, element, parts, optional = {} }) {
  if (element) return `${kind}(${formatType(element)})`;
  if (kind === "tuple") return `tuple([${parts.map(formatType).join(", ")}])`;
  if (kind !== "object") return kind;
  const attribute = ([name, part]) =>
    `${name} = ${name in optional ? `optional(${[formatType(part), optional[name]].filter(Boolean).join(", ")})` : formatType(part)}`;
  return `object({ ${Object.entries(parts).map(attribute).join(", ")} })`;
}
