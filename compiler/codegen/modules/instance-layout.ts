import * as b from "../../js/builders.js";
import { NameAllocator } from "../../js/names.js";
import { isStructurallyEqual } from "./structural-equality.js";

/** Bounds the search for an equal slot, which would otherwise be quadratic in the number of calls. */
const MAX_COMPARED_SLOT_COUNT = 32;

/** The properties of the instances of one module. All calls of the module use one layout, so they can share code. */
export class InstanceLayout<Slot extends { readonly field: string }> {
  readonly #names = new NameAllocator();
  readonly #fields = new Map<string, string>();
  readonly #slots = new Map<string, Slot[]>();

  /** Returns the name of the property for the value at `address`. */
  getField(address: string): string {
    return this.#fields.getOrInsertComputed(address, () => {
      const { name } = b.variable(address);
      return this.#names.allocate(name.includes("_") ? name : `${name}_`);
    });
  }

  /** Returns an earlier slot that equals `slot` if there is one, so that slots can be compared by identity. */
  internSlot(slot: Slot): Slot {
    const slots = this.#slots.getOrInsert(slot.field, []);
    const equalSlot = slots.find((other) => isStructurallyEqual(other, slot));
    if (!equalSlot && slots.length < MAX_COMPARED_SLOT_COUNT) slots.push(slot);
    return equalSlot ?? slot;
  }
}
