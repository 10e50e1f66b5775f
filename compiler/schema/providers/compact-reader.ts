// Reads the compact format, one entry at a time.
import { mapRecord } from "../../../runtime/support/records.js";
import {
  ATTRIBUTE_FLAGS,
  CONFIGURATION_KEY,
  type BlockTable,
  type CompactAttribute,
  type CompactFunction,
  type CompactNestedBlock,
  type CompactParameter,
  type CompactProviderSchema,
  type CompactResource,
} from "./compact-format.js";
import type {
  AttributeSchema,
  BlockSchema,
  FunctionSchema,
  NestedBlockSchema,
  ParameterSchema,
  ProviderSchema,
  ResourceSchema,
} from "./model.js";
import { decodeType, getNestedType } from "./types.js";

/** `inflate` decompresses raw DEFLATE: `inflateSync` of fflate, or `inflateRawSync` of `node:zlib`. */
export function readCompactSchema(
  { source, version, pages }: CompactProviderSchema,
  inflate: (bytes: Uint8Array) => Uint8Array,
): ProviderSchema {
  const firstKeys = Object.keys(pages);
  const pageTexts = new Map<string, string>();
  const entries = new Map<string, unknown>();

  function readPage(firstKey: string): string {
    return pageTexts.getOrInsertComputed(firstKey, () =>
      new TextDecoder().decode(inflate(Uint8Array.fromBase64(pages[firstKey]))),
    );
  }

  function readEntry<Compact, Schema>(key: string, decode: (entry: Compact) => Schema): Schema | undefined {
    return entries.getOrInsertComputed(key, () => {
      const firstKey = firstKeys.findLast((candidate) => candidate <= key);
      if (firstKey === undefined || /\s/.test(key)) return undefined;
      const text = readPage(firstKey);
      const prefix = `\n${key} `;
      const start = text.indexOf(prefix);
      if (start < 0) return undefined;
      return decode(JSON.parse(text.slice(start + prefix.length, text.indexOf("\n", start + 1))));
    }) as Schema | undefined;
  }

  return {
    source,
    version,
    getSchema: (kind, type) => readEntry(`${kind}.${type}`, decodeResource),
    getConfigurationSchema: () => readEntry(CONFIGURATION_KEY, decodeBlockTable)!,
    getFunction: (name) => readEntry(`function.${name}`, decodeFunction),
    listNames(kind) {
      const pattern = new RegExp(`(?<=\\n${kind}\\.)\\S+`, "g");
      return firstKeys.flatMap((firstKey) => readPage(firstKey).match(pattern) ?? []);
    },
  };
}

function decodeResource([version, legacySdk, table]: CompactResource): ResourceSchema {
  return { ...decodeBlockTable(table), version, legacySdk: legacySdk === 1 };
}

function decodeBlockTable(table: BlockTable): BlockSchema {
  const decoded: BlockSchema[] = [];

  function decodeNestedBlock([blockIndex, nesting, minItems, maxItems]: CompactNestedBlock): NestedBlockSchema {
    return { ...decoded[blockIndex], nesting, minItems, maxItems };
  }

  function decodeAttribute([flags, type, value]: CompactAttribute): AttributeSchema {
    const attribute: { -readonly [Key in keyof AttributeSchema]?: AttributeSchema[Key] } = {};
    if (typeof type === "object" && "nested" in type) {
      attribute.nested = decodeNestedBlock(type.nested);
      attribute.type = getNestedType(attribute.nested);
    } else attribute.type = decodeType(type);
    ATTRIBUTE_FLAGS.forEach((flag, index) => (attribute[flag] = (flags & (1 << index)) !== 0));
    if (value !== undefined) attribute.default = value;
    return attribute as AttributeSchema;
  }

  for (const [attributes, blocks = {}] of table) {
    decoded.push({ attributes: mapRecord(attributes, decodeAttribute), blocks: mapRecord(blocks, decodeNestedBlock) });
  }
  return decoded.at(-1)!;
}

function decodeFunction([returnType, parameters, variadic]: CompactFunction): FunctionSchema {
  return {
    parameters: parameters.map(decodeParameter),
    ...(variadic && { variadicParameter: decodeParameter(variadic) }),
    returnType: decodeType(returnType),
  };
}

function decodeParameter([name, type, nullable]: CompactParameter): ParameterSchema {
  return { name, type: decodeType(type), nullable };
}
