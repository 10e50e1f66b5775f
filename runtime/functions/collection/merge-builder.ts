import type { EvaluationFailure } from "../../errors/failure.js";
import { assignEntries } from "../../operations/fast-paths.js";
import { isRecord, setOwnProperty } from "../../support/records.js";
import type { Value } from "../../values/model.js";
import { createMergeArgumentFailure } from "./merge.js";

/** Builds the result of `merge` from arguments that generated code supplies one at a time, or one entry at a time. */
export class MergeBuilder {
  readonly result: Record<string, unknown>;
  /** The first `keyCount` elements are the keys of the current argument. */
  private readonly keys: string[] = [];
  private keyCount = 0;
  /** The same keys, once one of them has replaced an entry. */
  private keySet: Set<string> | undefined = undefined;
  private hasUntypedNull = false;

  /** A call that is an argument of another call writes to the `result` of that call. */
  constructor(result: Record<string, unknown> = {}) {
    this.result = result;
  }

  /** Starts an argument whose entries `addEntry` receives. */
  startArgument(): void {
    this.keyCount = 0;
    this.keySet = undefined;
  }

  /** Sets `key` and returns true, or returns false if the current argument already has it. */
  addEntry(key: string, value: unknown): boolean {
    if (Object.hasOwn(this.result, key) && this.hasArgumentKey(key)) return false;
    this.keys[this.keyCount++] = key;
    this.keySet?.add(key);
    setOwnProperty(this.result, key, value);
    return true;
  }

  private hasArgumentKey(key: string): boolean {
    return (this.keySet ??= new Set(this.keys.slice(0, this.keyCount))).has(key);
  }

  /** Adds an argument that contains no boxed value. After a null, Terraform also accepts an empty tuple. */
  addUntyped(argument: Value): EvaluationFailure | undefined {
    if (isRecord(argument)) assignEntries(this.result, argument);
    else if (argument === null) this.hasUntypedNull = true;
    else if (!(this.hasUntypedNull && Array.isArray(argument) && argument.length === 0))
      return createMergeArgumentFailure(argument);
    return undefined;
  }
}
