// Writes the format of compiler/schema/providers/compact-format.ts.
import { deflateRawSync } from "node:zlib";
import { ATTRIBUTE_FLAGS, CONFIGURATION_KEY } from "../../dist/compiler/schema/providers/compact-format.js";
import { encodeType } from "../../dist/compiler/schema/providers/types.js";
import { mapRecord, getOwnProperty } from "../../dist/runtime/support/records.js";

/** In characters. A larger page compresses better, and makes a lookup slower. */
const PAGE_SIZE = 12_000;

function encodeBlockTable(root, rootDefaults = {}) {
  const indexes = new Map();
  const encodeNestedBlock = (block) => [addBlock(block, {}), block.nesting, block.minItems, block.maxItems];
  function encodeAttribute(attribute, defaultValue) {
    const flags = ATTRIBUTE_FLAGS.reduce((bits, flag, index) => bits | (attribute[flag] << index), 0);
    const type = attribute.nested ? { nested: encodeNestedBlock(attribute.nested) } : encodeType(attribute.type);
    return defaultValue === undefined ? [flags, type] : [flags, type, defaultValue];
  }
  function addBlock({ attributes, blocks }, defaults) {
    const block = [
      mapRecord(attributes, (attribute, name) => encodeAttribute(attribute, getOwnProperty(defaults, name))),
    ];
    if (Object.keys(blocks).length > 0) block.push(mapRecord(blocks, encodeNestedBlock));
    return indexes.getOrInsert(JSON.stringify(block), indexes.size);
  }
  addBlock(root, rootDefaults);
  return Array.from(indexes.keys(), (text) => JSON.parse(text));
}

function encodeFunction({ returnType, parameters, variadicParameter }) {
  const encodeParameter = ({ name, type, nullable }) => [name, encodeType(type), nullable];
  const signature = [encodeType(returnType), parameters.map(encodeParameter)];
  return variadicParameter ? [...signature, encodeParameter(variadicParameter)] : signature;
}

/** `defaults` is `{ [resourceType]: { [attribute]: value } }`, for managed resources. */
export function encodeProvider(provider, { version, license, defaults = {}, pageSize = PAGE_SIZE }) {
  const entries = new Map([[CONFIGURATION_KEY, encodeBlockTable(provider.getConfigurationSchema())]]);
  for (const kind of ["resource", "data", "ephemeral"]) {
    for (const type of provider.listNames(kind)) {
      const schema = provider.getSchema(kind, type);
      const table = encodeBlockTable(schema, kind === "resource" ? getOwnProperty(defaults, type) : undefined);
      entries.set(`${kind}.${type}`, [schema.version, Number(schema.legacySdk), table]);
    }
  }
  for (const name of provider.listNames("function")) {
    entries.set(`function.${name}`, encodeFunction(provider.getFunction(name)));
  }
  const pages = {};
  let firstKey;
  for (const key of [...entries.keys()].sort()) {
    if (firstKey === undefined || pages[firstKey].length >= pageSize) pages[(firstKey = key)] = "\n";
    pages[firstKey] += `${key} ${JSON.stringify(entries.get(key))}\n`;
  }
  const compressPage = (text) => deflateRawSync(text, { level: 9 }).toBase64();
  return { source: provider.source, version, license, pages: mapRecord(pages, compressPage) };
}
