// Merges the blocks of override files (`override.tf`, `*_override.tf`) into the original declarations.
import { createDependsOnOverrideError } from "../diagnostics/messages/declarations.js";
import type { Argument, Block } from "../syntax/ast.js";
import { createSyntheticNode } from "../syntax/synthetic-nodes.js";
import { getBlocks } from "./settings.js";

/** The block types whose contents are merged. Any other nested block replaces all blocks of its type. */
const MERGED_BLOCK_TYPES = ["lifecycle", "_"];

/** An argument and a block of the same name replace each other, because JSON syntax does not distinguish them. */
function getItemName(item: Argument | Block): string {
  if (item.kind === "argument") return item.name;
  return item.type === "dynamic" ? item.labels[0] : item.type;
}

/** Throws if `override` sets `depends_on` to anything but an empty list. */
export function checkOverride(override: Block): void {
  const dependsOn = override.body.arguments.find(({ name }) => name === "depends_on");
  if (dependsOn && (dependsOn.value.kind !== "tuple" || dependsOn.value.items.length > 0))
    throw createDependsOnOverrideError(dependsOn);
}

/** Returns the items that replace others by name. An override's empty `depends_on` does not replace the original. */
function getReplaceableItems({ type, body }: Block, isOverride: boolean): (Argument | Block)[] {
  const ignoresDependsOn = isOverride && type !== "_";
  return [
    ...body.arguments.filter(({ name }) => !ignoresDependsOn || name !== "depends_on"),
    ...body.blocks.filter((child) => !MERGED_BLOCK_TYPES.includes(child.type)),
  ];
}

/** Merges the first block in `layers` with the overrides that follow it. For each name, the last layer wins. */
export function applyOverrides(layers: readonly Block[]): Block {
  const [base] = layers;
  if (layers.length === 1) return base;
  const itemsByLayer = layers.map((layer) => getReplaceableItems(layer, layer !== base));
  const lastLayer = new Map(itemsByLayer.flatMap((items, layer) => items.map((item) => [getItemName(item), layer])));
  const retainedItems = itemsByLayer.flatMap((items, layer) =>
    items.filter((item) => lastLayer.get(getItemName(item)) === layer),
  );
  for (const type of MERGED_BLOCK_TYPES) {
    const nestedLayers = layers.flatMap((layer) => getBlocks(layer, type));
    if (nestedLayers.length > 0) retainedItems.push(applyOverrides(nestedLayers));
  }
  const body = createSyntheticNode(base.body, {
    kind: "body",
    arguments: retainedItems.filter((item) => item.kind === "argument"),
    blocks: retainedItems.filter((item) => item.kind === "block"),
  });
  return createSyntheticNode(base, {
    kind: "block",
    type: base.type,
    labels: base.labels,
    headerEnd: base.headerEnd,
    body,
  });
}
