// Translates a resource's provider schema, and the way its body is written, to the descriptors of the runtime.
import type { BlockDescriptor, FieldDescriptor } from "../../runtime/module/descriptors.js";
import { getOwnProperty, setOwnProperty } from "../../runtime/support/records.js";
import { isWriteOnlyName } from "../../runtime/values/blocks.js";
import { anyType } from "../../runtime/values/types.js";
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from "../schema/providers/model.js";
import { getNestedBlockSchema, getObjectSchema } from "../schema/providers/types.js";
import type { Resource, ResourceBody } from "./model.js";

/** Returns the limits on the number of blocks of one type. 0 means no limit. */
export function getBlockLimits({ nesting, minItems, maxItems }: NestedBlockSchema): FieldDescriptor {
  const isSingle = nesting === "single" || nesting === "group";
  return { nesting: isSingle ? "single" : nesting, minItems, maxItems: isSingle ? 1 : maxItems };
}

class DescriptorBuilder {
  /** For blocks that are not written, by `attributes`, which identical blocks share. */
  readonly #unwrittenBlocks = new Map<BlockSchema["attributes"], BlockDescriptor>();

  constructor(
    private readonly isExact: boolean,
    private readonly hasDefaults: boolean,
    private readonly isLegacySdk: boolean,
  ) {}

  /** `bodies` are the blocks that have `schema`. */
  describeBlock(schema: BlockSchema, bodies: readonly ResourceBody[]): BlockDescriptor {
    if (bodies.length > 0) return this.#createBlock(schema, bodies);
    return this.#unwrittenBlocks.getOrInsertComputed(schema.attributes, () => this.#createBlock(schema, []));
  }

  #createBlock(schema: BlockSchema, bodies: readonly ResourceBody[]): BlockDescriptor {
    const fields: Record<string, FieldDescriptor> = {};
    const blocksByType = Map.groupBy(
      bodies.flatMap(({ blocks }) => blocks),
      ({ type }) => type,
    );
    const getBodies = (name: string): ResourceBody[] => blocksByType.get(name)?.map(({ body }) => body) ?? [];
    for (const [name, attribute] of Object.entries(schema.attributes))
      setOwnProperty(fields, name, this.#describeAttribute(attribute, getBodies(name)));
    for (const [name, nested] of Object.entries(schema.blocks))
      setOwnProperty(fields, name, this.#describeNestedBlock(nested, getBodies(name)));

    // What another version of the provider may accept is kept as it is written, with open objects for blocks.
    for (const [name, blocks] of blocksByType) {
      // Between versions, a list of blocks often becomes a nested attribute with the same types.
      const nesting = getOwnProperty(schema.attributes, name)?.nested?.nesting;
      if (getNestedBlockSchema(schema, name) || nesting === "list" || nesting === "set") continue;
      const block = this.#createBlock(
        { attributes: {}, blocks: {} },
        blocks.map(({ body }) => body),
      );
      setOwnProperty(fields, name, { block, nesting: "list", isBlock: true });
    }
    for (const { name } of bodies.flatMap((body) => body.arguments)) {
      if (getOwnProperty(schema.attributes, name) || blocksByType.has(name)) continue;
      setOwnProperty(fields, name, { type: anyType, unset: "computed", isWriteOnly: isWriteOnlyName(name) });
    }
    return { fields, isExact: this.isExact };
  }

  #describeAttribute(attribute: AttributeSchema, bodies: readonly ResourceBody[]): FieldDescriptor {
    const { type, required, computed, sensitive, writeOnly } = attribute;
    const nested = attribute.nested ?? getObjectSchema(type);
    const structure = nested
      ? {
          block: this.describeBlock(nested, bodies),
          nesting: getBlockLimits(nested).nesting,
          isBlock: bodies.length > 0,
        }
      : { type };
    return {
      ...structure,
      // The legacy SDK may plan a default for an optional attribute that is not computed.
      unset: computed ? "computed" : this.isLegacySdk && !writeOnly ? "undetermined" : undefined,
      default: this.hasDefaults ? attribute.default : undefined,
      isSensitive: sensitive,
      isWriteOnly: writeOnly,
      isRequired: this.isExact && required && !writeOnly,
    };
  }

  #describeNestedBlock(nested: NestedBlockSchema, bodies: readonly ResourceBody[]): FieldDescriptor {
    const limits = getBlockLimits(nested);
    const { nesting } = limits;
    const block = this.describeBlock(nested, bodies);
    // The legacy SDK may compute the blocks of a type that has none, and its schema does not say for which types.
    const isComputed = nested.nesting === "group" || (this.isLegacySdk && nesting !== "single");
    const unset = isComputed ? "computed" : nesting === "single" ? undefined : "empty";
    return { ...(this.isExact && limits), block, nesting, isBlock: bodies.length > 0, unset };
  }
}

const descriptors = new WeakMap<Resource, BlockDescriptor>();

/** Returns undefined if `resource` has no schema. */
export function describeResource(resource: Resource): BlockDescriptor | undefined {
  const { resolved, schema } = resource.provider;
  if (!resolved || !schema) return undefined;
  return descriptors.getOrInsertComputed(resource, () =>
    new DescriptorBuilder(resolved.isExact, resolved.hasDefaults, schema.legacySdk).describeBlock(schema, [
      resource.body,
    ]),
  );
}

/** Describes a data source that is read during apply. Its provider has not seen it, so nothing has a default. */
export function describeDeferredRead({ provider: { resolved, schema }, body }: Resource): BlockDescriptor | undefined {
  return schema && new DescriptorBuilder(resolved!.isExact, false, false).describeBlock(schema, [body]);
}
