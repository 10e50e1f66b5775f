export type ArithmeticOperator = "abs" | "ceil" | "floor" | "min" | "max";

/**
 * The declarative fields of a built-in function's rule, which phases test instead of the function's name. They are
 * not in `Signature` because only the compiler reads them, and signatures are bundled with generated code.
 */
export interface FunctionTraits {
  /** The result depends on the file system or on a template, so the evaluator cannot call the function by itself. */
  readonly usesExternalResources?: boolean;
  /** The result contains the contents of a file. */
  readonly returnsFileContents?: boolean;
  /** The first argument is the path ("file") or the source text ("string") of a template to render. */
  readonly templateSource?: "file" | "string";
  /** The function returns its argument with the sensitive mark added or removed. */
  readonly sensitiveMark?: "add" | "remove";
  /** The arguments cannot be recovered from the result, as with a hash. */
  readonly hidesArguments?: boolean;
  /** The result is the keys of the only argument. */
  readonly returnsKeys?: boolean;
  /** The result depends only on the keys or the length of the only argument. */
  readonly ignoresElements?: boolean;
  /** The arguments are a collection, a key and a default, and only the entry with that key is read. */
  readonly readsEntryByKey?: boolean;
  /** A successful call returns a bool that is not null. */
  readonly isPredicate?: boolean;
  /** A call with at most `maxArity` arguments is lowered as an operation of an arithmetic term. */
  readonly arithmetic?: { readonly operator: ArithmeticOperator; readonly maxArity: number };
}
