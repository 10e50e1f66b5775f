import type { Call } from "../../../syntax/ast.js";

/** The `templatestring` calls whose first argument was a reference, as Terraform requires, before it was folded. */
export const callsWithFoldedReference = new WeakSet<Call>();
