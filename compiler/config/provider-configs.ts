// Decodes `provider` blocks.
import { isIdentifier } from "../../runtime/support/strings.js";
import * as messages from "../diagnostics/messages/provider-configs.js";
import type { Block } from "../syntax/ast.js";
import { getHeaderSpan } from "../syntax/synthetic-nodes.js";
import { providerConfigSchema } from "./language.js";
import type { ProviderConfig } from "./model.js";
import type { ModuleProviders } from "./providers.js";
import { decodeResourceBody } from "./resources.js";
import { decodeExpansion, decodeStringSetting, getArgument, type Evaluator } from "./settings.js";

const RESERVED_ARGUMENTS = ["count", "depends_on", "source"];

/** Returns the key of a `provider` block in its module, such as `aws` or `aws.west`. */
export function decodeProviderKey(block: Block, evaluate: Evaluator | undefined): string {
  const alias = decodeStringSetting(block, "alias", evaluate);
  if (alias === undefined) return block.labels[0];
  if (!isIdentifier(alias)) throw messages.createInvalidAliasError(getArgument(block, "alias")!, alias);
  return `${block.labels[0]}.${alias}`;
}

export function decodeProviderConfig(
  block: Block,
  providers: ModuleProviders,
  evaluate: Evaluator | undefined,
): ProviderConfig {
  const key = decodeProviderKey(block, evaluate);
  const [name, alias] = key.split(".") as [string, string | undefined];
  const reserved = block.body.arguments.find((argument) => RESERVED_ARGUMENTS.includes(argument.name));
  if (reserved) throw messages.createReservedArgumentError(reserved, reserved.name);
  const expansion = decodeExpansion(block);
  if (expansion && alias === undefined) throw messages.createMissingAliasError(expansion.expression);
  return {
    name,
    alias,
    address: `provider.${key}`,
    span: getHeaderSpan(block),
    source: providers.getSource(name),
    version: decodeStringSetting(block, "version", evaluate),
    expansion,
    body: decodeResourceBody(block, providerConfigSchema, undefined),
  };
}

/** Whether the block configures its provider. An empty one only declares a name that the caller may pass. */
export const isConfigured = ({ body }: ProviderConfig): boolean => body.arguments.length + body.blocks.length > 0;
