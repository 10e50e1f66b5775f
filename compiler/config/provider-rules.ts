// Selects the rules of `runtime/providers` for a resource, and finds the `provider` block that they read.
import type { ProviderRule } from "../../runtime/module/provider-rules.js";
import * as aws from "../../runtime/providers/aws/index.js";
import { getOwnProperty } from "../../runtime/support/records.js";
import type { AttributeSchema } from "../schema/providers/model.js";
import type { GraphNode, ModuleConfigNode, ProviderConfig, Resource, ResourceBody } from "./model.js";

interface ProviderRules {
  /** The arguments and block types of the `provider` block that the rules read. No others are evaluated. */
  readonly settings: readonly string[];
  readonly dataSources: Readonly<Record<string, { readonly rule: ProviderRule; readonly readsSettings: boolean }>>;
  /** By the name of a computed attribute, a function that returns the rule for it, if any. It reads the settings. */
  readonly attributes: Readonly<
    Record<string, (attribute: AttributeSchema, resource: Resource) => ProviderRule | false>
  >;
}

/** The types whose optional `region` is not the region of the provider. */
const OWN_REGION_TYPES = ["aws_cloudformation_stack_set_instance", "aws_servicequotas_template"];

const RULES_BY_SOURCE: Readonly<Record<string, ProviderRules>> = {
  "hashicorp/aws": {
    settings: ["region", "default_tags", "ignore_tags"],
    dataSources: {
      aws_arn: { rule: aws.readArn, readsSettings: false },
      aws_iam_policy_document: { rule: aws.readPolicyDocument, readsSettings: false },
      aws_partition: { rule: aws.readPartition, readsSettings: true },
      aws_region: { rule: aws.readRegion, readsSettings: true },
      aws_service_principal: { rule: aws.readServicePrincipal, readsSettings: true },
    },
    attributes: {
      region: ({ optional }, { type }) => optional && !OWN_REGION_TYPES.includes(type) && aws.planRegion,
      // Only the legacy SDK makes it optional.
      tags_all: ({ optional }, { mode }) => mode === "resource" && (optional ? aws.planLegacyTags : aws.planTags),
    },
  },
};

export interface RuleSelection {
  readonly rules: readonly ProviderRule[];
  readonly readsSettings: boolean;
}

/** `isObserved` tells whether anything reads an attribute. */
export function selectRules(resource: Resource, isObserved: (name: string) => boolean = () => true): RuleSelection {
  const { mode, type, provider } = resource;
  const { dataSources = {}, attributes = {} } = getOwnProperty(RULES_BY_SOURCE, provider.source) ?? {};
  const dataSource = mode === "data" && getOwnProperty(dataSources, type);
  if (dataSource) return { rules: [dataSource.rule], readsSettings: dataSource.readsSettings };
  const rules = Object.entries(mode === "ephemeral" ? {} : attributes).flatMap(([name, selectRule]) => {
    const attribute = provider.schema?.attributes[name];
    return (attribute?.computed && isObserved(name) && selectRule(attribute, resource)) || [];
  });
  return { rules, readsSettings: rules.length > 0 };
}

/** Splits the body of a `provider` block. The part that is not `evaluated` may hold credentials. */
export function splitSettings({
  source,
  body,
  expansion,
}: ProviderConfig): Record<"evaluated" | "ignored", ResourceBody> {
  const names = (!expansion && getOwnProperty(RULES_BY_SOURCE, source)?.settings) || [];
  const filterBody = (isEvaluated: boolean): ResourceBody => ({
    arguments: body.arguments.filter(({ name }) => names.includes(name) === isEvaluated),
    blocks: body.blocks.filter(({ type }) => names.includes(type) === isEvaluated),
    schema: undefined,
  });
  return { evaluated: filterBody(true), ignored: filterBody(false) };
}

/**
 * Returns the block that configures the provider `source` under `name` in `scope`, such as `aws.west`. It follows the
 * `providers` arguments of the calls, and the inheritance of default configurations.
 */
export function findProviderConfig(
  scope: ModuleConfigNode,
  name: string,
  source: string,
): { scope: ModuleConfigNode; config: ProviderConfig } | undefined {
  const { module, caller } = scope;
  const config = module.providerConfigs.get(name);
  const isProxy = caller && config?.body.arguments.length === 0 && config.body.blocks.length === 0;
  if (config && !isProxy) return config.expansion || config.source !== source ? undefined : { scope, config };
  if (!caller) return undefined;
  const passedName = caller.call.providers.get(name);
  if (passedName) return findProviderConfig(caller.scope, passedName, source);
  if (config || name.includes(".")) return undefined;
  const requirement = caller.scope.module.requiredProviders.entries().find(([, entry]) => entry.source === source);
  return findProviderConfig(caller.scope, requirement?.[0] ?? source.split("/").at(-1)!, source);
}

/** Returns the keys of `ModuleEvaluation.providers` under which `consumers` look up their provider's settings. */
export function listProviderNames(consumers: readonly GraphNode[]): string[] {
  const getName = ({ scope, declaration }: GraphNode): string =>
    scope.prefix + (declaration as Resource).providerConfiguration;
  return [...new Set(consumers.map(getName))];
}
