import { INVALID_FUNCTION_RESULT } from "../../errors/catalogue.js";
import { UncatchableCallError } from "../../errors/uncatchable.js";
import { createConvertingDecoder } from "../../host/decode-converting.js";
import { decodeAny } from "../../host/decode-deep.js";
import { InputTypeError } from "../../host/input-error.js";
import { toHostValue } from "../../host/output.js";
import { consumeBudget } from "../../support/budget.js";
import { withSavedState } from "../../support/evaluation-state.js";
import { isRecord, mapRecord } from "../../support/records.js";
import { applyDefaults, hasDefaults } from "../../values/defaults.js";
import type { Type, UnboxedValue, Value } from "../../values/model.js";
import { hasAny } from "../../values/types.js";
import { box, unbox } from "../../values/values.js";
import { createCallFailure, type HclFunction, type Parameter } from "./define.js";

/** Arguments and results are copied, because the host's implementation may retain or mutate them. */
function deepCopy<T>(data: T): T {
  if (Array.isArray(data)) return data.map(deepCopy) as T;
  return isRecord(data) ? (mapRecord(data, deepCopy) as T) : data;
}

function toHostArgument({ type }: Parameter, argument: UnboxedValue): unknown {
  if (typeof argument !== "object") return argument;
  const withDefaults = hasDefaults(type)
    ? applyDefaults(hasAny(type) ? argument : box(type, argument), type)
    : argument;
  return deepCopy(toHostValue(withDefaults));
}

function decodeHostResult(name: string, type: Type, result: unknown): Value {
  try {
    // `decodeAny` runs first: it enforces the limits and rejects class instances, so the copy is bounded.
    const value = createConvertingDecoder(type, (input) => deepCopy(decodeAny(input)))(result);
    return hasAny(type) ? value : unbox(type, value);
  } catch (thrown) {
    if (!(thrown instanceof InputTypeError)) throw thrown;
    const description = `${thrown.path && `at ${thrown.path.replace(/^\./, "")}, `}${thrown.reason}`;
    throw new UncatchableCallError(
      INVALID_FUNCTION_RESULT,
      description,
      (subject) => `The result of ${name} is not convertible to its declared type: ${subject}.`,
    );
  }
}

/** Wraps a JavaScript `implementation`, which takes and returns host values, as an HCL function. */
export function defineHostFunction(
  name: string,
  parameters: readonly Parameter[],
  rest: Parameter | null,
  returns: Type,
  implementation: (...args: unknown[]) => unknown,
): HclFunction {
  const body = (...args: UnboxedValue[]): ReturnType<HclFunction> => {
    consumeBudget(5);
    const hostArguments = parameters.map((parameter, index) => toHostArgument(parameter, args[index]));
    if (rest) for (const argument of args.at(-1) as UnboxedValue[]) hostArguments.push(toHostArgument(rest, argument));
    let result: unknown;
    try {
      result = withSavedState(() => implementation(...hostArguments));
    } catch (thrown) {
      // The cost of constructing the exception.
      consumeBudget(100);
      return createCallFailure(
        thrown instanceof Error
          ? thrown.message
          : typeof thrown === "string"
            ? thrown
            : "the implementation threw a value that is not an Error",
      );
    }
    return decodeHostResult(name, returns, result);
  };
  return Object.assign(body, {
    signature: {
      name,
      parameters,
      rest: rest ?? undefined,
      returns,
      nullable: true,
      impure: "known" as const,
    },
  });
}
