// `terraform_data`, the one resource whose schema needs no provider.
import { anyType } from "../../runtime/values/types.js";
import type { BlockSchema } from "../schema/providers/model.js";
import type { Resource, ResourceBody } from "./model.js";

export const TERRAFORM_DATA_ARGUMENTS: readonly string[] = ["input", "triggers_replace"];
export const TERRAFORM_DATA_ATTRIBUTES: readonly string[] = ["id", "input", "output", "triggers_replace"];

export const STORE_ARGUMENTS: readonly string[] = ["input", "version", "sensitive", "replace"];

const storeInput = {
  type: anyType,
  required: false,
  optional: true,
  computed: false,
  sensitive: false,
  writeOnly: true,
};

/** Describes only what evaluating the body needs: that the `input` of the `store` block is write-only. */
export const TERRAFORM_DATA_BLOCKS: BlockSchema = {
  attributes: {},
  blocks: { store: { nesting: "single", minItems: 0, maxItems: 1, attributes: { input: storeInput }, blocks: {} } },
};

/** `store` is an attribute only if the block is present, so that other instances have Terraform 1.15's type. */
export function listTerraformDataAttributes({ blocks }: ResourceBody): readonly string[] {
  return blocks.length > 0 ? [...TERRAFORM_DATA_ATTRIBUTES, "store"] : TERRAFORM_DATA_ATTRIBUTES;
}

export const isTerraformData = ({ mode, type }: Pick<Resource, "mode" | "type">): boolean =>
  mode === "resource" && type === "terraform_data";
