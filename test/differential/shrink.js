import { literal, renderCase } from "./tree.js";

const MAX_CANDIDATES_PER_BATCH = 40;

const getChildren = (node) => (node.parts ?? []).filter((part) => typeof part !== "string");
export const getDescendants = (node) => getChildren(node).flatMap((child) => [child, ...getDescendants(child)]);

function shrinkValue(value) {
  if (typeof value === "string") return value.length > 1 ? ["a"] : [];
  if (typeof value !== "object" || value === null) return [];
  const rebuild = (entries) => (Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries));
  const entries = Object.entries(value);
  return entries.flatMap(([key, item], index) => [
    rebuild(entries.toSpliced(index, 1)),
    ...shrinkValue(item).map((smaller) => rebuild(entries.with(index, [key, smaller]))),
  ]);
}

/** Returns every tree that one simplification of `node` produces. */
function shrinkNode(node) {
  if (node.data) {
    const smaller = shrinkValue(node.data.value).map((value) => ({ ...node, data: { ...node.data, value } }));
    return node.isVariable && !node.mustBeReference ? [literal(node.data.value), ...smaller] : smaller;
  }
  const withSimplerChild = node.parts.flatMap((part, index) =>
    typeof part === "string" || part.mustBeReference
      ? []
      : [...shrinkNode(part), ...[true, false, 1, "a", []].map(literal)].map((mutateType) => ({
          ...node,
          parts: node.parts.with(index, mutateType),
        })),
  );
  // Remove a list item or an operand together with the preceding separator.
  const shorter = node.parts.flatMap((part, index) =>
    /^(, | (&&|\|\||[-+*/%]|if) )$/.test(part) && typeof node.parts[index + 1] === "object"
      ? [{ ...node, parts: node.parts.toSpliced(index, 2) }]
      : [],
  );
  return [...getDescendants(node), ...shorter, ...withSimplerChild];
}

function measureTree(tree) {
  const { expr, vars } = renderCase(tree);
  return expr.length + JSON.stringify(vars).length;
}

/** Shrinks all `findings` together, one batch per iteration. `createChecks` maps trees to functions that return a finding, if any. */
export function shrink(findings, createChecks) {
  const searches = findings.map((finding) => ({ finding }));
  for (
    let activeSearches = searches;
    activeSearches.length > 0;
    activeSearches = activeSearches.filter(({ queue }) => queue?.length !== 0)
  ) {
    const candidates = activeSearches.map((search) => {
      const limit = measureTree(search.finding.tree);
      search.queue ??= shrinkNode(search.finding.tree)
        .map((tree) => ({ tree, size: measureTree(tree) }))
        .filter(({ size }) => size < limit)
        .sort((a, b) => a.size - b.size)
        .map(({ tree }) => tree);
      return search.queue.splice(0, MAX_CANDIDATES_PER_BATCH);
    });
    const checks = createChecks(candidates.flat());
    activeSearches.forEach((search, index) => {
      let smaller;
      for (const check of checks.splice(0, candidates[index].length)) smaller ??= check();
      if (smaller) Object.assign(search, { finding: smaller, queue: undefined });
    });
  }
  return searches.map(({ finding }) => finding);
}
