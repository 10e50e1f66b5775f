import { FiniteNumber, type BigFloat } from "./big-float.js";
import { applyToBigFloats, toOperand } from "./convert.js";
import {
  estimateInDouble,
  estimateInDoubleDouble,
  getProvenSign,
  MULTIPLY,
  SUBTRACT,
  type Operator,
} from "./estimate.js";
import type { Operand } from "./finite.js";
import { numberToString, PRECISION, type HclNumber } from "./hcl-number.js";
import { subtractResidues } from "./residue.js";

/**
 * An operation with a 512-bit result, which is computed only if no cheaper approximation suffices.
 *
 * `numerator / denominator` is the mathematically exact result, as safe integers with a positive `denominator`, or both
 * are zero. The 512-bit result has a relative error below 2^-150, less than the distance to any other such fraction or
 * to any midpoint between doubles, so one division yields the nearest double.
 */
export class DeferredOperation extends FiniteNumber {
  constructor(
    public operator: Operator,
    public left: Operand,
    public right: Operand,
    /** An upper bound on the number of deferred operations. Zero once `left` holds the result. */
    public size: number,
    public numerator: number,
    public denominator: number,
  ) {
    super();
  }

  get precision(): number {
    return PRECISION;
  }

  toBigFloat(): BigFloat {
    if (this.size > 0) {
      // Rewrite this node as `result * 1`, which releases the operands.
      this.left = applyToBigFloats(this.operator, this.left, this.right);
      this.operator = MULTIPLY;
      this.right = 1;
      this.size = this.numerator = this.denominator = 0;
    }
    return this.left as BigFloat;
  }

  estimateDouble(): void {
    estimateInDouble(this.operator, this.left, this.right);
  }

  estimateDoubleDouble(): void {
    estimateInDoubleDouble(this.operator, this.left, this.right);
  }

  toDoubleFast(): number {
    return this.numerator / this.denominator;
  }

  compareByResidue(other: HclNumber): number | undefined {
    const difference = subtractResidues(this, other);
    if (!Number.isNaN(difference)) return Math.sign(difference) + 0;
    estimateInDoubleDouble(SUBTRACT, this, toOperand(other));
    return getProvenSign() || undefined;
  }

  toDecimalString(): string {
    const nearest = this.numerator / this.denominator;
    return subtractResidues(this, nearest) === 0 ? numberToString(nearest) : super.toDecimalString();
  }

  toHostValue(): number | bigint {
    return this.denominator > 0 ? this.numerator / this.denominator : super.toHostValue();
  }
}
