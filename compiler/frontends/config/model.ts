// A configuration file after translation: expressions, and the names that they refer to.
//
// A name that the translation introduces is not an identifier, so no name in the source can shadow or capture it.
import type { BlockLayout } from "../../../runtime/functions/config.js";
import type { HclFunction } from "../../../runtime/functions/core/define.js";
import type { Limits } from "../../../runtime/support/limit-options.js";
import type { Type, Value } from "../../../runtime/values/model.js";
import type { Variables } from "../../codegen/programs.js";
import type { Body, Expression, Span } from "../../syntax/ast.js";
import type { DecodedSchema } from "./schema-option.js";

/** A local, a variable whose default is computed, or a function. */
export interface Definition {
  /** The name in translated expressions: `local.x`, `var.x` or `function::x`. */
  readonly address: string;
  readonly node: Expression;
  readonly span: Span;
  /** Present for a function. */
  readonly signature?: {
    readonly name: string;
    readonly parameterNames: readonly string[];
    readonly restName: string | null;
  };
}

/** What a call in a translated body does. runtime/functions/config.ts implements each kind but "constant". */
export type BodyOperation = { readonly definition: HclFunction } & (
  | { readonly kind: "constant"; readonly value: Value }
  | { readonly kind: "argument"; readonly args: [owner: string, name: string, type: Type, isRequired: boolean] }
  | { readonly kind: "collection" | "label"; readonly args: [owner: string] }
  | {
      readonly kind: "blocks";
      readonly args: [type: string, layout: BlockLayout, minItems: number, maxItems: number];
      readonly labelCount: number;
    }
);

export interface Config {
  readonly source: Body;
  readonly limits: Limits;
  /** The decoded `types` option. */
  readonly types: ReadonlyMap<string, Type>;
  readonly schema: DecodedSchema | undefined;
  /** The value of the entire body. */
  readonly body: Expression;
  /** The value of each top-level argument. These nodes are also part of `body`. */
  readonly arguments: ReadonlyMap<string, Expression>;
  /** The top-level blocks that are part of `body`. */
  readonly dataBlocks: readonly Span[];
  readonly variables: Variables;
  /** Whether the file writes `name` for `var.name`, as docker-bake's files do. */
  readonly hasBareVariables: boolean;
  /** By address. Each value follows those that it depends on. */
  readonly definitions: ReadonlyMap<string, Definition>;
  /** By the name in calls. */
  readonly operations: ReadonlyMap<string, BodyOperation>;
}
