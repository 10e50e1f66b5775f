// The `trustInput` option: the caller promises that typed input has its type, so only conversions remain. Input that
// needs none is lowered as a validated value. Data of type `any` is never trusted.
import type { Type, Value } from "../../../runtime/values/model.js";
import type { CompilationUnit } from "../../js/unit.js";
import { inferValueType, NEEDS_HOST_CONVERSION } from "../../types/static-type.js";

const trustingUnits = new WeakSet<CompilationUnit>();

export function enableInputTrust(unit: CompilationUnit): void {
  trustingUnits.add(unit);
}

export const trustsInput = (unit: CompilationUnit): boolean => trustingUnits.has(unit);

/** Whether the top level of input of `type` needs no check in `unit`. */
export const isTrustedType = (unit: CompilationUnit, type: Type): boolean => type.kind !== "any" && trustsInput(unit);

/**
 * Whether valid input of `type` can differ from its decoded value: a number beyond 2^53 becomes a bigint, a set is
 * sorted, and an omitted attribute gets its default. With `isResult`, the value returns to the host, numbers unchanged.
 */
export function needsConversion(type: Type, isResult = false): boolean {
  const needsChildConversion = (child: Type): boolean => needsConversion(child, isResult);
  switch (type.kind) {
    case "number":
      return !isResult;
    case "string":
    case "bool":
      return false;
    case "list":
    case "map":
      return needsChildConversion(type.element);
    case "tuple":
      return type.elements.some(needsChildConversion);
    case "object":
      return Object.keys(type.optional ?? {}).length > 0 || Object.values(type.attributes).some(needsChildConversion);
    default:
      return true;
  }
}

/** Whether input of `type` is its own decoded value in `unit`. */
export const isTrustedAsDecoded = (unit: CompilationUnit, type: Type): boolean =>
  isTrustedType(unit, type) && !needsConversion(type);

/** Whether a default `value` can stand for trusted input. `toInputData` turns an arbitrary-precision number into text. */
export const isTrustedDefault = (value: Value = null): boolean =>
  !(inferValueType(value).valueFlags & NEEDS_HOST_CONVERSION);
