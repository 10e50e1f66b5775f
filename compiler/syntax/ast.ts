import type { Range } from "../../runtime/support/error.js";
import type { SourceFile, Span } from "../diagnostics/source-file.js";

export interface Node extends Span {
  /** The span as lines and columns, computed on access. */
  readonly range: Range;
}

export type Expression =
  | Literal
  | NumberLiteral
  | Template
  | Parentheses
  | Variable
  | Attribute
  | Index
  | Splat
  | SplatItem
  | Call
  | Unary
  | Binary
  | Conditional
  | Tuple
  | ObjectLiteral
  | For;

/** A keyword, or a string with no interpolation. Escapes, strip markers and indentation are already applied. */
export interface Literal extends Node {
  readonly kind: "literal";
  readonly value: string | boolean | null;
}

export interface NumberLiteral extends Node {
  readonly kind: "number";
  readonly text: string;
}

/** The concatenation of `parts`. An `%{ if }` is a `Conditional` whose branches are templates or literals. */
export interface Template extends Node {
  readonly kind: "template";
  readonly parts: readonly (Expression | TemplateFor)[];
}

export interface TemplateFor extends Node {
  readonly kind: "templateFor";
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
  readonly body: Template | Literal;
}

/** `(x)`, and also `"${x}"`, which evaluates to `x` with no conversion to string. */
export interface Parentheses extends Node {
  readonly kind: "parentheses";
  readonly expression: Expression;
}

export interface Variable extends Node {
  readonly kind: "variable";
  readonly name: string;
}

export interface Attribute extends Node {
  readonly kind: "attribute";
  readonly target: Expression;
  readonly name: string;
  /** The offset of the dot. */
  readonly stepStart: number;
}

/** `x[key]`, and the legacy `x.0`. */
export interface Index extends Node {
  readonly kind: "index";
  readonly target: Expression;
  readonly key: Expression;
  /** The offset of the bracket or dot. */
  readonly stepStart: number;
}

/** `x[*].a` and `x.*.a`. `each` is a chain of steps that starts at a `SplatItem`. */
export interface Splat extends Node {
  readonly kind: "splat";
  readonly target: Expression;
  readonly each: Expression;
}

/** The current element of the nearest enclosing splat. It spans the `[*]` or `.*`. */
export interface SplatItem extends Node {
  readonly kind: "splatItem";
}

export interface Call extends Node {
  readonly kind: "call";
  /** With its namespace, as in `provider::aws::arn_parse`. */
  readonly name: string;
  readonly arguments: readonly Expression[];
  readonly expandsLast: boolean;
}

export interface Unary extends Node {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Node {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Node {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface Tuple extends Node {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectLiteral extends Node {
  readonly kind: "object";
  /** A bare name as a key is a `Literal`. A bare `a.b` stays an `Attribute`, and fails when it is evaluated. */
  readonly items: readonly { readonly key: Expression; readonly value: Expression }[];
}

export interface For extends Node {
  readonly kind: "for";
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
  /** Present when the result is an object. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly condition: Expression | undefined;
  readonly groups: boolean;
}

export interface Body extends Node {
  readonly kind: "body";
  readonly arguments: readonly Argument[];
  readonly blocks: readonly Block[];
}

export interface Argument extends Node {
  readonly kind: "argument";
  readonly name: string;
  readonly value: Expression;
}

export interface Block extends Node {
  readonly kind: "block";
  readonly type: string;
  readonly labels: readonly string[];
  /** The offset after the last label. */
  readonly headerEnd: number;
  readonly body: Body;
}

export type { SourceFile, Span };
