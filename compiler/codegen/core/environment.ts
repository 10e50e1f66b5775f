import type { Variable } from "../../syntax/ast.js";
import type { TraversalStep } from "../../syntax/traversal.js";
import type { AnalysisEnvironment } from "../../types/expression-info.js";
import type { ExternalResources } from "./external-resources.js";
import type { Operand } from "./operand.js";

/** Gives meaning to the free names of an expression. `Context` is a parameter because a context holds its environment. */
export interface LoweringEnvironment<Context> extends AnalysisEnvironment {
  /** Lowers a reference whose `root` no `for` binds. `operand` accounts for the first `consumedStepCount` of `steps`. */
  resolve(
    root: Variable,
    steps: readonly TraversalStep[],
    context: Context,
  ): { operand: Operand; consumedStepCount: number };
  readonly externalResources?: ExternalResources;
}
