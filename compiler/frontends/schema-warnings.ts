import { HclError } from "../../runtime/support/error.js";
import type { Limits } from "../../runtime/support/limit-options.js";
import type { GraphNode } from "../config/index.js";
import { createCompileBudget } from "../evaluate/budget.js";
import { foldConstant } from "../evaluate/fold-constant.js";
import { findReferences } from "../syntax/references.js";
import { findSchemaWarnings } from "../validate/provider-schema.js";

/** Returns the schema warnings of a module that is compiled but not run. Only constant arguments have their types checked. */
export function findCompileWarnings(order: readonly GraphNode[], limits: Limits): HclError[] {
  const budget = createCompileBudget(limits);
  return findSchemaWarnings(order, (expression) => {
    try {
      return findReferences(expression).length > 0 ? undefined : foldConstant(expression, budget);
    } catch (error) {
      // Validation has reported the real errors, so this is a function call, which a constant cannot have.
      if (error instanceof HclError) return undefined;
      throw error;
    }
  });
}
