// The other ways in which Nomad and Packer declare variables and locals.
//
//   variables { region = "eu" }        →    variable "region" { default = "eu" }
//   local "name" { expression = 1 }    →    locals { name = 1 }
import { getArgument } from "../../config/settings.js";
import type { Argument, Block, Body } from "../../syntax/ast.js";
import { findReferences } from "../../syntax/references.js";
import { createSyntheticNode } from "../../syntax/synthetic-nodes.js";

function hasReference({ arguments: bodyArguments, blocks }: Body, rootName: string): boolean {
  return (
    bodyArguments.some(({ value }) => findReferences(value).some(({ root }) => root.name === rootName)) ||
    blocks.some(({ body }) => hasReference(body, rootName))
  );
}

/** Returns a block of `type` that spans `argument`, and has only that argument. */
function createBlock(type: string, labels: string[], argument: Argument): Block {
  const body = createSyntheticNode(argument, { kind: "body", arguments: [argument], blocks: [] });
  return createSyntheticNode(argument, { kind: "block", type, labels, headerEnd: argument.start, body });
}

function expandBlock(block: Block): Block[] | undefined {
  const { type, labels, body } = block;
  if (type === "variables" && labels.length === 0 && body.blocks.length === 0)
    return body.arguments.map((argument) => createBlock("variable", [argument.name], { ...argument, name: "default" }));
  const value =
    type === "local" && labels.length === 1 && body.arguments.length === 1 && getArgument(block, "expression");
  return value ? [createBlock("locals", [], { ...body.arguments[0], name: labels[0] })] : undefined;
}

/**
 * Returns the top-level blocks of `file` with the shorthands expanded. A block is data if `isData` accepts its type, or
 * if the file never refers to what it would declare.
 */
export function expandShorthands(file: Body, isData: (type: string) => boolean): Block[] {
  const isUsed = new Map<string, boolean>();
  return file.blocks.flatMap((block) => {
    const expanded = isData(block.type) ? undefined : expandBlock(block);
    const rootName = block.type === "local" ? "local" : "var";
    return expanded && isUsed.getOrInsertComputed(rootName, () => hasReference(file, rootName)) ? expanded : [block];
  });
}
