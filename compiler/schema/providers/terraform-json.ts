// Converts the output of `terraform providers schema -json`, one entry at a time.
import { getOwnProperty, isRecord, mapRecord } from "../../../runtime/support/records.js";
import type {
  AttributeSchema,
  BlockSchema,
  FunctionSchema,
  NestedBlockSchema,
  Nesting,
  ParameterSchema,
  ProviderSchema,
  ResourceSchema,
} from "./model.js";
import { decodeType, getNestedType, type TypeJson } from "./types.js";

interface AttributeJson {
  type?: TypeJson;
  nested_type?: NestingJson & BlockJson;
  required?: boolean;
  optional?: boolean;
  computed?: boolean;
  sensitive?: boolean;
  write_only?: boolean;
}

interface NestingJson {
  nesting_mode: Nesting;
  min_items?: number;
  max_items?: number;
}

interface BlockJson {
  attributes?: Record<string, AttributeJson>;
  block_types?: Record<string, NestingJson & { block?: BlockJson }>;
}

interface ResourceJson {
  version?: number;
  block?: BlockJson;
}

interface ParameterJson {
  name: string;
  type: TypeJson;
  is_nullable?: boolean;
}

interface FunctionJson {
  parameters?: ParameterJson[];
  variadic_parameter?: ParameterJson;
  return_type: TypeJson;
}

interface ProviderJson {
  provider?: ResourceJson;
  resource_schemas?: Record<string, ResourceJson>;
  data_source_schemas?: Record<string, ResourceJson>;
  ephemeral_resource_schemas?: Record<string, ResourceJson>;
  functions?: Record<string, FunctionJson>;
}

const SECTIONS = {
  resource: "resource_schemas",
  data: "data_source_schemas",
  ephemeral: "ephemeral_resource_schemas",
  function: "functions",
} as const;

const NESTING_MODES: readonly Nesting[] = ["single", "group", "list", "set", "map"];

/**
 * Returns the providers of the parsed `document`. Throws a `TypeError` if it has another format. A malformed entry
 * throws one when it is looked up.
 */
export function convertProviderSchemas(document: unknown): ProviderSchema[] {
  const { format_version: formatVersion, provider_schemas: providers = {} } = isRecord(document) ? document : {};
  if (typeof formatVersion !== "string" || !formatVersion.startsWith("1.") || !isRecord(providers)) {
    throw new TypeError('Expected the output of "terraform providers schema -json", with format_version 1.x.');
  }
  return Object.entries(providers).map(([source, json]) => {
    if (!isRecord(json)) throw new TypeError(`The schema of provider "${source}" must be an object.`);
    return convertProvider(source, json);
  });
}

function convertProvider(source: string, provider: ProviderJson): ProviderSchema {
  const cache = new Map<unknown, unknown>();
  function convertEntry<Json, Schema>(
    name: string,
    json: Json | undefined,
    convert: (json: Json) => Schema,
  ): Schema | undefined {
    if (json === undefined) return undefined;
    try {
      return cache.getOrInsertComputed(json, () => convert(json)) as Schema;
    } catch (cause) {
      throw new TypeError(`Invalid schema for "${name}" of provider "${source}": ${(cause as Error).message}`, {
        cause,
      });
    }
  }
  const configuration = provider.provider?.block ?? {};
  return {
    source,
    getSchema: (kind, type) =>
      convertEntry(type, getOwnProperty(provider[SECTIONS[kind]] ?? {}, type), convertResource),
    getConfigurationSchema: () => convertEntry("provider", configuration, convertBlock)!,
    getFunction: (name) => convertEntry(name, getOwnProperty(provider.functions ?? {}, name), convertFunction),
    listNames: (kind) => Object.keys(provider[SECTIONS[kind]] ?? {}).sort(),
  };
}

function convertResource({ version = 0, block = {} }: ResourceJson): ResourceSchema {
  const id = block.attributes?.id;
  return { ...convertBlock(block), version, legacySdk: Boolean(id?.optional && id.computed) };
}

function convertBlock({ attributes = {}, block_types: blocks = {} }: BlockJson): BlockSchema {
  return {
    attributes: mapRecord(attributes, convertAttribute),
    blocks: mapRecord(blocks, (json) => convertNestedBlock(json, json.block ?? {})),
  };
}

function convertNestedBlock(json: NestingJson, block: BlockJson): NestedBlockSchema {
  const { nesting_mode: nesting, min_items: minItems = 0, max_items: maxItems = 0 } = json;
  if (!NESTING_MODES.includes(nesting)) throw new TypeError(`${JSON.stringify(nesting)} is not a nesting_mode.`);
  return { ...convertBlock(block), nesting, minItems, maxItems };
}

function convertAttribute(json: AttributeJson): AttributeSchema {
  const { required = false, optional = false, computed = false, sensitive = false } = json;
  const flags = { required, optional, computed, sensitive, writeOnly: json.write_only ?? false };
  if (!json.nested_type) return { type: decodeType(json.type!), ...flags };
  const nested = convertNestedBlock(json.nested_type, json.nested_type);
  return { type: getNestedType(nested), ...flags, nested };
}

function convertFunction(json: FunctionJson): FunctionSchema {
  return {
    parameters: (json.parameters ?? []).map(convertParameter),
    ...(json.variadic_parameter && { variadicParameter: convertParameter(json.variadic_parameter) }),
    returnType: decodeType(json.return_type),
  };
}

function convertParameter({ name, type, is_nullable: nullable = false }: ParameterJson): ParameterSchema {
  return { name, type: decodeType(type), nullable };
}
