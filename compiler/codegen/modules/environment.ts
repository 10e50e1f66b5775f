import { EPHEMERAL, withMarks } from "../../../runtime/values/values.js";
import { resolveReference, type Referent } from "../../config/index.js";
import * as b from "../../js/builders.js";
import type { Index, Variable } from "../../syntax/ast.js";
import { createReference } from "../../syntax/references.js";
import type { TraversalStep } from "../../syntax/traversal.js";
import { STRING, UNKNOWN_OR_MARKED } from "../../types/static-type.js";
import type { Context, Environment } from "../core/context.js";
import type { ExternalResources } from "../core/external-resources.js";
import { createConstant, type Operand } from "../core/operand.js";
import { lowerStep } from "../expressions/access.js";
import { readSlot, type ModuleSymbols, type Slot } from "./symbols.js";

const getAttributeName = (steps: readonly TraversalStep[], index: number): string | undefined =>
  steps[index]?.kind === "attribute" ? steps[index].name : undefined;

const mayHoldUnknownOrMarked = (slot: Slot | undefined): boolean =>
  slot !== undefined && (slot.staticType.valueFlags & UNKNOWN_OR_MARKED) !== 0;

/** Resolves the references in one module. Their constructs bind `count`, `each`, `self` and dynamic block iterators. */
export class ModuleEnvironment implements Environment {
  readonly isPlan = true;
  /** One operand per slot, since common subexpression elimination is keyed by operand identity. */
  readonly #operands = new Map<Slot, Operand>();

  constructor(
    private readonly symbols: ModuleSymbols,
    /** The expression for the `ModuleInstance`. */
    private readonly moduleInstance: b.JsExpression,
    readonly externalResources: ExternalResources,
    /** The name of the enclosing `check` block. */
    private readonly checkName: string | undefined,
  ) {}

  mayBeUnknownOrMarked({ name }: Variable, steps: readonly TraversalStep[]): boolean {
    const { slots, children } = this.symbols;
    const firstName = getAttributeName(steps, 0);
    if (name === "terraform") return firstName === "applying";
    if (name === "module") {
      const child = children.get(firstName!);
      const output = child?.slots.get(`output.${getAttributeName(steps, 1) ?? getAttributeName(steps, 2)}`);
      return mayHoldUnknownOrMarked(output) || mayHoldUnknownOrMarked(child?.callValueSlot);
    }
    // Any other name with an attribute is assumed to be a resource. If a `for` binds the name, the result is unused.
    if (name !== "var" && name !== "local") return name !== "path" && firstName !== undefined;
    return mayHoldUnknownOrMarked(slots.get(`${name}.${firstName}`));
  }

  resolve(
    root: Variable,
    steps: readonly TraversalStep[],
    context: Context,
  ): { operand: Operand; consumedStepCount: number } {
    const referenceContext = { scope: this.symbols.config, check: this.checkName };
    const referent = resolveReference(createReference(root, steps), referenceContext);
    const consumedStepCount = steps.indexOf(referent.node as TraversalStep) + 1;
    return { operand: this.#lowerReferent(referent, steps, context), consumedStepCount };
  }

  #readSlot(context: Context, slot: Slot): Operand {
    return this.#operands.getOrInsertComputed(slot, () => readSlot(context.unit, this.moduleInstance, slot));
  }

  #lowerReferent(referent: Referent, steps: readonly TraversalStep[], context: Context): Operand {
    const { symbols } = this;
    const { unit } = context;
    switch (referent.kind) {
      case "variable":
        return this.#readSlot(context, symbols.getSlot(referent.variable));
      case "local":
        return this.#readSlot(context, symbols.getSlot(referent.local));
      case "resource":
        return this.#readSlot(context, symbols.getSlot(referent.resource));
      case "module":
        return this.#readSlot(context, symbols.children.get(referent.child.caller!.call.name)!.callValueSlot!);
      case "output": {
        const { call } = referent.child.caller!;
        const instances = this.#readSlot(context, symbols.getSlot(call));
        const instance = referent.key ? lowerStep(context, instances, steps[1] as Index) : instances;
        return readSlot(unit, instance.expression, symbols.children.get(call.name)!.getSlot(referent.output));
      }
      case "terraform.workspace":
        return { expression: b.member(b.member(this.moduleInstance, "evaluation"), "workspace"), staticType: STRING };
      case "terraform.applying":
        return createConstant(unit, withMarks(false, EPHEMERAL));
      case "path.module":
        return createConstant(unit, symbols.config.path);
      default:
        return createConstant(unit, referent.kind === "path.cwd" ? this.externalResources.cwd : ".");
    }
  }
}
