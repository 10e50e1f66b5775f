// Binds the rules of `runtime/providers` to the resources of one run.
import { configureProvider } from "../../runtime/module/index.js";
import type { ResourceInfo } from "../../runtime/module/resources.js";
import { createRemoteStateRule } from "../../runtime/providers/terraform/index.js";
import type { ExternalResources } from "../codegen/core/external-resources.js";
import { getDeferralInfo } from "../config/data-dependencies.js";
import type { GraphNode } from "../config/index.js";
import { listProviderNames, selectRules, splitSettings } from "../config/provider-rules.js";
import { isRemoteState, readStateOutputs } from "../config/remote-state.js";
import { createResourceInfo } from "../config/resource-info.js";
import { evaluateBody } from "./body.js";
import type { Scope } from "./scope.js";

export function evaluateProvider({ declaration, consumers }: GraphNode & { kind: "provider" }, scope: Scope): void {
  if (consumers.length === 0) return;
  const options = { acceptsEphemeral: true, invalidBlocks: new Map() };
  const settings = evaluateBody(splitSettings(declaration).evaluated, scope, options);
  configureProvider(scope.frame.instance, listProviderNames(consumers), settings);
}

export function bindResourceInfo(node: GraphNode & { kind: "resource" }, { files }: ExternalResources): ResourceInfo {
  const resource = node.declaration;
  const rules = isRemoteState(resource)
    ? [createRemoteStateRule((path) => files && readStateOutputs(files.fileReader, path, true))]
    : selectRules(resource).rules;
  return Object.assign(createResourceInfo(resource), getDeferralInfo(node), {
    rules: rules.length === 0 ? undefined : rules,
    provider: resource.providerConfiguration,
    isInCheck: resource.check !== undefined,
  });
}
