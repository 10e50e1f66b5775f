// The schema of a `.tf` file: Terraform's block types and their arguments.
import * as messages from "../diagnostics/messages/declarations.js";
import type { AttributeSchema, BlockSchema, BodySchema } from "../schema/body-schema.js";

const template: AttributeSchema = { stringMode: "template" };
const literal: AttributeSchema = { stringMode: "text" };
const reference: AttributeSchema = { stringMode: "reference" };
const expression: AttributeSchema = { stringMode: "syntax" };
const requiredTemplate: AttributeSchema = { ...template, required: true };
const requiredExpression: AttributeSchema = { ...expression, required: true };
const requiredLiteral: AttributeSchema = { ...literal, required: true };

const NAME_LABELS = ["name"];
const TYPE_LABELS = ["type"];
const TYPE_AND_NAME_LABELS = ["type", "name"];

/** A body that affects no value, so its contents are not validated. */
export const ignoredBody: BodySchema = {
  additionalAttributes: literal,
  get additionalBlocks() {
    return ignoredBody;
  },
};

const dynamic: BlockSchema = {
  labels: TYPE_LABELS,
  attributes: { for_each: requiredTemplate, iterator: expression, labels: template },
  get blocks(): BodySchema["blocks"] {
    return { content: { ...providerBody, nesting: "single" } };
  },
};

/** A body whose schema is defined by a provider. */
export const providerBody: BodySchema = {
  blocks: { dynamic },
  additionalAttributes: template,
  get additionalBlocks() {
    return providerBody;
  },
};

const checkRule: BlockSchema = {
  attributes: { condition: requiredTemplate, error_message: requiredTemplate },
  overridable: false,
};

const conditions = { precondition: checkRule, postcondition: checkRule };
const metaArguments = { count: template, for_each: template, depends_on: reference };
const namedValueArguments = {
  type: expression,
  description: literal,
  deprecated: literal,
  sensitive: literal,
  ephemeral: literal,
};

const connection: BlockSchema = { additionalAttributes: template, nesting: "single" };

const actionTrigger: BlockSchema = {
  attributes: { events: requiredExpression, actions: requiredExpression, condition: template, on_failure: expression },
};

const lifecycle: BlockSchema = {
  attributes: {
    create_before_destroy: literal,
    prevent_destroy: literal,
    destroy: literal,
    enabled: template,
    ignore_changes: literal,
    replace_triggered_by: expression,
  },
  blocks: { ...conditions, action_trigger: actionTrigger },
  nesting: "single",
};

export const provisionerSchema: BlockSchema = {
  ...providerBody,
  labels: TYPE_LABELS,
  attributes: { when: expression, on_failure: expression },
  blocks: { dynamic, connection },
};

function createResourceSchema(type: string, blocks: Record<string, BlockSchema>): BlockSchema {
  const locals = { ...ignoredBody, forbidden: messages.createReservedBlockKind(type) };
  return {
    ...providerBody,
    labels: TYPE_AND_NAME_LABELS,
    attributes: { ...metaArguments, provider: expression },
    blocks: { dynamic, locals, _: { ...providerBody, nesting: "single" }, ...blocks },
  };
}

function createReadOnlyResourceSchema(type: string): BlockSchema {
  const action_trigger = { ...ignoredBody, forbidden: messages.createInvalidLifecycleBlockKind(type) };
  return createResourceSchema(type, { lifecycle: { ...lifecycle, blocks: { ...conditions, action_trigger } } });
}

const reservedCallBlock = { ...ignoredBody, forbidden: messages.createReservedBlockKind("module") };

export const moduleCallSchema: BlockSchema = {
  labels: NAME_LABELS,
  attributes: {
    ...metaArguments,
    source: requiredTemplate,
    version: template,
    providers: literal,
    ignore_nested_deprecations: literal,
  },
  additionalAttributes: template,
  blocks: {
    _: { additionalAttributes: template, nesting: "single" },
    lifecycle: { ...ignoredBody, attributes: { enabled: template } },
    locals: reservedCallBlock,
    provider: { ...reservedCallBlock, labels: TYPE_LABELS },
  },
};

const reservedProviderBlock = { ...ignoredBody, forbidden: messages.createReservedBlockKind("provider") };

export const providerConfigSchema: BlockSchema = {
  ...providerBody,
  labels: NAME_LABELS,
  attributes: { alias: literal, version: literal, for_each: template },
  blocks: {
    dynamic,
    _: { ...providerBody, nesting: "single" },
    lifecycle: reservedProviderBlock,
    locals: reservedProviderBlock,
  },
};

const terraform: BlockSchema = {
  attributes: { required_version: literal, experiments: literal, language: literal },
  blocks: {
    backend: { ...ignoredBody, labels: TYPE_LABELS },
    cloud: ignoredBody,
    encryption: ignoredBody,
    required_providers: ignoredBody,
    provider_meta: { ...ignoredBody, labels: ["provider"] },
  },
};

export const configurationFileSchema: BodySchema = {
  blocks: {
    variable: {
      labels: NAME_LABELS,
      attributes: { ...namedValueArguments, default: literal, nullable: literal, const: literal },
      blocks: { validation: checkRule },
    },
    locals: { additionalAttributes: template },
    output: {
      labels: NAME_LABELS,
      attributes: { ...namedValueArguments, value: requiredTemplate, depends_on: reference },
      blocks: { ...conditions, postcondition: { ...ignoredBody, forbidden: messages.POSTCONDITIONS_NOT_ALLOWED } },
    },
    resource: createResourceSchema("resource", { lifecycle, connection, provisioner: provisionerSchema }),
    data: createReadOnlyResourceSchema("data"),
    ephemeral: createReadOnlyResourceSchema("ephemeral"),
    module: moduleCallSchema,
    check: {
      labels: NAME_LABELS,
      blocks: {
        assert: checkRule,
        data: {
          ...createResourceSchema("data", {
            lifecycle: { ...ignoredBody, forbidden: messages.INVALID_LIFECYCLE_BLOCK },
          }),
          nesting: "single",
        },
      },
      overridable: false,
    },
    terraform,
    required_providers: { ...ignoredBody, forbidden: messages.INVALID_REQUIRED_PROVIDERS_BLOCK },
    provider: providerConfigSchema,
    action: { ...ignoredBody, labels: TYPE_AND_NAME_LABELS },
    moved: {
      attributes: { from: requiredLiteral, to: requiredLiteral },
      overridable: false,
    },
    removed: {
      attributes: { from: requiredLiteral },
      blocks: {
        lifecycle: { attributes: { destroy: literal }, nesting: "single" },
        connection,
        provisioner: provisionerSchema,
      },
    },
    import: {
      attributes: {
        to: requiredExpression,
        id: template,
        identity: template,
        for_each: template,
        provider: expression,
      },
      overridable: false,
    },
  },
};
