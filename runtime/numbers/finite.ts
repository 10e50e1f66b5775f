// Dispatches the methods of `FiniteNumber` over every representation of a number.
import type { FiniteNumber } from "./big-float.js";
import { PRECISION, type HclNumber } from "./hcl-number.js";

/** An arithmetic operand. A `bigint` must first be converted to a `BigFloat`. */
export type Operand = number | FiniteNumber;

export function approximateDouble(n: HclNumber): number {
  return typeof n === "number" ? n : typeof n === "object" ? (n as FiniteNumber).toDoubleFast() : NaN;
}

export function toFullPrecision(n: HclNumber): HclNumber {
  return typeof n === "object" ? (n as FiniteNumber).toFullPrecision() : n;
}

export function getPrecision(n: HclNumber): number {
  return typeof n === "object" ? (n as FiniteNumber).precision : PRECISION;
}
