import type { EvaluationFailure } from "../../runtime/errors/failure.js";
import type { HclFunction } from "../../runtime/functions/core/define.js";
import type { FunctionTraits } from "../signatures/traits.js";
import type { Call, Variable } from "../syntax/ast.js";
import type { TraversalStep } from "../syntax/traversal.js";
import type { BranchObserver } from "./branches.js";
import type { EvaluationContext } from "./context.js";
import type { LazyValue } from "./input/host-input.js";

export interface Resolution {
  readonly value: LazyValue | EvaluationFailure;
  /** The number of leading steps that `value` accounts for: 1 for `var.name` resolved as a unit. */
  readonly consumedStepCount: number;
}

/** Everything that an expression can observe outside itself. */
export interface EvaluationEnvironment extends BranchObserver {
  /** Resolves a reference whose root no enclosing `for` binds. A failure is reported at `root` and the steps taken. */
  resolve(root: Variable, steps: readonly TraversalStep[], context: EvaluationContext): Resolution;
  /** Returns the function that `call` names. If this method is absent, every call is an error, `try` and `can` too. */
  getFunction?(call: Call): HclFunction | EvaluationFailure;
  /** Returns the traits of the built-in function that `call` names. Needed only if `resolve` returns host input. */
  getTraits?(call: Call): FunctionTraits | undefined;
}
