// The result of lowering each kind of source: what the printer and the declaration generator take.
import type { HclError } from "../../runtime/support/error.js";
import type { Type } from "../../runtime/values/model.js";
import type { TypedVariable } from "../evaluate/typed-variable.js";
import type { Program, SourceMap } from "../js/module.js";
import type { Expression } from "../syntax/ast.js";
import type { Reference } from "../syntax/references.js";
import type { StaticType } from "../types/static-type.js";
import type { ModuleProgram } from "./modules/model.js";

/** A printed program. */
export interface Compiled {
  /** An ES module. */
  readonly code: string;
  readonly map: SourceMap;
  /** The text of its `.d.ts`. */
  readonly declaration: string;
  /** For a module, inexact provider schema errors, and the files and data sources that a call lacks. Absent if there are none. */
  readonly warnings?: readonly HclError[];
}

/** One expression. The default export is `(scope) => value`. */
export interface ExpressionProgram extends Program {
  readonly node: Expression;
  /** The decoded `types` option. */
  readonly types: ReadonlyMap<string, Type>;
  readonly result: StaticType;
}

/** A `.tftpl` file. The default export is `(variables) => string`. */
export interface TemplateProgram extends ExpressionProgram {
  readonly kind: "template";
}

/** A `.tfvars` or `.tfvars.json` file. The default export is an object with its values. */
export interface ValuesProgram extends Program {
  readonly kind: "values";
  readonly result: StaticType;
}

/** The `variable` blocks of an `.hcl` file, by name. */
export type Variables = ReadonlyMap<string, TypedVariable>;

/** An export of an `.hcl` file: a top-level argument, or the entire body. */
export interface NamedExpression {
  /** The references that read the scope, including those of the locals and functions that it uses. */
  readonly references: readonly Reference[];
  readonly result: StaticType;
  /** The variables that a call may read. */
  readonly variables: ReadonlySet<TypedVariable>;
}

/** An `.hcl` file. Each argument, and the entire body, is exported as `(scope) => value`. */
export interface DefinitionsProgram extends Program {
  readonly kind: "definitions";
  /** The decoded `types` option. If `variables` is not empty, it alone determines the type of `var`. */
  readonly types: ReadonlyMap<string, Type>;
  readonly variables: Variables;
  /** Whether the variables are properties of the scope itself, instead of its `var`. */
  readonly hasBareVariables: boolean;
  readonly definitions: ReadonlyMap<string, NamedExpression>;
}

export type SourceProgram =
  DefinitionsProgram | TemplateProgram | ValuesProgram | (ModuleProgram & { readonly kind: "module" });
