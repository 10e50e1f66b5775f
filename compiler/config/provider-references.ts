// Checks that each provider configuration that a module uses is declared in it or passed by its caller.
import type { HclError } from "../../runtime/support/error.js";
import * as messages from "../diagnostics/messages/provider-configs.js";
import { normalizeProviderSource } from "../schema/providers/registry.js";
import type { Span } from "../syntax/ast.js";
import type { Module, ModuleConfigNode } from "./model.js";
import { isConfigured } from "./provider-configs.js";

const getLocalName = (key: string): string => key.split(".")[0];

const getSource = ({ requiredProviders }: Module, key: string): string =>
  requiredProviders.get(getLocalName(key))?.source ?? normalizeProviderSource(getLocalName(key));

/** A default configuration is implied. A root module may have `configuration_aliases`, so that it compiles on its own. */
function hasConfiguration({ module, caller }: ModuleConfigNode, key: string): boolean {
  if (!key.includes(".") || module.providerConfigs.has(key) || caller?.call.providers.has(key)) return true;
  return module.requiredProviders.get(getLocalName(key))?.aliases.includes(key) ?? false;
}

function* findUseErrors(scope: ModuleConfigNode, key: string, isIndexed: boolean, span: Span): Generator<HclError> {
  const hasForEach = scope.module.providerConfigs.get(key)?.expansion !== undefined;
  if (!hasConfiguration(scope, key)) yield messages.createUndeclaredProviderError(span, key);
  else if (isIndexed !== hasForEach) yield messages.createProviderKeyMismatchError(span, key, hasForEach);
}

function* findCallErrors({ module, caller }: ModuleConfigNode): Generator<HclError> {
  const { scope, call } = caller!;
  for (const key of module.requiredProviders.values().flatMap(({ aliases }) => aliases)) {
    if (!call.providers.has(key) && !module.providerConfigs.has(key))
      yield messages.createUnpassedProviderError(call.span, key);
  }
  for (const [key, callerKey] of call.providers) {
    const config = module.providerConfigs.get(key);
    const [expected, actual] = [getSource(module, key), getSource(scope.module, callerKey)];
    if (config && isConfigured(config)) yield messages.createProviderOverrideError(call.span, key);
    else if (expected !== actual) yield messages.createProviderMismatchError(call.span, key, expected, actual);
    else yield* findUseErrors(scope, callerKey, call.providerKeys.has(key), call.span);
  }
}

/** Yields the errors in the resources of `scope` and in the `providers` argument of its call. */
export function* findProviderErrors(scope: ModuleConfigNode): Generator<HclError> {
  if (scope.caller) yield* findCallErrors(scope);
  for (const { providerConfiguration, providerKey, span } of scope.module.resources.values())
    yield* findUseErrors(scope, providerConfiguration, providerKey !== undefined, span);
}
