// `tags_all`: the `default_tags` of the provider and the `tags` of a resource, without the provider's `ignore_tags`.
import type { Attributes } from "../../module/known.js";
import type { ProviderRule } from "../../module/provider-rules.js";
import { consumeBudget } from "../../support/budget.js";
import { readBlocks, readStringList, readStringMap } from "../values.js";

type Tags = Record<string, string | null>;

/** Returns undefined if any of the tags is unknown. */
function mergeTags(tags: Tags | undefined, provider: Attributes | undefined): Record<string, string> | undefined {
  const [defaults, ignored] = [readBlocks(provider?.default_tags), readBlocks(provider?.ignore_tags)];
  const defaultTags = readStringMap(defaults?.[0]?.tags);
  const [keys, prefixes] = [readStringList(ignored?.[0]?.keys), readStringList(ignored?.[0]?.key_prefixes)];
  if (!provider || !tags || !defaults || !ignored || !defaultTags || !keys || !prefixes) return undefined;
  const entries = Object.entries({ ...omitNullTags(defaultTags), ...tags });
  consumeBudget(entries.length * (1 + keys.length + prefixes.length));
  const isIgnored = (key: string): boolean =>
    keys.includes(key) || prefixes.some((prefix) => prefix && key.startsWith(prefix));
  return Object.fromEntries(entries.filter(([key]) => !isIgnored(key)).map(([key, value]) => [key, value ?? ""]));
}

const omitNullTags = (tags: Tags): Tags =>
  Object.fromEntries(Object.entries(tags).filter(([, value]) => value !== null));

export const planTags: ProviderRule = (body, provider) => {
  const tags = mergeTags(readStringMap(body.tags), provider);
  return tags && { tags_all: tags };
};

/** A resource on the legacy SDK drops null tags, and leaves `tags_all` unknown if it is empty or has an empty value. */
export const planLegacyTags: ProviderRule = (body, provider) => {
  const ownTags = readStringMap(body.tags);
  const tags = mergeTags(ownTags && omitNullTags(ownTags), provider);
  const values = Object.values(tags ?? {});
  return values.length > 0 && !values.includes("") ? { tags_all: tags! } : undefined;
};
