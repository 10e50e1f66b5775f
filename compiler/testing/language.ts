// The schemas of `.tftest.hcl` and `.tfmock.hcl` files.
import { configurationFileSchema, ignoredBody } from "../config/language.js";
import type { AttributeSchema, BlockSchema, BodySchema } from "../schema/body-schema.js";

const template: AttributeSchema = { stringMode: "template" };
const literal: AttributeSchema = { stringMode: "text" };
const reference: AttributeSchema = { stringMode: "reference" };
const requiredTemplate: AttributeSchema = { ...template, required: true };

const NAME_LABELS = ["name"];

const overrideArguments = { target: { ...reference, required: true }, override_during: reference };
const resourceOverride: BlockSchema = { attributes: { ...overrideArguments, values: template } };
const resourceOverrides = { override_resource: resourceOverride, override_data: resourceOverride };
const overrides = {
  ...resourceOverrides,
  override_module: { attributes: { ...overrideArguments, outputs: template } },
};
const mockedType: BlockSchema = { labels: ["type"], attributes: { defaults: template, override_during: reference } };
const variables: BlockSchema = { nesting: "single", additionalAttributes: template };

export const mockFileSchema: BodySchema = {
  blocks: { ...resourceOverrides, mock_resource: mockedType, mock_data: mockedType },
};

const run: BlockSchema = {
  labels: NAME_LABELS,
  attributes: {
    command: reference,
    providers: literal,
    expect_failures: reference,
    state_key: literal,
    parallel: literal,
  },
  blocks: {
    ...overrides,
    variables,
    assert: { attributes: { condition: requiredTemplate, error_message: requiredTemplate } },
    module: { nesting: "single", attributes: { source: { ...literal, required: true }, version: literal } },
    plan_options: {
      nesting: "single",
      attributes: { mode: reference, refresh: literal, replace: reference, target: reference },
    },
  },
};

export const testFileSchema: BodySchema = {
  blocks: {
    ...overrides,
    run,
    variables,
    variable: configurationFileSchema.blocks!.variable,
    test: { nesting: "single", attributes: { parallel: literal } },
    provider: { ...ignoredBody, labels: NAME_LABELS },
    mock_provider: {
      ...mockFileSchema,
      labels: NAME_LABELS,
      attributes: { alias: literal, source: literal, override_during: reference },
    },
  },
};
