import { ControlDependencies } from "../../../runtime/operations/loops.js";
import * as b from "../../js/builders.js";
import {
  createAnyType,
  getOwnFlags,
  MARKED,
  mayBeUnknownOrMarked,
  UNKNOWN_OR_MARKED,
} from "../../types/static-type.js";
import { withDeclarationType } from "../../types/unions.js";
import type { Context } from "../core/context.js";
import { boxOperand, type Operand } from "../core/operand.js";

/**
 * Emits the tracking of control dependencies: the collection, conditions and keys that determine which elements a
 * result has. If one is unknown, so is the result, and their marks apply to the whole result. Emits nothing until an
 * operand is tracked.
 */
export class ControlDependencyEmitter {
  #variable: b.Identifier | undefined;
  #valueFlags = 0;
  #ownFlags = 0;

  constructor(private readonly context: Context) {}

  get mayBeMarked(): boolean {
    return (this.#valueFlags & MARKED) !== 0;
  }

  /** Returns an expression for the unmarked operand, which is undefined if the operand is unknown. */
  track(
    { expression, staticType }: Operand,
    method: "trackValue" | "trackCollection" | "trackPrecheck" = "trackValue",
  ): b.JsExpression {
    this.#valueFlags |= staticType.valueFlags & UNKNOWN_OR_MARKED;
    this.#ownFlags |= getOwnFlags(staticType);
    return b.methodCall(this.#getVariable(), method, expression);
  }

  suppressErrorIfUnknown(operand: Operand, isKey: boolean): Operand {
    if (!mayBeUnknownOrMarked(operand.staticType)) return operand;
    return {
      expression: b.methodCall(this.#getVariable(), "suppressErrorIfUnknown", operand.expression, b.literal(isKey)),
      staticType: operand.staticType,
    };
  }

  #getVariable(): b.Identifier {
    return (this.#variable ??= this.context.declare(
      "dependencies",
      b.newExpression(this.context.unit.importRuntime(ControlDependencies)),
    ));
  }

  /** An expression that tests whether the collection has a type. Undefined if nothing is tracked. */
  get hasType(): b.JsExpression | undefined {
    return this.#variable && b.member(this.#variable, "hasType");
  }

  applyTo(result: Operand, method: "applyTo" | "applyToObject" = "applyTo"): Operand {
    if (!this.#variable) return result;
    const { expression, staticType } = boxOperand(this.context.unit, result);
    return {
      expression: this.context.declare("result", b.methodCall(this.#variable, method, expression)),
      staticType: withDeclarationType(
        createAnyType(staticType.valueFlags | this.#valueFlags, undefined, false),
        result.staticType,
        this.#ownFlags,
      ),
    };
  }
}
