// Decodes a `.tftest.hcl` or `.tftest.json` file.
import { createDeclaration } from "../config/declarations.js";
import type { InputVariable } from "../config/index.js";
import { decodeVariableBlock } from "../config/named-values.js";
import { decodeProviderMap } from "../config/resources.js";
import {
  decodeBoolSetting,
  decodeCheckRules,
  decodeStringSetting,
  getArgument,
  getBlocks,
  getStaticListItems,
} from "../config/settings.js";
import * as messages from "../diagnostics/messages/tests.js";
import { joinPaths } from "../files/paths.js";
import type { Argument, Block, Expression } from "../syntax/ast.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import type { SuiteContext } from "./context.js";
import { decodeMockProvider, decodeOverrides } from "./decode-mocks.js";
import { testFileSchema } from "./language.js";
import type { MockProvider, PlanOptions, RunBlock, TestFile } from "./model.js";
import { addUniqueEntry, decodeAddress, decodeKeyword, readFileBlock, removeInstanceKeys } from "./syntax.js";

const RUN_NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

/** Matches the address at the start of a reference, without the attributes that follow it. */
const SUBJECT_ADDRESS = /^(?:(?:var|output|check)\.[^.[]+|(?:data\.)?[^.[]+\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?)/;

const getVariables = (parent: Block): readonly Argument[] => getBlocks(parent, "variables")[0]?.body.arguments ?? [];

function decodeExpectedFailure(expression: Expression): string {
  const reference = decodeAddress(expression);
  return SUBJECT_ADDRESS.exec(reference)?.[0] ?? reference;
}

function decodePlanOptions(block: Block | undefined, { evaluate }: SuiteContext): PlanOptions {
  if (!block) return { isRefreshOnly: false, replacedAddresses: [], targets: [] };
  const decodeAddresses = (name: string): string[] => getStaticListItems(getArgument(block, name)).map(decodeAddress);
  const isRefreshOnly = decodeKeyword(block, "mode", ["normal", "refresh-only"]) === "refresh-only";
  if (decodeBoolSetting(block, "refresh", evaluate) === false && isRefreshOnly)
    throw messages.createIncompatiblePlanOptionsError(getHeaderSpan(block));
  return {
    isRefreshOnly,
    replacedAddresses: decodeAddresses("replace"),
    targets: decodeAddresses("target").map(removeInstanceKeys),
  };
}

function decodeRun(
  block: Block,
  providers: TestFile["providers"],
  isParallel: boolean,
  context: SuiteContext,
): RunBlock {
  const [name] = block.labels;
  if (!RUN_NAME.test(name)) throw messages.createInvalidRunNameError(getHeaderSpan(block), name);
  const module = getBlocks(block, "module").at(0);
  const providersArgument = getArgument(block, "providers");
  const providerMap = decodeProviderMap(providersArgument);
  for (const provider of providerMap.values())
    if (!providers.has(provider)) throw messages.createMissingProviderDefinitionError(providersArgument!, provider);
  return {
    name,
    command: decodeKeyword(block, "command", ["plan", "apply"]) ?? "apply",
    module: module && { source: getArgument(module, "source")!, version: getArgument(module, "version") },
    stateKey: decodeStringSetting(block, "state_key", context.evaluate),
    isParallel: decodeBoolSetting(block, "parallel", context.evaluate) ?? isParallel,
    variables: getVariables(block),
    providers: providerMap,
    overrides: decodeOverrides(block),
    planOptions: decodePlanOptions(getBlocks(block, "plan_options").at(0), context),
    assertions: decodeCheckRules(block, "assert"),
    expectedFailures: new Map(
      getStaticListItems(getArgument(block, "expect_failures")).map((item) => [decodeExpectedFailure(item), item]),
    ),
  };
}

function decodeProviders(file: Block, context: SuiteContext): TestFile["providers"] {
  const providers = new Map<string, MockProvider | undefined>();
  for (const block of file.body.blocks.filter(({ type }) => type.endsWith("provider"))) {
    const alias = decodeStringSetting(block, "alias", context.evaluate);
    const mock = block.type === "mock_provider" ? decodeMockProvider(block, context) : undefined;
    addUniqueEntry(providers, block.labels[0] + (alias ? `.${alias}` : ""), mock, block);
  }
  return providers;
}

/** `path` is relative to the directory of the module under test. */
export function loadTestFile(path: string, context: SuiteContext): TestFile {
  const { fileSystem, directory, limits, evaluate } = context;
  const file = readFileBlock(fileSystem, joinPaths(directory, path), testFileSchema, limits);
  const providers = decodeProviders(file, context);
  const declarations = new Map<string, InputVariable>();
  for (const block of getBlocks(file, "variable"))
    addUniqueEntry(
      declarations,
      block.labels[0],
      decodeVariableBlock(block, createDeclaration(block), evaluate),
      block,
    );
  const isParallel = getBlocks(file, "test").some((block) => decodeBoolSetting(block, "parallel", evaluate));
  const runs = new Map<string, RunBlock>();
  for (const block of getBlocks(file, "run"))
    addUniqueEntry(runs, block.labels[0], decodeRun(block, providers, isParallel, context), block);
  return {
    path,
    variables: new Map(getVariables(file).map(({ name, value }) => [name, value])),
    declarations,
    providers,
    overrides: decodeOverrides(file),
    runs: [...runs.values()],
  };
}
