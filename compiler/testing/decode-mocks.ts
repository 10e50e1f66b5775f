// Decodes `mock_provider` blocks, `.tfmock.hcl` files and overrides.
import { decodeStringSetting, getArgument } from "../config/settings.js";
import { createInvalidOverrideTargetError, createMissingMockSourceError } from "../diagnostics/messages/tests.js";
import { joinPaths } from "../files/paths.js";
import type { Block } from "../syntax/ast.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import type { SuiteContext } from "./context.js";
import { mockFileSchema } from "./language.js";
import type { MockData, MockProvider, Overrides } from "./model.js";
import {
  addUniqueEntry,
  decodeAddress,
  decodeKeyword,
  listFiles,
  readFileBlock,
  removeInstanceKeys,
} from "./syntax.js";

const MOCK_FILE = /^[^.].*\.tfmock\.(hcl|json)$/s;

/** By block type. Each `pattern` matches an address without instance keys. */
const OVERRIDE_TYPES = new Map([
  ["override_module", { argument: "outputs", noun: "module", pattern: /^module\.[^.]+(\.module\.[^.]+)*$/ }],
  ["override_data", { argument: "values", noun: "data source", pattern: /^(module\.[^.]+\.)*data\.[^.]+\.[^.]+$/ }],
  [
    "override_resource",
    { argument: "values", noun: "managed resource", pattern: /^(module\.[^.]+\.)*(?!module\.|data\.)[^.]+\.[^.]+$/ },
  ],
]);

function decodeIsUsedInPlan(block: Block, defaultValue: boolean): boolean {
  const command = decodeKeyword(block, "override_during", ["plan", "apply"]);
  return command ? command === "plan" : defaultValue;
}

function decodeMockData(block: Block, argument: string, isUsedInPlan: boolean): MockData {
  return {
    values: getArgument(block, argument),
    isUsedInPlan: decodeIsUsedInPlan(block, isUsedInPlan),
    span: getHeaderSpan(block),
  };
}

/** Decodes the overrides among the blocks of `parent`. `isUsedInPlan` is the default of their `override_during`. */
export function decodeOverrides(parent: Block, isUsedInPlan = false): Overrides {
  const overrides = new Map<string, MockData>();
  for (const block of parent.body.blocks) {
    const type = OVERRIDE_TYPES.get(block.type);
    if (!type) continue;
    const target = getArgument(block, "target")!;
    const address = decodeAddress(target);
    if (!type.pattern.test(removeInstanceKeys(address)))
      throw createInvalidOverrideTargetError(target, block.type, type.noun);
    addUniqueEntry(overrides, address, decodeMockData(block, type.argument, isUsedInPlan), block);
  }
  return overrides;
}

function decodeMockBody(parent: Block, isUsedInPlan: boolean): MockProvider {
  const types = new Map<string, MockData>();
  for (const block of parent.body.blocks.filter(({ type }) => type.startsWith("mock_"))) {
    const type = (block.type === "mock_data" ? "data." : "") + block.labels[0];
    addUniqueEntry(types, type, decodeMockData(block, "defaults", isUsedInPlan), block);
  }
  return { types, overrides: decodeOverrides(parent, isUsedInPlan) };
}

/** Returns the files of the `source` directory of `block` as one block, in which duplicates are errors. */
function readMockSource(block: Block, source: string, context: SuiteContext): Block {
  const { fileSystem, directory, limits } = context;
  if (fileSystem.kind(joinPaths(directory, source)) !== "directory")
    throw createMissingMockSourceError(getArgument(block, "source")!, source);
  const blocks = listFiles(context, source, MOCK_FILE).flatMap(
    (path) => readFileBlock(fileSystem, joinPaths(directory, path), mockFileSchema, limits).body.blocks,
  );
  return { ...block, body: { ...block.body, blocks } };
}

/** The blocks in `block` take precedence over those in its `source` directory. */
export function decodeMockProvider(block: Block, context: SuiteContext): MockProvider {
  const isUsedInPlan = decodeIsUsedInPlan(block, false);
  const inline = decodeMockBody(block, isUsedInPlan);
  const source = decodeStringSetting(block, "source", context.evaluate);
  if (source === undefined) return inline;
  const shared = decodeMockBody(readMockSource(block, source, context), isUsedInPlan);
  return {
    types: new Map([...shared.types, ...inline.types]),
    overrides: new Map([...shared.overrides, ...inline.overrides]),
  };
}
