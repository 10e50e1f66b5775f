// JSON syntax writes blocks and arguments alike, so parsing a resource needs the schema of its provider.
import type { Limits } from "../../runtime/support/limit-options.js";
import { mapRecord } from "../../runtime/support/records.js";
import type { BlockSchema, BodySchema } from "../schema/body-schema.js";
import type { BlockSchema as ProviderBlockSchema } from "../schema/providers/model.js";
import { getNestedBlockSchema } from "../schema/providers/types.js";
import type { Argument, SourceFile } from "../syntax/ast.js";
import { toArgument } from "../syntax/json/expressions.js";
import { readJson, type JsonProperty, type JsonValue } from "../syntax/json/read.js";
import { configurationFileSchema, providerBody } from "./language.js";
import type { Resource } from "./model.js";
import type { ModuleProviders } from "./providers.js";
import { isTerraformData, TERRAFORM_DATA_BLOCKS } from "./terraform-data.js";

/** Returns the values of the properties `name` in `json`, which is an object or an array of objects. */
function getPropertyValues(json: JsonValue, name: string): JsonValue[] {
  return listProperties(json).flatMap((property) => (property.name.value === name ? property.value : []));
}

function listProperties(json: JsonValue): readonly JsonProperty[] {
  return json.kind === "array" ? json.items.flatMap(listProperties) : json.kind === "object" ? json.properties : [];
}

/** Returns the entries of `required_providers`, which must be known before the resources of any file are parsed. */
export function readJsonRequirements(file: SourceFile, limits: Limits): Argument[] {
  if (!file.text.includes("required_providers")) return [];
  return getPropertyValues(readJson(file, limits), "terraform")
    .flatMap((terraform) => getPropertyValues(terraform, "required_providers"))
    .flatMap(listProperties)
    .map((property) => toArgument(property, "text", limits));
}

/** Extends `base` with the block types of `schema`. An attribute that accepts blocks is written as a value in JSON. */
function addProviderBlocks(base: BodySchema, schema: ProviderBlockSchema): BodySchema {
  const selectNestedSchema = (type: string): BodySchema => {
    const nested = getNestedBlockSchema(schema, type);
    return nested ? addProviderBlocks(providerBody, nested) : providerBody;
  };
  const dynamic: BlockSchema = {
    ...providerBody.blocks!.dynamic,
    selectBodySchema: ([type]) => ({ ...providerBody.blocks!.dynamic, blocks: { content: selectNestedSchema(type) } }),
  };
  const blocks = mapRecord(schema.blocks, ({ nesting }, type): BlockSchema => ({
    labels: nesting === "map" ? ["key"] : [],
    selectBodySchema: () => selectNestedSchema(type),
  }));
  return { ...base, blocks: { ...blocks, ...base.blocks, dynamic } };
}

function getProviderName(json: JsonValue): string | undefined {
  const provider = getPropertyValues(json, "provider").at(0);
  return provider?.kind === "string" ? provider.value.split(".")[0] : undefined;
}

/** Returns the schema of a `.tf.json` file in the module that has `providers`. */
export function createJsonFileSchema(providers: ModuleProviders): BodySchema {
  const { check } = configurationFileSchema.blocks!;
  const extendResource = (mode: Resource["mode"], base = configurationFileSchema.blocks![mode]): BlockSchema => ({
    ...base,
    selectBodySchema([type], json) {
      const { schema } = providers.resolve(mode, type, getProviderName(json));
      const blockSchema = isTerraformData({ mode, type }) ? TERRAFORM_DATA_BLOCKS : schema;
      return blockSchema ? addProviderBlocks(base, blockSchema) : base;
    },
  });
  return {
    blocks: {
      ...configurationFileSchema.blocks,
      resource: extendResource("resource"),
      data: extendResource("data"),
      ephemeral: extendResource("ephemeral"),
      check: { ...check, blocks: { ...check.blocks, data: extendResource("data", check.blocks!.data) } },
    },
  };
}
