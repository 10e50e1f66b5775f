// The declaration of an HCL function: a `Signature`, which `invokeFunction` and the compiler enforce, and a body.
import { ERROR_IN_FUNCTION_CALL, INVALID_FUNCTION_ARGUMENT } from "../../errors/catalogue.js";
import { EvaluationFailure } from "../../errors/failure.js";
import type { Type, Value } from "../../values/model.js";
import type { HostTypeBrand } from "../../values/types.js";

export interface Parameter {
  readonly name: string;
  /** The argument is converted to this type. The body receives it unboxed, or as a `Value` if the type has `any`. */
  readonly type: Type;
  /** Accepts null. By default a null argument fails before the body runs. */
  readonly nullable?: boolean;
  /**
   * The unknown values that the body accepts. Any other makes the result unknown without running the body.
   * - Default: none.
   * - "nested": unknown elements or attributes of a known argument.
   * - "typed": also an unknown argument, if its type is known.
   * - "all": every unknown value.
   */
  readonly unknown?: "nested" | "typed" | "all";
  /**
   * Which marks move from the argument to the result.
   * - Default: all marks, at any depth.
   * - "deep": the same, but they are dropped if an unknown argument skips the body, as in Terraform.
   * - "outer": only top-level marks, which are dropped in the same case.
   * - "own": none. The body handles the marks.
   */
  readonly marks?: "deep" | "outer" | "own";
  /** The body ignores the types of boxed values, so generated code may pass an unboxed value. */
  readonly acceptsUnboxed?: boolean;
  /** Preprocesses the argument for the body, such as by parsing it. Runs only once for a constant argument. */
  readonly prepare?: (argument: never) => unknown;
}

export interface Signature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** The variadic parameter. The body receives its arguments as one array, which it must not mutate. */
  readonly rest?: Parameter;
  /** The maximum argument count for `rest`. */
  readonly restLimit?: number;
  /**
   * The result type. The body returns an unboxed value, or a `Value` if the type has `any` or this is a function. The
   * function computes the type of an unknown result from the converted, unmarked arguments. It is not called for known
   * arguments at run time, so the body must do its own validation.
   */
  readonly returns: Type | ((args: Value[]) => Type | EvaluationFailure);
  /**
   * The compiler may infer the result type from `returns`: if it returns a type without `any` for unknown arguments,
   * every successful call with arguments of those types, including nulls, returns exactly that type.
   */
  readonly inferable?: boolean;
  /** The result may be null. */
  readonly nullable?: boolean;
  /** The body never returns an `EvaluationFailure`, so generated code omits the check. */
  readonly infallible?: boolean;
  /** Calls are never folded or hoisted. With "unknown", the result is also unknown in a plan. */
  readonly impure?: "known" | "unknown";
  /** The result may be marked although no argument is. */
  readonly addsMarks?: boolean;
  /** The result is a count: a small integer, which Terraform stores with 64-bit precision. */
  readonly returnsCount?: boolean;
  /** Terraform stores the result's numbers with fewer than 512 bits. "int64IfUnary" applies to a one-argument call. */
  readonly resultPrecision?: "int64" | "int64IfUnary" | "float64";
  /** Terraform attributes an unreadable file to the call, not to the path argument. */
  readonly failsAtCall?: boolean;
}

type Argument<P extends Parameter> = P extends { prepare: (argument: never) => infer Prepared }
  ? Exclude<Prepared, EvaluationFailure>
  : P extends { unknown: "typed" | "all" } | { marks: "own" }
    ? Value
    : | (P["type"] extends HostTypeBrand<infer HostType> ? HostType : Value)
      | (P extends { nullable: true } ? null : never);

type FixedArguments<Parameters extends readonly Parameter[]> = {
  -readonly [Index in keyof Parameters]: Argument<Parameters[Index]>;
};

type Arguments<S extends Signature> = S extends { rest: infer Rest extends Parameter }
  ? [...FixedArguments<S["parameters"]>, Argument<Rest>[]]
  : FixedArguments<S["parameters"]>;

type Body<S extends Signature> = (
  ...args: Arguments<S>
) => S extends { infallible: true } ? Value : Value | EvaluationFailure;

/** A body with its signature. Generated code that has already enforced the signature calls it directly. */
export type HclFunction = ((...args: never[]) => Value | EvaluationFailure) & { readonly signature: Signature };

/**
 * `body` must return strings in NFC, and must call `consumeBudget` or `consumeStringBudget` before unbounded work. The
 * doc comment on the exported constant is the function's entry in docs/functions.md, so bundles do not contain it.
 */
export function defineFunction<const S extends Signature>(
  signature: S,
  body: Body<S>,
): Body<S> & { readonly signature: Signature } {
  return Object.assign(body, { signature });
}

/** Creates a function from an existing `signature` and a different `body`. */
export function withBody(signature: Signature, body: (...args: never[]) => Value | EvaluationFailure): HclFunction {
  return Object.assign(body, { signature });
}

/**
 * Creates a failure located at the argument at `index`. `reason` is a clause such as "expected a string; received a
 * tuple", which `addFunctionContext` prefixes with the function and parameter names.
 */
export function createArgumentFailure(index: number, reason: string | (() => string)): EvaluationFailure {
  return new EvaluationFailure(INVALID_FUNCTION_ARGUMENT, reason, index);
}

/** Creates a failure that Terraform attributes to the call, not to an argument. `reason` names the parameter. */
export function createCallFailure(reason: string | (() => string)): EvaluationFailure {
  return new EvaluationFailure(ERROR_IN_FUNCTION_CALL, reason);
}

/** Runs `callback` and returns any `EvaluationFailure` that it throws, as recursive decoders do. */
export function catchFailure<T>(callback: () => T): T | EvaluationFailure {
  try {
    return callback();
  } catch (thrown) {
    if (thrown instanceof EvaluationFailure) return thrown;
    throw thrown;
  }
}

export function getParameter({ parameters, rest }: Signature, index: number): Parameter | undefined {
  return index < parameters.length ? parameters[index] : rest;
}
