import type * as b from "../../js/builders.js";
import type { StaticFailure } from "./failure-handler.js";
import type { Operand } from "./operand.js";

/**
 * A list of statements, and a cache of the operands that they compute. Later statements and nested blocks reuse those
 * operands, which eliminates common subexpressions.
 */
export class Block {
  readonly statements: b.Statement[] = [];
  /** Set if the statements always fail, so that an enclosing `try` or `can` can be folded. */
  staticFailure: StaticFailure | undefined;
  readonly #operands = new Map<object, Map<string, Operand>>();

  constructor(readonly parent?: Block) {}

  getCachedOperand(subject: object, cacheKey: string): Operand | undefined {
    return this.#operands.get(subject)?.get(cacheKey) ?? this.parent?.getCachedOperand(subject, cacheKey);
  }

  cacheOperand(subject: object, cacheKey: string, operand: Operand): void {
    this.#operands.getOrInsert(subject, new Map()).set(cacheKey, operand);
  }
}
