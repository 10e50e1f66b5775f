// Decodes `resource`, `data` and `ephemeral` blocks.
import * as messages from "../diagnostics/messages/declarations.js";
import { createDuplicateProviderKeyError } from "../diagnostics/messages/provider-configs.js";
import { getSchemaEntry, type BodySchema } from "../schema/body-schema.js";
import type { BlockSchema } from "../schema/providers/model.js";
import { getNestedBlockSchema } from "../schema/providers/types.js";
import type { Block, Expression } from "../syntax/ast.js";
import { toStaticReference } from "../syntax/references.js";
import { createSyntheticNode, getHeaderSpan } from "../syntax/synthetic-nodes.js";
import { configurationFileSchema, provisionerSchema } from "./language.js";
import type { Declaration, NestedBlock, Resource, ResourceBody } from "./model.js";
import type { ModuleProviders } from "./providers.js";
import { checkProvisioners, getProvisioningExpressions } from "./provisioners.js";
import {
  decodeBoolSetting,
  decodeCheckRules,
  decodeDependsOn,
  decodeExpansion,
  getArgument,
  getBlocks,
  getNonMetaArguments,
  getStaticListItems,
  type Evaluator,
} from "./settings.js";
import { isTerraformData, TERRAFORM_DATA_BLOCKS } from "./terraform-data.js";
import { decodeIgnoreChanges, decodeProviderConfiguration } from "./traversals.js";

function decodeIterator(block: Block): string {
  const iterator = getArgument(block, "iterator");
  if (!iterator) return block.labels[0];
  if (iterator.kind === "variable") return iterator.name;
  throw toStaticReference(iterator)
    ? messages.createInvalidIteratorError(iterator)
    : messages.createStaticReferenceRequiredError(iterator);
}

function decodeNestedBlock(block: Block, parentSchema: BlockSchema | undefined): NestedBlock {
  const span = getHeaderSpan(block);
  const isDynamic = block.type === "dynamic";
  const content = isDynamic ? getBlocks(block, "content")[0] : block;
  if (!content) throw messages.createMissingContentError(span);
  const schema = parentSchema && getNestedBlockSchema(parentSchema, isDynamic ? block.labels[0] : block.type);
  const blocks = content.body.blocks.map((child) => decodeNestedBlock(child, schema));
  const body = { arguments: content.body.arguments, blocks, schema };
  if (!isDynamic) {
    const labels = block.labels.map((value) => createSyntheticNode(span, { kind: "literal", value }));
    return { type: block.type, labels, body, dynamic: undefined, span };
  }
  const dynamic = { forEach: getArgument(block, "for_each")!, iterator: decodeIterator(block) };
  return { type: block.labels[0], labels: getStaticListItems(getArgument(block, "labels")), body, dynamic, span };
}

/** Returns the body of `block` without the meta-arguments and blocks that `metaSchema` lists. */
export function decodeResourceBody(
  block: Block,
  metaSchema: BodySchema,
  schema: BlockSchema | undefined,
): ResourceBody {
  const isMetaBlock = (type: string): boolean =>
    type !== "dynamic" && getSchemaEntry(metaSchema.blocks, type) !== undefined;
  const blocks = block.body.blocks.flatMap((child) => {
    if (child.type === "dynamic" && isMetaBlock(child.labels[0]))
      throw messages.createDynamicMetaBlockError(getHeaderSpan(child), child.labels[0]);
    return child.type === "_" ? child.body.blocks : isMetaBlock(child.type) ? [] : [child];
  });
  return {
    arguments: getNonMetaArguments(block, metaSchema),
    blocks: blocks.map((child) => decodeNestedBlock(child, schema)),
    schema,
  };
}

/** Returns the instance key of a reference such as `aws.regional[each.key]`. */
const getProviderKey = (provider: Expression | undefined): Expression | undefined =>
  provider?.kind === "index" ? provider.key : undefined;

/** Decodes a `providers` argument, of a module call or of a run block. */
export function decodeProviderMap(providers: Expression | undefined): Map<string, string> {
  if (providers && providers.kind !== "object") throw messages.createInvalidProviderError(providers);
  const map = new Map<string, string>();
  for (const { key, value } of providers?.items ?? []) {
    const name = decodeProviderConfiguration(key);
    if (map.has(name)) throw createDuplicateProviderKeyError(key, name);
    map.set(name, decodeProviderConfiguration(value));
  }
  return map;
}

export function decodeProviderKeys(providers: Expression | undefined): Map<string, Expression> {
  const items = providers?.kind === "object" ? providers.items.filter(({ value }) => getProviderKey(value)) : [];
  return new Map(items.map(({ key, value }) => [decodeProviderConfiguration(key), getProviderKey(value)!]));
}

function checkLifecycle(lifecycle: Block, mode: string, evaluate: Evaluator | undefined): void {
  const first = lifecycle.body.arguments.find(({ name }) => name !== "enabled");
  if (first && mode !== "resource") throw messages.createLifecycleArgumentError(first, mode, first.name);
  for (const name of ["create_before_destroy", "destroy"]) decodeBoolSetting(lifecycle, name, evaluate);
}

export function decodeResource(
  block: Block,
  declaration: Declaration,
  providers: ModuleProviders,
  evaluate: Evaluator | undefined,
  checkName?: string,
): Resource {
  const mode = block.type as Resource["mode"];
  const schema = configurationFileSchema.blocks![mode];

  const providerArgument = getArgument(block, "provider");
  const configuration = providerArgument && decodeProviderConfiguration(providerArgument);
  const provider = providers.resolve(mode, block.labels[0], configuration?.split(".")[0]);
  const lifecycle = getBlocks(block, "lifecycle").at(0);
  if (lifecycle) checkLifecycle(lifecycle, mode, evaluate);
  const expansion = decodeExpansion(block);
  if (expansion && checkName !== undefined) {
    throw messages.createScopedExpansionError(expansion.expression, expansion.kind);
  }

  if (mode === "resource") checkProvisioners(block);
  const providerKey = getProviderKey(providerArgument);
  const blockSchema = isTerraformData({ mode, type: block.labels[0] }) ? TERRAFORM_DATA_BLOCKS : provider.schema;
  const provisioning =
    mode === "resource" ? [...getBlocks(block, "connection"), ...getBlocks(block, "provisioner")] : [];
  const replaceTriggeredBy = getStaticListItems(lifecycle && getArgument(lifecycle, "replace_triggered_by"));
  return {
    ...declaration,
    mode,
    type: block.labels[0],
    provider,
    providerConfiguration: configuration ?? provider.localName,
    providerKey,
    preventDestroy: (lifecycle && decodeBoolSetting(lifecycle, "prevent_destroy", evaluate)) ?? false,
    expansion,
    body: { ...decodeResourceBody(block, schema, blockSchema), schema: provider.schema },
    provisioners: provisioning
      .filter(({ type }) => type === "provisioner")
      .map((child) => ({ type: child.labels[0], body: decodeResourceBody(child, provisionerSchema, undefined) })),
    preconditions: decodeCheckRules(lifecycle, "precondition"),
    postconditions: decodeCheckRules(lifecycle, "postcondition"),
    dependsOn: decodeDependsOn(block),
    ignoreChanges: decodeIgnoreChanges(lifecycle && getArgument(lifecycle, "ignore_changes")),
    replaceTriggeredBy,
    applyTimeExpressions: [
      ...replaceTriggeredBy,
      ...(providerKey ? [providerKey] : []),
      ...provisioning.flatMap(getProvisioningExpressions),
    ],
    check: checkName,
  };
}
