// The format of schemas/*.json. An entry is one line, `KIND.NAME JSON`. The lines are sorted and split into pages,
// each compressed alone, so that a lookup decompresses one page and parses one line.
import type { DefaultValue, Nesting } from "./model.js";
import type { TypeJson } from "./types.js";

export interface CompactProviderSchema {
  readonly source: string;
  readonly version: string;
  /** The provider's licence, as an SPDX identifier. */
  readonly license: string;
  /** Each page's text as raw DEFLATE in base64, by the key of its first entry, in sorted order. */
  readonly pages: Readonly<Record<string, string>>;
}

export const CONFIGURATION_KEY = "provider.configuration";

/** The bit of each flag is 1 shifted by its index. */
export const ATTRIBUTE_FLAGS = ["required", "optional", "computed", "sensitive", "writeOnly"] as const;

export type CompactNestedBlock = [blockIndex: number, nesting: Nesting, minItems: number, maxItems: number];

export type CompactAttribute = [flags: number, type: TypeJson | { nested: CompactNestedBlock }, value?: DefaultValue];

export type CompactBlock = [attributes: Record<string, CompactAttribute>, blocks?: Record<string, CompactNestedBlock>];

/** Each distinct block once, after the blocks that it contains. The last is the root. */
export type BlockTable = CompactBlock[];

export type CompactResource = [version: number, legacySdk: 0 | 1, blocks: BlockTable];

export type CompactParameter = [name: string, type: TypeJson, nullable: boolean];

export type CompactFunction = [returnType: TypeJson, parameters: CompactParameter[], variadic?: CompactParameter];
