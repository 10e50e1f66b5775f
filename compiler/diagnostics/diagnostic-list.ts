import { LIMIT_EXCEEDED } from "../../runtime/errors/catalogue.js";
import { HclError } from "../../runtime/support/error.js";

/** Bounds the cost of compiling a source in which nearly everything is an error. */
const MAX_ERROR_COUNT = 100;

/** Returns the first of `errors`, with all of them in its `diagnostics`. */
export function combineErrors(errors: readonly HclError[]): HclError {
  return Object.defineProperty(errors[0], "diagnostics", { value: errors });
}

/** Collects the independent errors of one phase, so that the phase can report them together. */
export class DiagnosticList {
  /** By message, which includes the location: all calls of one module report the same errors. */
  readonly #errors = new Map<string, HclError>();

  get hasErrors(): boolean {
    return this.#errors.size > 0;
  }

  /** Records all of `error.diagnostics`. Throws if the phase must stop: at a limit, or at `MAX_ERROR_COUNT`. */
  add({ diagnostics }: HclError): void {
    for (const error of diagnostics) this.#errors.getOrInsert(error.message, error);
    if (this.#errors.size >= MAX_ERROR_COUNT || diagnostics.some(({ code }) => code === LIMIT_EXCEEDED.code))
      this.throwIfErrors();
  }

  /** Returns the result of `action`, or undefined after recording the `HclError` that it throws. */
  recover<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      this.add(error);
      return undefined;
    }
  }

  /** Throws the first error, with all of them in its `diagnostics`. */
  throwIfErrors(): void {
    const errors = [...this.#errors.values()];
    if (errors.length > 0) throw combineErrors(errors);
  }
}
