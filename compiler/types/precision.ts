import type { Signature } from "../../runtime/functions/core/define.js";

/** Whether a call returns an integer, or a list of integers, that Terraform holds with only 64 bits of precision. */
export function returnsCountPrecision({ returnsCount, resultPrecision }: Signature, argumentCount: number): boolean {
  return (
    returnsCount === true || resultPrecision === "int64" || (resultPrecision === "int64IfUnary" && argumentCount === 1)
  );
}
